//! The judge, through the real binary: misbehaving programs, checkers, saved files and the cache.

mod archived;
mod builds;
mod cases;
mod checkers;
mod desk;
mod interactors;
mod libraries;
mod machine;
mod processes;
mod programs;
mod stale;
mod suspension;
mod watched;
mod windows;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Completion, Trial};

const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };
const CPU_TIME: &str = "a job's CPU time, which Wine does not count";
const LAST_PEAK: &str = "the peak memory of a process that has ended, which Wine forgets";
const HAS_INCLUDE: &str = "`__has_include`, which the old GCC under Wine gets wrong";

/// A test that is reported as ignored where something it `needs` is lacking: a command, `unix`,
/// `linux`, `windows` or one of the three above. With `slow_` in its name, it runs only when ignored
/// tests are asked for.
fn trial(name: &str, needs: &[&str], test: impl FnOnce() + Send + 'static) -> Trial {
    let is_lacking = |need: &&&str| match **need {
        "unix" => !cfg!(unix),
        "windows" => !cfg!(windows),
        CPU_TIME | LAST_PEAK | HAS_INCLUDE => cfg!(wine),
        "linux" => !cfg!(target_os = "linux"),
        command => which::which(command).is_err(),
    };
    let lacking = needs.iter().find(is_lacking).map(|need| format!("needs {need}"));
    let run = move || {
        Ok(lacking.map_or_else(
            || {
                test();
                Completion::Completed
            },
            Completion::ignored_with,
        ))
    };
    Trial::ignorable_test(name, run).with_ignored_flag(name.contains("slow_"))
}

/// Lists a module's tests, each with what it needs.
macro_rules! trials {
    ($($test:ident $needs:expr),* $(,)?) => {
        pub fn trials() -> Vec<libtest_mimic::Trial> {
            let module = module_path!().trim_start_matches("judge::");
            vec![$(crate::trial(&format!("{module}::{}", stringify!($test)), &$needs, $test)),*]
        }
    };
}
use trials;

fn main() -> ExitCode {
    let trials = [
        programs::trials(),
        archived::trials(),
        cases::trials(),
        checkers::trials(),
        interactors::trials(),
        processes::trials(),
        suspension::trials(),
        builds::trials(),
        libraries::trials(),
        machine::trials(),
        stale::trials(),
        watched::trials(),
        windows::trials(),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials.into_iter().flatten().collect()).exit_code()
}
