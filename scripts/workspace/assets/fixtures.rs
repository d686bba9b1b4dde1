//! The one test target of every problem. It hands its arguments to `boj test`, which shows each
//! fixture as a named test, so that a problem links no test framework and stays cheap to build.

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};

/// The status of every other test binary that fails.
const TESTS_FAILED: u8 = 101;

fn main() -> ExitCode {
    let problem = Path::new(env!("CARGO_MANIFEST_DIR"));
    let tool_manifest = problem.with_file_name("scripts").join("boj").join("Cargo.toml");
    let mut boj = if tool_manifest.is_file() {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--quiet", "--profile", "tool", "--manifest-path"]);
        cargo.arg(tool_manifest).arg("--");
        cargo
    } else {
        Command::new("boj")
    };
    // A relative CARGO_TARGET_DIR would mean another folder from here.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent();
    boj.envs(target.map(|target| ("CARGO_TARGET_DIR", target)));
    boj.current_dir(problem).arg("test").arg("--").args(env::args_os().skip(1));
    match boj.status() {
        Ok(status) if status.success() => ExitCode::SUCCESS,
        Ok(_) => ExitCode::from(TESTS_FAILED),
        Err(error) => {
            eprintln!("error: cannot start `boj` to run the fixtures: {error}");
            eprintln!("Install it with `cargo install --path scripts/boj` in its checkout.");
            ExitCode::from(TESTS_FAILED)
        }
    }
}
