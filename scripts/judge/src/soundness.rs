//! Looks for undefined behaviour in one run of a C or C++ program.

use std::path::Path;

use crate::words::summary;
use crate::{BuildOptions, Builder, Checks, Exit, Input, Limits, Profile, Run, Source, Verdict};

/// How much more time and memory a program may take with the checks on.
const ALLOWANCE: u32 = 5;
/// A leak harms no answer, and neither does `free` after `new`. Fresh memory is filled with rubbish.
const ADDRESS_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
                               detect_stack_use_after_return=0:symbolize=0:handle_segv=0";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Soundness {
    /// With the first line of the reason, safe to print.
    Tripped(String),
    /// Variables start as rubbish where the compiler can do that. So a program that prints one it
    /// never set gives another `stdout` than its usual build does.
    Clean { stdout: Vec<u8> },
    /// It is no C or C++, or no build with checks compiled and ran to its end.
    Unknown,
}

impl Builder {
    /// Runs the program at `path` on `input` with the best checks that work here. `limits` are
    /// those of its usual build. The builds are cached.
    pub fn examine(
        &self,
        path: &Path,
        options: &BuildOptions,
        input: Input<'_>,
        limits: Limits,
    ) -> Soundness {
        let source = Source::FileWith(path.to_owned(), options.clone());
        let (time, memory_mb) = (limits.time * ALLOWANCE, limits.memory_mb * u64::from(ALLOWANCE));
        let limits = Limits { time, memory_mb, stack_mb: None };
        let attempt = |checks: Checks| {
            let program = self.build(&source, Profile::Checked(checks)).ok()?;
            let program = program.with_variable("ASAN_OPTIONS", ADDRESS_OPTIONS.to_owned());
            read(program.run(&[], input, limits).ok()?, checks)
        };
        let mut choices = Checks::BEST_FIRST.iter().copied().filter(|_| self.is_c_or_cpp(path));
        choices.find_map(attempt).unwrap_or(Soundness::Unknown)
    }
}

fn read(run: Run, checks: Checks) -> Option<Soundness> {
    let reason = match run.failure {
        None => return Some(Soundness::Clean { stdout: run.stdout }),
        Some(Verdict::Re) => run.most_of_stderr().lines().find_map(reason_in),
        Some(_) => return None,
    };
    // Without a runtime, a check can only stop the program. With one, a crash may be the runtime's.
    let has_trapped = checks != Checks::Sanitizers && matches!(run.exit, Exit::Crash(_));
    let reason = reason.or(has_trapped.then_some(&run.message))?;
    Some(Soundness::Tripped(summary(reason)))
}

/// What a sanitizer or a library's assertion says of a fault of the program.
fn reason_in(line: &str) -> Option<&str> {
    const ADDRESS_FAULTS: [&str; 5] =
        ["buffer-overflow", "buffer-underflow", "use-after-", "double-free", "negative-size"];
    if let Some((place, _)) = line.split_once(": runtime error: ") {
        return Some(&line[place.rfind(['/', '\\']).map_or(0, |slash| slash + 1)..]);
    }
    let address = line.split_once("AddressSanitizer: ").and_then(|it| it.1.split(' ').next());
    let address = address.filter(|kind| ADDRESS_FAULTS.iter().any(|fault| kind.contains(fault)));
    let assertion = line.find("Assertion '").or(line.find(": assertion ").map(|at| at + 2));
    address.or(assertion.map(|at| &line[at..]))
}
