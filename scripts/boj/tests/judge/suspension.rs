//! Ctrl-Z and then `fg`, or a pager: time in which the judge cannot work is held against nobody.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::desk::{Desk, Judged, own};
use crate::processes::wait_until;

crate::trials! {
    a_solution_may_wait_for_the_judge ["kill", "linux"],
    a_dialogue_may_wait_for_the_judge ["kill", "linux"],
    a_sleeping_solution_still_runs_out_of_time ["kill", "linux"],
    slow_a_solution_may_wait_while_the_report_is_not_read ["unix"],
    slow_a_checker_may_wait_for_the_judge ["kill", "linux"],
}

/// Longer than a program may sleep under the time limit of these tests.
const PAUSE: Duration = Duration::from_secs(3);

fn send(signal: &str, judge: &Child) {
    let status = Command::new("kill").args([signal, &judge.id().to_string()]).status();
    assert!(status.unwrap().success());
}

/// Judges one case, whose input is the path of a file. Once `helpers/waits.rs` has made that file,
/// the judge is stopped for `pause`. Removing the file then lets the program go on.
fn suspend(source: &str, options: &[&str], signal: &str, pause: Duration) -> Judged {
    let desk = Desk::new();
    let flag = desk.root.join("waiting");
    desk.case("a", flag.to_str().unwrap(), "3\n");
    let mut command = desk.command(&own(source), &[options, &["--time-limit", "0.5"]].concat());
    // The system ignores Ctrl-Z in a group that no shell could resume, as this test's may be.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let judge = command.spawn().unwrap();
    wait_until(|| flag.exists());
    send(signal, &judge);
    let status = Path::new("/proc").join(judge.id().to_string()).join("status");
    wait_until(|| fs::read_to_string(&status).unwrap().contains("T (stopped)"));
    fs::remove_file(&flag).unwrap();
    thread::sleep(pause);
    send("-CONT", &judge);
    Judged(judge.wait_with_output().unwrap())
}

fn a_solution_may_wait_for_the_judge() {
    thread::scope(|scope| {
        for signal in ["-TSTP", "-STOP"] {
            scope.spawn(move || suspend("helpers/waits.rs", &[], signal, PAUSE).gives(&["AC"]));
        }
    });
}

fn a_dialogue_may_wait_for_the_judge() {
    let options = ["--interactor", &own("helpers/waits.rs")];
    suspend("helpers/echo.rs", &options, "-TSTP", PAUSE).gives(&["AC"]);
}

fn a_sleeping_solution_still_runs_out_of_time() {
    let options = ["--interactor", &own("helpers/waits.rs")];
    suspend("programs/TLE/sleeps.rs", &options, "-TSTP", Duration::ZERO).gives(&["TLE"]);
}

/// The rows fill the pipe, so the judge blocks on one while the next case has already started.
fn slow_a_solution_may_wait_while_the_report_is_not_read() {
    let desk = Desk::new();
    (0..400).for_each(|case| desk.case(&format!("{case:0200}"), "", "3\n"));
    let json = desk.command(&own("helpers/talks_to_stderr.rs"), &["--time-limit", "0.5"]);
    let mut command = Command::new(json.get_program());
    command.args(json.get_args().filter(|&argument| argument != "--json")).arg("--verbose");
    command
        .current_dir(&desk.root)
        .env_remove("BOJ_WORKSPACE")
        .env("CARGO_TARGET_DIR", &desk.target);
    let mut judge = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut rows = BufReader::new(judge.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(rows.any(|row| row.contains(" ms ")));
    thread::sleep(2 * PAUSE);
    assert_eq!(rows.filter(|row| row.starts_with("  AC ")).count(), 399);
    assert!(judge.wait().unwrap().success());
}

fn slow_a_checker_may_wait_for_the_judge() {
    let options = ["--checker", &own("helpers/waits.rs")];
    suspend("helpers/echo.rs", &options, "-TSTP", 2 * PAUSE).gives(&["AC"]);
}
