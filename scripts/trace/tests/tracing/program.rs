//! Builds and runs an instrumented program.

use std::fs::{self, File};
use std::process::{Command, Output};
use std::time::Duration;

use boj_trace::{Bounds, Detail, Keep, Options, Outline, STACK_MB, Trace, VARIABLE, instrument};
use tempfile::TempDir;

pub struct Program {
    folder: TempDir,
    outline: Outline,
}

impl Program {
    pub fn build(source: &str, edition: &str) -> Self {
        let origin = |line| Some(format!("line {line}"));
        let options = Options { detail: Detail::Full, function: None, origin: &origin };
        let copy = instrument(source, options).unwrap();
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        fs::write(folder.path().join("main.rs"), copy.text).unwrap();
        let rustc = std::env::var_os("BOJ_OLDEST_RUSTC").unwrap_or_else(|| "rustc".into());
        let mut rustc = Command::new(rustc);
        rustc.args(["--edition", edition, "-O", "main.rs"]).current_dir(&folder);
        let output = rustc.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Self { folder, outline: copy.outline }
    }

    /// Gives the trace and what the program printed.
    pub fn run(&self, input: &str, keep: Keep<'_>, time_limit: Duration) -> (Trace, String) {
        let (trace, output) = self.output(input, keep, time_limit);
        (trace, String::from_utf8(output.stdout).unwrap())
    }

    pub fn output(&self, input: &str, keep: Keep<'_>, time_limit: Duration) -> (Trace, Output) {
        let folder = TempDir::new().unwrap();
        let (stdin, report) = (folder.path().join("input"), folder.path().join("the report"));
        fs::write(&stdin, input).unwrap();
        let bounds = Bounds { time: time_limit, memory_mb: 0, stack_mb: STACK_MB };
        let output = Command::new(self.folder.path().join("main"))
            .env(VARIABLE, bounds.request(keep, &report))
            .stdin(File::open(stdin).unwrap())
            .output()
            .unwrap();
        let report = fs::read_to_string(report).unwrap_or_else(|_| panic!("{output:?}"));
        (self.outline.read(&report).unwrap(), output)
    }

    pub fn trace(&self, input: &str, keep: Keep<'_>) -> Trace {
        self.run(input, keep, Duration::from_secs(600)).0
    }
}
