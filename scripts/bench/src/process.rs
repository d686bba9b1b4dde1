//! Builds, finds and times whole programs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant};

/// Runs `command` to its end and gives its standard output, unless that was redirected, and its
/// time: CPU time on Unix, its children's included, and wall-clock time elsewhere.
/// A command that fails ends the benchmark. No other child may end meanwhile.
pub fn run(command: &mut Command) -> (Vec<u8>, Duration) {
    let (cpu_before, start) = (children_cpu_time(), Instant::now());
    let output = command.stderr(Stdio::piped()).output();
    let cpu = children_cpu_time().zip(cpu_before).map(|(after, before)| after - before);
    let time = cpu.unwrap_or_else(|| start.elapsed());
    match output {
        Ok(output) if output.status.success() => (output.stdout, time),
        Ok(output) => {
            let complaint = String::from_utf8_lossy(&output.stderr);
            give_up(&format!("{command:?} ended with {}\n{complaint}", output.status))
        }
        Err(error) => give_up(&format!("cannot start {command:?}: {error}")),
    }
}

#[cfg(unix)]
fn children_cpu_time() -> Option<Duration> {
    // SAFETY: `rusage` is plain integers, so zeros are valid, and the call writes only to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage) == 0).then_some(usage)?
    };
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    Some(duration(usage.ru_utime) + duration(usage.ru_stime))
}

#[cfg(not(unix))]
fn children_cpu_time() -> Option<Duration> {
    None
}

/// Builds one Rust file with the judge's command, into `folder`, and gives the program's path.
pub fn build_like_the_judge(source: &Path, folder: &Path) -> PathBuf {
    let mut name = source.file_stem().unwrap_or_default().to_owned();
    name.push(env::consts::EXE_SUFFIX);
    let program = folder.join(name);
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    run(rustc.args(["--edition", "2021", "-O", "-o"]).arg(&program).arg(source));
    program
}

/// Bundles what `selection` names, as `boj bundle` takes it, into the file `bundle`. Then builds
/// that beside it, and gives the program's path.
pub fn build_submission(selection: &[&str], bundle: &Path) -> PathBuf {
    let mut boj = Command::new(env!("CARGO"));
    run(boj.args(["boj", "bundle", "--no-verify"]).args(selection).arg("-o").arg(bundle));
    build_like_the_judge(bundle, bundle.parent().expect("the bundle is in a folder"))
}

/// Somebody else's program, which the user has built.
#[derive(Clone, Debug)]
pub struct Peer {
    /// Its file's name, without the extension.
    pub name: String,
    /// Where it is.
    pub path: PathBuf,
}

/// The programs listed in an environment variable, separated as in `PATH`. It may be unset.
pub fn peers(variable: &str) -> Vec<Peer> {
    let list = env::var_os(variable).unwrap_or_default();
    let peer = |path: PathBuf| {
        // Cargo starts a benchmark in its package's folder, not where the user stands.
        if !path.is_absolute() || !path.is_file() {
            give_up(&format!("{variable} lists {path:?}, which is not the full path of a file"));
        }
        Peer { name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), path }
    };
    env::split_paths(&list).filter(|path| !path.as_os_str().is_empty()).map(peer).collect()
}

fn give_up(reason: &str) -> ! {
    eprintln!("error: {}", reason.trim_end());
    process::exit(2)
}
