//! A second solution of a problem.

use crate::sandbox::{MAIN, Sandbox, solution};

fn cases(sandbox: &Sandbox, problem: &str) -> usize {
    let report = &sandbox.boj(&["judge", problem, "--json"]).json()[0];
    report["cases"].as_array().unwrap().len()
}

#[test]
fn a_variant_shares_what_it_does_not_have() {
    let sandbox = Sandbox::new();
    sandbox.replace("boj_1000/Cargo.toml", "time-limit = 2", "time-limit = 7");
    sandbox.boj(&["new", "1000_mine", "--from", MAIN, "--memory-limit", "99"]).exits(0);
    sandbox.boj(&["judge", "1000_mine"]).exits(0).says("A+B").says("7000 ms").says("115 MB");

    // A new case must not hide the shared ones.
    sandbox.write("four.txt", "4\n");
    sandbox.boj_with_input(&["case", "1000_mine", "-e", "four.txt"], "2 2\n").exits(0);
    assert_eq!([cases(&sandbox, "1000"), cases(&sandbox, "1000_mine")], [3, 3]);
    assert_eq!(sandbox.boj(&["list", "--json"]).json()[1]["stale"], false);
    sandbox.set("boj_1000/Cargo.toml", "tolerance = 0.5");
    assert_eq!(sandbox.boj(&["list", "--json"]).json()[1]["stale"], true);

    sandbox.write("tests/boj_1000_mine/own.in", "1 1\n");
    sandbox.write("tests/boj_1000_mine/own.out", "2.1\n");
    sandbox.boj(&["judge", "1000_mine"]).exits(0);
    assert_eq!([cases(&sandbox, "1000"), cases(&sandbox, "1000_mine")], [3, 1]);
}

#[test]
fn a_variant_takes_the_edition_and_keeps_the_interactor_beside_a_rule_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.boj(&["set", "1000", "edition=2024"]).exits(0);
    sandbox.write("boj_1000/judge/interactor.rs", "fn main() { std::process::exit(1) }\n");
    sandbox.write("a.rs", "fn main() {}\n");
    sandbox.boj(&["new", "1000_b", "--from", "a.rs"]).exits(0);
    assert!(sandbox.read("boj_1000_b/Cargo.toml").contains("edition = \"2024\""));
    sandbox.write("tests/boj_1000_b/1.in", "");
    sandbox.write("tests/boj_1000_b/1.out", "");
    for setting in ["tolerance=1e-6", "interactive=true"] {
        sandbox.boj(&["set", "1000_b", setting]).exits(0);
        sandbox.boj(&["judge", "1000_b"]).exits(1).says("WA");
    }
}

#[test]
fn a_variant_with_placeholders_gets_the_limits_and_the_checker() {
    let sandbox = Sandbox::new();
    sandbox.replace("boj_1000/Cargo.toml", "time-limit = 2", "time-limit = 7");
    sandbox.write("boj_1000/judge/checker.rs", "fn main() {}\n");
    sandbox.boj(&["new", "1000_old"]).exits(0);
    sandbox.set("boj_1000_old/Cargo.toml", "title = \"\"\ntime-limit = 2\nmemory-limit = 256");
    sandbox.write("boj_1000_old/src/main.rs", solution("println!(\"{}\", a - b);"));
    sandbox.boj(&["init", "--update"]).exits(0);
    sandbox.boj(&["judge", "1000_old"]).exits(0).says("A+B").says("7000 ms");
}
