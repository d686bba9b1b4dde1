//! The report. The verdicts themselves are tested in `tests/judge`.

use crate::sandbox::{BOJ, MAIN, Ran, Sandbox, solution};

#[test]
fn a_verdict_in_text_json_and_korean() {
    let sandbox = Sandbox::new();
    let accepted = sandbox.boj(&["judge", "1000"]).exits(0).says("AC Accepted").says("/ 144 MB");
    assert!(!accepted.stdout.contains('\x1b'));
    let mut inside = sandbox.command(BOJ, &["judge"]);
    inside.current_dir(sandbox.root.join("boj_1000/src")).env("LC_ALL", "ko_KR.UTF-8");
    Ran::from(&mut inside).exits(0).says("맞았습니다!!");

    sandbox.write("tests/boj_1000/sample_1.out", "4\n");
    sandbox.boj(&["judge", "boj_1000"]).exits(1).says("WA Wrong answer  on sample_1");
    let json =
        sandbox.boj(&["judge", "https://www.acmicpc.net/problem/1000", "--json"]).exits(1).json();
    assert_eq!(
        (json.len(), &json[0]["problem"], &json[0]["verdict"]),
        (1, &"1000".into(), &"WA".into())
    );
    assert_eq!(json[0]["cases"][1]["message"], "line 1: expected 4, got 3");
    sandbox.boj(&["judge", "1000", "--case", "largest"]).exits(0);
    sandbox.boj(&["judge", "1000", "--case", "sampel_1"]).exits(2).says("did you mean `sample_1`");
}

#[test]
#[cfg_attr(wine, ignore = "needs a backtrace, which is empty under Wine")]
fn a_wrong_answer_shows_the_difference_and_the_overflow() {
    let sandbox = Sandbox::new();
    let overflow =
        r#"println!("{} \x1b[2J", [a, b, i32::MAX].iter().sum::<i32>()); eprintln!("clue");"#;
    sandbox.write(MAIN, solution(overflow));
    let report = (sandbox.boj(&["judge", "1000"]).exits(1))
        .says("    9 9\n")
        .says("1 | 18\n")
        .says("\\u{1b}[2J")
        .says("clue")
        .says("boj_1000/src/main.rs:3: attempt to add with overflow");
    assert!(!report.stdout.contains('\x1b'));
}

#[test]
fn a_panic_names_the_users_module() {
    let sandbox = Sandbox::new();
    sandbox.write(MAIN, "mod deep;\nfn main() {\n    deep::fall();\n}\n");
    sandbox.write("boj_1000/src/deep.rs", "pub fn fall() {\n    panic!(\"fell\");\n}\n");
    sandbox
        .boj(&["judge", "1000"])
        .exits(1)
        .says("RE Runtime error")
        .says("boj_1000/src/deep.rs:2:5");
}

#[test]
fn a_broken_problem_stops_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("boj_1/src/main.rs", "");
    sandbox.boj(&["new", "2"]).exits(0);
    sandbox.write("boj_2/Cargo.toml", "[package\n");
    sandbox.boj(&["new", "3"]).exits(0);
    (sandbox.boj(&["judge", "--all"]).exits(2))
        .says("boj_1/Cargo.toml is missing")
        .says("boj_2/Cargo.toml:1:")
        .says("skipped 1 problem: 1 with no cases (3)")
        .says("1 of 3 problems accepted");
    sandbox.boj(&["judge", "1000"]).exits(0);
}

#[test]
fn mistakes_are_named() {
    let sandbox = Sandbox::new();
    sandbox.boj(&["judge", "1001"]).exits(2).says("did you mean `1000`");
    sandbox.boj(&["judge"]).exits(2).says("name a problem");
    sandbox.boj(&["judge", "1000", "--time-limit", "0"]).exits(2).says("a time limit is");
    sandbox.write(MAIN, b"// \xc7\xae\xc0\xcc\nfn main() {}\n");
    sandbox.boj(&["judge", "1000"]).exits(2).says("main.rs:1: this is saved as CP949");
    sandbox.set("Cargo.toml", "toolchian = \"1.85\"");
    let line = sandbox.read("Cargo.toml").lines().position(|it| it.contains("toolchian")).unwrap();
    sandbox
        .boj(&["list"])
        .exits(2)
        .says(&format!("Cargo.toml:{}:", line + 1))
        .says("did you mean `toolchain`");
}

#[test]
fn a_checker_is_never_given_the_answer_as_the_output() {
    let sandbox = Sandbox::new();
    sandbox.write("checker.cpp", "#include \"testlib.h\"\n");
    sandbox.boj(&["judge", "1000", "--checker", "checker.cpp"]).exits(2).says("--protocol testlib");
}

#[test]
#[ignore = "slow: builds a checker and a solution"]
fn slow_a_kit_checker_keeps_its_protocol() {
    let sandbox = Sandbox::new();
    sandbox.set("Cargo.toml", "protocol = \"testlib\"");
    let checker =
        "fn main() { kit::check(|_, _, output| { output.int::<i32>(\"sum\", 2..=18); }) }";
    sandbox.write("boj_1000/judge/checker.rs", checker);
    sandbox.write(MAIN, "fn main() { println!(\"0\") }");
    sandbox.boj(&["judge", "1000"]).exits(1).says("WA Wrong answer");
}

#[test]
fn half_a_judge_folder_passes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.boj(&["new", "5"]).exits(0);
    sandbox.write("boj_5/judge/generator.py", "print(1)");
    let mut test = sandbox.command(BOJ, &["test"]);
    Ran::from(test.current_dir(sandbox.root.join("boj_5")))
        .exits(0)
        .says("0 passed; 0 failed; 1 ignored");
    sandbox.write("boj_1000/judge/checker.go", "package main");
    sandbox.boj(&["judge", "1000"]).exits(2).says("cannot tell the language of");
}

#[test]
#[ignore = "slow: builds proconio's bundle twice"]
fn slow_a_panic_inside_a_macro_names_its_caller() {
    let sandbox = Sandbox::new();
    sandbox.write(MAIN, "fn main() {\n    proconio::input! { _three: [i32; 3] }\n}\n");
    sandbox.boj(&["judge", "1000"]).exits(1).says("it panics at boj_1000/src/main.rs:2:");
}
