//! The report is short, and lines up.

use crate::sandbox::{BOJ, Ran, Sandbox};

const JUDGE: [&str; 5] = ["judge", "--source", "a.rs", "--cases", "c"];

/// Twenty folders of two cases each, and a solution that passes them.
fn folders() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("a.rs", "fn main() { println!(\"12345\") }");
    let names = (0..40).map(|number| format!("묶음{}/{number}", number / 2));
    for name in names.chain(["sample_1".to_owned()]) {
        sandbox.write(&format!("c/{name}.in"), "1\n");
        sandbox.write(&format!("c/{name}.out"), "12345\n");
    }
    sandbox
}

/// The column at which each row's time ends.
fn time_columns(report: &str) -> Vec<usize> {
    let starts = report.lines().filter_map(|line| line.split_once(" / 2000 ms"));
    starts.map(|(start, _)| console::measure_text_width(start)).collect()
}

#[test]
fn a_pass_takes_at_most_twelve_lines_that_line_up() {
    let sandbox = folders();
    for locale in ["C", "ko_KR.UTF-8"] {
        let report = Ran::from(sandbox.command(BOJ, &JUDGE).env("LC_ALL", locale)).exits(0);
        let report = report.says("30/30").stdout;
        assert!(report.lines().count() <= 12, "{report}");
        assert!(report.lines().all(|line| console::measure_text_width(line) <= 80), "{report}");
        assert_eq!(time_columns(&report), [time_columns(&report)[0]; 7], "{report}");
    }
    let report = sandbox.boj(&[&JUDGE[..], &["--verbose"]].concat()).exits(0).stdout;
    assert_eq!(time_columns(&report), [time_columns(&report)[0]; 41], "{report}");
}

#[test]
fn a_wrong_number_is_shown_once_and_its_group_keeps_its_row() {
    let sandbox = folders();
    sandbox.write("c/묶음17/35.out", "54321\n");
    let report = sandbox.boj(&JUDGE).exits(1).says("WA   묶음17 ").omits(".out").stdout;
    assert_eq!((report.matches("12345").count(), report.matches("54321").count()), (1, 1));
}

#[test]
fn an_overflow_is_offered_only_if_it_can_be_the_cause() {
    let sandbox = Sandbox::empty();
    let source = "fn main() {
        let n: u8 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
        println!(\"{n}\");
        println!(\"{}\", n * 2);
    }";
    sandbox.write("a.rs", source);
    let judge = |expected: &str| {
        sandbox.write("c/2.out", expected);
        sandbox.boj(&JUDGE).exits(1)
    };
    sandbox.write("c/2.in", "200");
    judge("200\n400\n").says("multiply with overflow");
    // The wrong line comes before the overflow.
    judge("7\n144\n").omits("overflow");
    // Another case wraps at the same place, and is right.
    sandbox.write("c/1.in", "130");
    sandbox.write("c/1.out", "130\n4\n");
    judge("200\n9\n").omits("overflow");
}
