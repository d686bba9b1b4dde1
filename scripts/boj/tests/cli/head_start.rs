//! What `new`, `import` and `watch` prepare in the background.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use boj_files::Lock;

use crate::import::task;
use crate::sandbox::{BOJ, Ran, Running, Sandbox};

/// Its reference adds a letter to the file `runs`, and then waits for the file `go`.
fn with_archive() -> Sandbox {
    let sandbox = Sandbox::new();
    let reference = format!(
        "fn main() {{
            let (runs, go) = ({:?}, std::path::Path::new({:?}));
            std::fs::write(runs, std::fs::read_to_string(runs).unwrap_or_default() + \"x\").unwrap();
            while !go.exists() {{ std::thread::sleep(std::time::Duration::from_millis(10)) }}
            println!(\"7\")
        }}",
        sandbox.root.join("runs"),
        sandbox.root.join("go"),
    );
    sandbox.write("a/testcase/boj/2001/correct_1.rs", reference);
    sandbox.write("a/testcase/boj/2001/metadata.yaml", "timeLimitMs: 600000");
    sandbox.write("a/testcase/boj/2001/testcase_1.txt", "1\n");
    sandbox.write("a.rs", "fn main() { println!(\"7\") }");
    sandbox.set("Cargo.toml", "archive = \"a\"");
    // On a busy machine a compiler of low priority could take minutes, so the reference is built here.
    sandbox.write("go", "");
    sandbox.boj(&["judge", "2001", "--source", "a.rs"]).exits(0);
    fs::remove_dir_all(sandbox.root.join("target/boj/cases")).unwrap();
    ["go", "runs"].iter().for_each(|file| fs::remove_file(sandbox.root.join(file)).unwrap());
    sandbox
}

fn eager(sandbox: &Sandbox, arguments: &[&str]) -> Command {
    let mut command = sandbox.command(BOJ, arguments);
    command.env_remove("BOJ_HEAD_START");
    command
}

#[track_caller]
fn wait_until(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(150));
        thread::sleep(Duration::from_millis(20));
    }
}

fn has_ended(sandbox: &Sandbox) -> bool {
    Lock::try_exclusive(&sandbox.root.join("target/boj/head-start.lock")).is_some()
}

#[test]
fn new_returns_at_once_and_the_first_verdict_finds_its_answers() {
    let sandbox = with_archive();
    Ran::from(&mut eager(&sandbox, &["new", "2001", "--from", "a.rs"])).exits(0);
    wait_until(|| sandbox.has("runs"));
    assert!(!has_ended(&sandbox));
    sandbox.write("go", "");
    wait_until(|| has_ended(&sandbox));
    sandbox.boj(&["judge", "2001"]).exits(0).says("1 from the archive");
    assert_eq!(sandbox.read("runs"), "x");
}

#[test]
fn it_starts_in_a_workspace_that_has_no_cache_yet() {
    let sandbox = Sandbox::new();
    sandbox.write("a/testcase/boj/2001/metadata.yaml", "title: T");
    Ran::from(&mut eager(&sandbox, &["new", "2001", "--archive", "a"])).exits(0);
    wait_until(|| sandbox.has("target/boj/head-start.lock") && has_ended(&sandbox));
}

#[test]
fn a_verdict_ends_the_head_start_and_is_not_harmed_by_it() {
    let sandbox = with_archive();
    sandbox.write("task.json", task("boj.kr/2001", &[]));
    Ran::from(&mut eager(&sandbox, &["import", "task.json"])).exits(0);
    wait_until(|| sandbox.has("runs"));
    let judge = sandbox.start(&["judge", "2001", "--source", "a.rs"]);
    wait_until(|| sandbox.read("runs") == "xx" && has_ended(&sandbox));
    sandbox.write("go", "");
    judge.line_with("AC Accepted");
}

#[test]
#[ignore = "slow: builds three times"]
fn slow_an_idle_watch_makes_the_cases_that_its_run_did_not_reach() {
    let sandbox = with_archive();
    sandbox.write("a.rs", "fn main() { 1 }");
    sandbox.boj(&["new", "2001", "--from", "a.rs"]).exits(0);
    let watch = Running::from(&mut eager(&sandbox, &["watch", "2001"]));
    watch.line_with("CE Compile error");
    wait_until(|| sandbox.has("runs"));
    sandbox.boj(&["clean"]).exits(0);
    wait_until(|| has_ended(&sandbox));
}
