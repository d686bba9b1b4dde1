//! `boj trace`. How each kind of recursion is counted is tested in `boj-trace`.

use std::fs::File;

use boj_files::shell_word;
use serde_json::json;

use crate::sandbox::{MAIN, Sandbox, checkout, solution};

fn queens() -> String {
    boj_files::read_source(&checkout().join("boj_9663/approaches/1_board.rs")).unwrap()
}

#[test]
fn a_wrong_rule_is_traced_to_the_branch_that_it_lost() {
    let sandbox = Sandbox::new();
    let rule = "if is_safe(board, row, column) && (row, column) != (0, 0) {";
    let wrong = queens().replace("if is_safe(board, row, column) {", rule);
    sandbox.write(MAIN, &wrong);
    sandbox.write("plain.rs", queens());
    sandbox.write("eight.txt", "\u{feff}8\r\n");

    let arguments = ["trace", "1000", "eight.txt", "--against", "plain.rs", "--html", "tree.html"];
    let ran = sandbox.boj(&arguments).exits(0).says("1,830 calls").says("-11.0%");
    ran.says("results differ is at depth 0").says("src/main.rs never makes:\n  column=0");
    assert!(sandbox.read("tree.html").contains(r#""version":"plain.rs""#));
    assert_eq!(sandbox.read(MAIN), wrong);

    let ran = sandbox.boj_with_input(&["trace", "1000", "--source", "plain.rs", "--json"], "8");
    let report = ran.exits(0).json().remove(0);
    assert_eq!((&report["problem"], &report["complete"]), (&json!("1000"), &json!(true)));
    let place = &report["functions"][0];
    assert_eq!((&place["name"], &place["calls"]), (&json!("place"), &json!(2057)));
    assert_eq!(place["by_depth"], json!([1, 8, 42, 140, 344, 568, 550, 312, 92]));

    let ran = sandbox.boj_with_input(&["trace", "1000", "--time-limit", "1"], "14");
    ran.exits(0).says("Where it was").says("stopped after 1 s");

    sandbox.write("tests/boj_1000/large.in", "14");
    sandbox.write("tests/boj_1000/large.out", "365596");
    sandbox.replace("boj_1000/Cargo.toml", "time-limit = 2", "time-limit = 0.2");
    let ran = sandbox.boj(&["judge", "1000", "--case", "large", "--source", "plain.rs"]);
    ran.exits(1).says("`boj trace 1000 large --source plain.rs`");
}

#[test]
fn calls_that_repeat_are_counted_unless_they_change_something() {
    let sandbox = Sandbox::empty();
    let fib = "fn fib(n: u32) -> u32 { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }";
    let main = "static mut CALLS: u32 = 0; fn main() { println!(\"{}\", fib(30)) }";
    sandbox.write("a.rs", format!("{fib}\n{main}"));
    sandbox.write("b.rs", format!("{fib}\n{main}").replace("{ if", "{ unsafe { CALLS += 1 } if"));

    let ran = sandbox.boj(&["trace", "--source", "a.rs", "-"]).exits(0);
    let ran = ran.says("2,692,537 calls, 31 different: remember the results");
    assert!(!ran.says("fib(n=1), 832,040 times").stdout.contains("dead end"));
    let ran = sandbox.boj(&["trace", "--source", "b.rs", "-"]).says("2,692,537 calls");
    assert!(!ran.stdout.contains("remember"));
    let both =
        sandbox.boj(&["trace", "--source", "a.rs", "-", "--against", "b.rs", "--json"]).json();
    assert_eq!(both[0]["functions"][0]["distinct"], 31);
    assert_eq!(both[0]["against"]["functions"][0].get("distinct"), Some(&json!(null)));
}

#[test]
fn modules_the_library_and_backtrack_are_seen() {
    let sandbox = Sandbox::new();
    let down = "pub fn down(n: i32) -> i32 { if n == 0 { 0 } else { 1 + down(n - 1) } }";
    sandbox.write("mylib/src/lib.rs", down);
    sandbox.write("boj_1000/src/up.rs", down.replace("down", "up"));
    let orders = "shared::backtrack::permutations(&[1, 2, 3, 4], 4).for_each(|_| {});";
    let statements = format!("{orders} println!(\"{{}}\", mylib::down(a) + up::up(b));");
    sandbox.write(MAIN, solution(&statements) + "mod up;");

    let report = sandbox.boj_with_input(&["trace", "1000", "--json"], "1 2").exits(0).json();
    let functions = report[0]["functions"].as_array().unwrap().iter();
    let counts = functions.map(|function| json!([function["path"], function["by_depth"]]));
    assert_eq!(
        counts.collect::<serde_json::Value>(),
        json!([
            ["shared::backtrack", [1, 4, 12, 24, 24]],
            ["up::up", [1, 1, 1]],
            ["mylib::down", [1, 1]]
        ])
    );
}

#[test]
fn what_is_not_traced_is_said() {
    let sandbox = Sandbox::new();
    sandbox.boj(&["trace", "1000"]).exits(0).says("No recursion was found");
    sandbox.boj(&["trace", "1000", "--function", "dfs"]).exits(2).says("no function named");
    sandbox.boj(&["trace", "1000", "--html", MAIN]).exits(2).says("choose another name");
    sandbox.write("boj_1000/approaches/the plain one.rs", queens());
    let hint =
        format!("trace 1000 --source {}`", shell_word("boj_1000/approaches/the plain one.rs"));
    sandbox.boj(&["trace", "1000"]).says(&hint);
    File::create(sandbox.root.join("huge.in")).unwrap().set_len(513 << 20).unwrap();
    sandbox.boj(&["trace", "1000", "huge.in"]).exits(2).says("huge.in is over 512 MB");
    sandbox.write("a.py", "print(3)");
    sandbox.boj(&["trace", "1000", "--source", "a.py"]).exits(2).says("only Rust");
    sandbox.write(MAIN, solution("a + true;"));
    sandbox.boj(&["trace", "1000"]).exits(1).says("boj_1000/src/main.rs:3");
}

#[test]
fn a_const_fn_that_a_constant_needs_is_left_alone() {
    let sandbox = Sandbox::empty();
    let twice = "const fn twice(n: usize) -> usize { if n == 0 { 0 } else { 2 + twice(n - 1) } }";
    let walk = "fn walk(at: usize) { if [1; twice(1)][at] == 1 { walk(at + 1) } }";
    sandbox.write("a.rs", format!("{twice}\n{walk}\nfn main() {{ walk(0) }}"));
    let ran = sandbox.boj(&["trace", "--source", "a.rs", "-", "--html", "tree.html"]).exits(0);
    ran.says("a.rs:1: this `const fn`").says("panicked at a.rs:2").says("2  walk(at=2)");
    assert!(sandbox.read("tree.html").contains("index out of bounds: the len is 2"));
}
