//! `helpers/guesser.rs` against `helpers/interactor.rs`. Each case's input steers both.

use crate::desk::{Desk, Judged, own};

crate::trials! {
    whoever_fails_first_is_at_fault [],
    every_protocol_has_its_statuses [],
    a_checker_reads_what_the_interactor_wrote [],
    slow_a_deadlock_is_the_solutions_fault_and_a_hang_the_interactors [],
    slow_only_a_silent_solution_is_told_to_flush [crate::PYTHON],
}

/// Each row is the guesser's manner, the interactor's status or fault, and the verdict.
fn converse(rows: &[[&str; 3]], options: &[&str]) -> Judged {
    let (desk, interactor) = (Desk::new(), own("helpers/interactor.rs"));
    for (number, [manner, ending, _]) in rows.iter().enumerate() {
        desk.write(&format!("cases/{number}.in"), format!("37 {manner} {ending}\n"));
    }
    let options = [&["--interactor", &interactor, "--time-limit", "0.2"], options].concat();
    desk.judge(&own("helpers/guesser.rs"), &options)
        .gives(&Vec::from_iter(rows.iter().map(|row| row[2])))
}

fn whoever_fails_first_is_at_fault() {
    let rows = [
        // In the first two, the guesser panics once the interactor has left.
        ["fair", "crash", "JE"],
        ["lie", "0", "WA"],
        ["lie_and_crash", "0", "WA"],
        ["fair", "0", "AC"],
        ["quit", "0", "WA"],
        ["crash", "0", "RE"],
        ["crash_at_the_end", "0", "RE"],
        ["spin", "0", "TLE"],
        ["flood", "0", "OLE"],
    ];
    for jobs in ["1", "8"] {
        converse(&rows, &["--protocol", "testlib", "--jobs", jobs]).says("no right guess");
    }
}

fn every_protocol_has_its_statuses() {
    converse(&[["fair", "0", "AC"], ["lie", "0", "WA"]], &["--protocol", "boj"]);
    converse(
        &[["fair", "0", "JE"], ["fair", "42", "AC"], ["lie", "42", "WA"]],
        &["--protocol", "kattis"],
    );
}

fn a_checker_reads_what_the_interactor_wrote() {
    let options = ["--protocol", "testlib", "--checker", &own("helpers/few_guesses.rs")];
    converse(&[["fair", "0", "WA"]], &options).says("3 guesses are too many");
}

fn slow_a_deadlock_is_the_solutions_fault_and_a_hang_the_interactors() {
    converse(&[["fair", "hang", "JE"], ["wait", "0", "TLE"]], &["--jobs", "8"]).says("flushed");
}

fn slow_only_a_silent_solution_is_told_to_flush() {
    let desk = Desk::new();
    desk.write("cases/1.in", "1\n");
    desk.write("i.py", "import sys\nfor line in sys.stdin:\n    if line != 'skip\\n': print('no ' * 70, flush=True)\n");
    for (solution, words) in [
        ("while True: print('?', flush=True)", "has not read"),
        ("import time\nprint('?', flush=True)\ntime.sleep(99)", "has not read"),
        ("import os\nprint('?')\nos.read(0, 9)", "flushed"),
        ("print('?', end='', flush=True)\ninput()", "without a line break"),
        ("print('skip', flush=True)\ninput()", "which waits for more"),
    ] {
        desk.write("s.py", solution);
        let judged = desk.judge("s.py", &["--interactor", "i.py", "--time-limit", "0.5"]);
        let judged = judged.gives(&["TLE"]).says(words);
        assert_eq!(judged.column("message")[0].to_string().contains("flush"), words == "flushed");
    }
}
