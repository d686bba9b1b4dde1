//! The guide from a problem's page to a submission, followed step by step.

use crate::guide::blocks;
use crate::sandbox::{BOJ, Ran, Sandbox};

const SOLUTION: &str = "boj_13305/src/main.rs";

fn code(guide: &str, language: &str) -> Vec<String> {
    blocks(guide, language).into_iter().map(|(_, code)| code).collect()
}

#[test]
fn both_languages_show_the_same_code() {
    assert_eq!(code("guide.md", "rust").len(), 3);
    assert_eq!(code("guide.md", "rust"), code("guide.ko.md", "rust"));
}

#[test]
#[ignore = "slow: builds three solutions and a validator"]
fn slow_the_mistakes_are_reported_as_shown() {
    let sandbox = Sandbox::new();
    let [wrong, validator, fast_loop] = &code("guide.md", "rust")[..] else { panic!() };
    sandbox.boj(&["new", "13305", "--time-limit", "0.3"]).exits(0);
    sandbox.write(SOLUTION, wrong);
    for (name, input, answer) in [
        ("sample_1", "3\n2 3\n4 2 1\n", "14\n"),
        ("case_1", "2\n10000\n1000000000 1\n", "10000000000000\n"),
    ] {
        sandbox.write(&format!("tests/boj_13305/{name}.in"), input);
        sandbox.write(&format!("tests/boj_13305/{name}.out"), answer);
    }
    for (guide, locale) in [("guide.md", "C"), ("guide.ko.md", "ko_KR.UTF-8")] {
        let ran = Ran::from(sandbox.command(BOJ, &["judge", "13305"]).env("LC_ALL", locale));
        code(guide, "console")[0].split("...\n").skip(1).fold(ran.exits(1), Ran::says);
    }

    let slow = wrong.replace("u32", "u64");
    sandbox.write(SOLUTION, &slow);
    sandbox.write("boj_13305/judge/validator.rs", validator);
    sandbox.boj(&["judge", "13305"]).exits(1).says("TLE").says("on limits/").says("main.rs:10");

    let (start, end) = (slow.find("    for ").unwrap(), slow.find("    println").unwrap());
    sandbox.write(SOLUTION, [&slow[..start], fast_loop, &slow[end..]].concat());
    sandbox.boj(&["set", "13305", "time-limit=2"]).exits(0);
    sandbox.boj(&["bundle", "13305"]).exits(0).says("acmicpc.net/submit/13305");
}
