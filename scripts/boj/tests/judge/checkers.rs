//! Checkers in the three protocols. Each case's input tells `helpers/checker.rs` what to do.

use crate::desk::{Desk, Judged, own};

crate::trials! {
    boj [],
    testlib [],
    kattis [],
    a_crash_is_never_a_verdict [],
    an_exception_is_a_crash [crate::PYTHON],
    a_checker_needs_no_answer_and_cannot_spoil_a_case [],
    slow_a_hang_is_never_a_verdict [],
}

/// Each row is an input, an answer and the verdict.
fn check(protocol: &str, rows: &[[&str; 3]], jobs: &[&str]) -> Judged {
    let (desk, checker) = (Desk::new(), own("helpers/checker.rs"));
    for (number, [input, answer, _]) in rows.iter().enumerate() {
        desk.case(&number.to_string(), input, answer);
    }
    let verdicts = Vec::from_iter(rows.iter().map(|row| row[2]));
    let judge = |jobs: &&str| {
        let options =
            ["--checker", &checker, "--protocol", protocol, "--time-limit", "0.2", "--jobs", jobs];
        desk.judge(&own("helpers/echo.rs"), &options).gives(&verdicts)
    };
    Vec::from_iter(jobs.iter().map(judge)).remove(0)
}

fn boj() {
    let rows = [["boj", "yes", "AC"], ["boj", "no", "WA"], ["2", "", "WA"], ["3", "", "WA"]];
    check("boj", &rows, &["1", "8"]).says("ends with 1");
}

fn testlib() {
    let statuses =
        [["3", "", "JE"], ["2", "", "PE"], ["4", "", "WA"], ["8", "", "WA"], ["9", "", "JE"]];
    let rows = [&statuses[..], &[["testlib", "yes", "AC"], ["testlib", "no", "WA"]]].concat();
    check("testlib", &rows, &["1", "8"]).says("the checker failed: exit status 3");
}

fn kattis() {
    let rows = [["0", "", "JE"], ["1", "", "JE"], ["kattis", "yes", "AC"], ["kattis", "no", "WA"]];
    check("kattis", &rows, &["1", "8"]).says("from the folder");
}

fn a_crash_is_never_a_verdict() {
    check("boj", &[["panic", "", "JE"], ["abort", "", "JE"]], &["1", "8"]).says("on purpose");
}

/// Python ends with status 1, which is also how a checker rejects.
fn an_exception_is_a_crash() {
    let desk = Desk::new();
    desk.case("a", "1\n", "1\n");
    let options = ["--checker", &own("programs/RE/raises.py"), "--protocol", "testlib"];
    desk.judge(&own("helpers/echo.rs"), &options).gives(&["JE"]).says("ZeroDivisionError");
}

fn a_checker_needs_no_answer_and_cannot_spoil_a_case() {
    let desk = Desk::new();
    desk.write("cases/a.in", "0\n");
    desk.case("b", "vandal\n", "kept\n");
    desk.judge(&own("helpers/echo.rs"), &["--checker", &own("helpers/checker.rs")])
        .gives(&["AC", "AC"]);
    assert_eq!([desk.read("cases/b.in"), desk.read("cases/b.out")], ["vandal\n", "kept\n"]);
}

fn slow_a_hang_is_never_a_verdict() {
    check("boj", &[["sleep", "", "JE"], ["spin", "", "JE"]], &["8"]);
}
