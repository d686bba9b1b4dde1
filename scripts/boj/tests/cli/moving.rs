//! `boj new --from DIR`, and `boj check`.

use crate::sandbox::Sandbox;

fn program(mark: &str) -> String {
    format!("fn main() {{ println!(\"{mark}\"); }}\n")
}

fn problems(sandbox: &Sandbox) -> Vec<String> {
    let describe = |row: &serde_json::Value| {
        format!("{} {}", row["problem"].as_str().unwrap(), row["title"].as_str().unwrap())
    };
    sandbox.boj(&["list", "--json"]).json().iter().map(describe).collect()
}

#[test]
fn a_repository_moves_in_once() {
    let sandbox = Sandbox::new();
    let places = [
        ("09000/9663 - N-Queen.rs", "9663"),
        ("백준/Gold/9663.\u{2005}N－Queen/N－Queen.rs", "9663_2"),
        ("more/solutions/9663_naive.rs", "9663_naive"),
        ("src/bin/p07569.rs", "7569"),
        ("5001 ~ 10000/5597.RS", "5597"),
        ("01000_a_plus_b.rs", "1000_2"),
    ];
    for (path, name) in places {
        sandbox.write(&format!("old/{path}"), program(name));
    }
    for path in ["notes/scratch.rs", "프로그래머스/1/12906. a/a.rs", "1001.cpp", "target/1002.rs"]
    {
        sandbox.write(&format!("old/{path}"), program(path));
    }
    sandbox.write("old/1003.rs", "pub fn solve() {}\n");
    sandbox.write("old/10841.rs", format!("// boj.kr/10814\n{}", program("")));
    sandbox.write("old/again/7569 - Tomato.rs", program("7569"));
    sandbox.write("archive/testcase/boj/5597/metadata.yaml", "title: 과제\ntimeLimitMs: 3000\n");

    let move_in = |more: &[&str]| {
        sandbox.boj(&[&["new", "--from", "old", "--archive", "archive"], more].concat()).exits(0)
    };
    move_in(&["--dry-run"]).says("src/bin/p07569.rs -> boj_7569");
    assert_eq!(problems(&sandbox), ["1000 A+B"]);
    (move_in(&[]).says("Moved in 6 solutions (3 as variants); 1 already here, 5 not placed"))
        .says("not placed: notes/scratch.rs: neither")
        .says("`프로그래머스` is another judge's")
        .says("1001.cpp: it is not Rust")
        .says("1003.rs: it has no `fn main`")
        .says("its path names 10841, but its first comment names 10814");
    for (path, name) in places {
        assert_eq!(sandbox.read(&format!("boj_{name}/src/main.rs")), program(name));
        assert_eq!(sandbox.read(&format!("old/{path}")), program(name));
    }
    let moved = problems(&sandbox);
    assert_eq!(moved[2..5], ["5597 과제", "7569 ", "9663 N-Queen"]);
    assert!(sandbox.read("boj_5597/Cargo.toml").contains("time-limit = 3\n"));

    // What was edited here stays, and what was edited there comes as a variant.
    sandbox.write("boj_9663/src/main.rs", program("better"));
    move_in(&[]).says("Moved in 0 solutions");
    assert_eq!(problems(&sandbox), moved);
    sandbox.write("old/5001 ~ 10000/5597.RS", program("newer"));
    move_in(&[]).says("-> boj_5597_2");
    assert_eq!(sandbox.read("boj_9663/src/main.rs"), program("better"));

    sandbox.boj(&["set", "7569", "status=unsolved"]).exits(0);
    let judged = sandbox.boj(&["judge", "--all", "--json"]);
    let summary = "note: skipped 6 problems: 5 with no cases (5597, 5597_2, 9663, …), \
                   1 marked unsolved (7569)\n";
    assert_eq!(judged.stderr, summary);
}

#[test]
fn old_encodings_editions_and_modules_still_compile() {
    let sandbox = Sandbox::new();
    let utf_16 = format!("\u{feff}{}", program("둘").replace('\n', "\r\n"));
    sandbox.write("old/1001.rs", Vec::from_iter(utf_16.encode_utf16().flat_map(u16::to_le_bytes)));
    sandbox.write("old/1002.rs", b"fn main() { println!(\"\xb5\xd1\"); }\r\n");
    sandbox.write("old/1003.rs", "fn f() -> Result<u8, ()> { Ok(try!(Ok(1))) }\nfn main() {}\n");
    sandbox.write("old/1004.rs", "fn main() { if let 0...9 = 1 {} let _: Box<Fn()>; }\n");
    sandbox.write("old/_1005/Cargo.toml", "[package]\nname = \"_1005\"\n");
    sandbox.write("old/_1005/src/main.rs", "mod io;\nfn main() { io::a::f() }\n");
    sandbox.write("old/_1005/src/io/mod.rs", "pub mod a;\npub fn g() {}\n");
    sandbox.write("old/_1005/src/io/a.rs", "use io::g;\npub fn f() { g() }\n");
    sandbox.write("old/1006.rs", "fn main() { missing }\n");

    sandbox.boj(&["new", "--from", "old"]).exits(0).says("add --cp949").says("1 not placed");
    sandbox.boj(&["new", "--from", "old", "--cp949"]).exits(0).says("0 not placed");
    for number in [1001, 1002] {
        assert_eq!(sandbox.read(&format!("boj_{number}/src/main.rs")), program("둘"));
    }
    for (number, year) in [(1001, 2021), (1003, 2015), (1004, 2018), (1005, 2015)] {
        let manifest = sandbox.read(&format!("boj_{number}/Cargo.toml"));
        assert!(manifest.contains(&format!("edition = \"{year}\"")), "{manifest}");
    }
    (sandbox.boj(&["check", "--all"]).exits(1))
        .says("boj_1006/src/main.rs:1")
        .says("6 of 7 problems compiled; not 1006");
    sandbox.boj(&["check", "1000"]).exits(0);
    sandbox.boj(&["judge", "1000"]).exits(0);

    // Older compilers have no `let` chains, so this one is only bundled.
    sandbox.write("old/1007.rs", "fn main() { if true && let Some(_) = Some(1) {} }\n");
    sandbox.boj(&["new", "--from", "old"]).exits(0);
    sandbox.boj(&["bundle", "1007", "--no-verify"]).exits(0).says("as Rust 2024");
}

#[test]
fn every_file_that_rustc_reads_moves_with_the_solution() {
    let sandbox = Sandbox::new();
    for path in ["outer/inner.rs", "util.rs", "lib.rs", "x/fast.rs", "lib/deep/b.rs"] {
        sandbox.write(&format!("old/{path}"), "pub fn f() {}\n");
    }
    sandbox.write("old/x/io.rs", "not Rust");
    sandbox.write("old/x/table.txt", "1");
    sandbox.write("old/lib/deep/a.rs", "mod b; pub fn f() { b::f() }\n");
    for (name, items) in [
        ("2001", "mod m { pub use crate::outer::inner::f; } mod outer { pub mod inner; }"),
        ("2002", "#[path = \"util.rs\"] mod m;"),
        ("2003", "#[cfg(feature = \"local\")] mod debug; mod lib; use lib as m;"),
        (
            "x/2004",
            "#[path = \"fast.rs\"] mod io; use io as m; const T: &str = include_str!(\"table.txt\");",
        ),
        ("x/y/2005", "#[path = \"../../lib/deep/a.rs\"] mod m;"),
        ("x/2006", "mod m { include!(\"../util.rs\"); }"),
        ("2007", "mod m;"),
    ] {
        sandbox.write(&format!("old/{name}.rs"), format!("{items}\nfn main() {{ m::f() }}\n"));
    }
    sandbox.boj(&["new", "--from", "old"]).exits(0).says("2007.rs: it needs m.rs").omits("util.rs");
    sandbox.boj(&["new", "2008", "--from", "old/x/y/2005.rs"]).exits(0);
    sandbox.boj(&["check", "--all"]).exits(0).says("8 of 8");
    assert!(!sandbox.has("boj_2003/src/lib.rs"));
    sandbox.boj(&["new", "--from", "old"]).exits(0).says("Moved in 0");
}

#[test]
fn samples_come_with_their_solution() {
    let sandbox = Sandbox::new();
    for (solution, input, answer) in [
        (
            "Bronze/2001. 두 배/두 배.rs",
            "Bronze/2001. 두 배/input1.txt",
            "Bronze/2001. 두 배/output1.txt",
        ),
        ("flat/2002.rs", "flat/2002.in", "flat/2002.out"),
        ("flat/2003.rs", "data/input/2003_1.txt", "data/output/2003_1.txt"),
        ("p2004/src/main.rs", "p2004/tests/1.in", "p2004/tests/1.ans"),
        ("leetcode/2002/a.rs", "leetcode/2002/1.in", "leetcode/2002/1.out"),
    ] {
        sandbox.write(&format!("old/{solution}"), program(solution));
        sandbox.write(&format!("old/{input}"), format!("\u{feff}{input}\r\n"));
        sandbox.write(&format!("old/{answer}"), answer);
    }
    sandbox.boj(&["new", "--from", "old"]).exits(0).says("Added 4 samples");
    for number in ["2001", "2002", "2003", "2004"] {
        let [input, answer] =
            ["in", "out"].map(|end| sandbox.read(&format!("tests/boj_{number}/sample_1.{end}")));
        assert!(input.contains(number) && answer.contains(number) && input != answer);
    }
    sandbox.boj(&["new", "--from", "old"]).exits(0).omits("Added");
}

#[test]
fn the_accepted_try_becomes_the_problem() {
    let sandbox = Sandbox::new();
    for (failed, accepted) in [
        ("2001/50000001", "2001/50000002"),
        ("2002/sources/50000003", "2002/sources/50000004"),
        ("2003_wa", "2003_second_try"),
        ("wrong/2004", "solutions/2004"),
    ] {
        sandbox.write(&format!("old/{failed}.rs"), program("failed"));
        sandbox.write(&format!("old/{accepted}.rs"), program("accepted"));
    }
    sandbox.write("old/2001/50000001.json", r#"{"result": "런타임 에러 (Panic)"}"#);
    sandbox.write(
        "old/2002/submissions.json",
        r#"{"rows": [[50000003, "시간 초과"], [50000004, "맞았습니다!!"]]}"#,
    );
    sandbox.write("old/5430 - Wrong Answer.rs", program(""));
    sandbox.boj(&["new", "--from", "old"]).exits(0).says("4 solutions that had failed");
    for number in 2001..=2004 {
        assert_eq!(sandbox.read(&format!("boj_{number}/src/main.rs")), program("accepted"));
    }
    for row in sandbox.boj(&["list", "--json"]).json() {
        assert_eq!(row["unsolved"], row["problem"].as_str().unwrap().contains('_'), "{row}");
    }
}

#[test]
fn a_readme_names_the_problem_and_what_is_skipped_is_summed_up() {
    let sandbox = Sandbox::new();
    for (folder, title, number) in [("4300", "4301 놀이", 4300), ("Q", "Q", 4322)] {
        sandbox.write(&format!("old/{folder}/{title}.rs"), program(title));
        let readme = format!("# [Silver I] {title} - {number} \n\n[문제](https://boj.kr/{number})");
        sandbox.write(&format!("old/{folder}/README.md"), readme);
    }
    for number in 5001..=5040 {
        sandbox.write(&format!("old/{number}.cpp"), "");
        sandbox.write(&format!("old/{number}.rs"), "");
    }
    let listed = sandbox.boj(&["new", "--from", "old", "--dry-run"]).exits(0);
    listed.says("5040.rs: it is empty").omits(".cpp");
    let ran = sandbox.boj(&["new", "--from", "old"]).exits(0);
    assert!(
        ran.says("40 files in other languages").says("and 37 more").stdout.lines().count() < 12
    );
    assert_eq!(problems(&sandbox)[1..], ["4300 4301 놀이", "4322 Q"]);
}

#[test]
fn only_litter_is_passed_over_in_silence() {
    let sandbox = Sandbox::new();
    for path in
        ["#2001 A.rs", "#2002/main.rs", "2000~/2003.rs", "#2004.rs#", "2005.rs~", ".git/2006.rs"]
    {
        sandbox.write(&format!("old/{path}"), program(path));
    }
    sandbox.boj(&["new", "--from", "old"]).exits(0).says("0 not placed, 0 other files");
    assert_eq!(problems(&sandbox)[1..], ["2001 A", "2002 ", "2003 "]);
}

#[test]
#[cfg(unix)]
fn the_next_steps_work_when_their_lines_are_pasted() {
    let sandbox = Sandbox::new();
    sandbox.write("-it's $(old)/2001.rs", program(""));
    sandbox.write("-it's $(old)/2002.rs", "");
    let moved = sandbox.boj(&["new", "--from=-it's $(old)"]).exits(0).stdout;
    let line = moved.lines().find(|line| line.contains("--dry-run")).unwrap();
    let script = format!("boj() {{ \"$0\" \"$@\"; }}; {line}");
    let mut pasted = sandbox.command("bash", &["-c", &script, crate::sandbox::BOJ]);
    crate::sandbox::Ran::from(&mut pasted).exits(0).says("Would move in 0");

    let mut through_cargo = sandbox.command(crate::sandbox::BOJ, &["judge", "7"]);
    through_cargo.env("CARGO_PKG_NAME", "boj-cli");
    crate::sandbox::Ran::from(&mut through_cargo).exits(2).says("`cargo boj new 7`");
}

#[test]
fn a_wrong_call_moves_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("old/1001.rs", program(""));
    sandbox.boj(&["new", "--from", "missing"]).exits(2).says("cannot read missing");
    sandbox.boj(&["new", "--from", "."]).exits(2).says("is this workspace");
    sandbox.boj(&["new", "--from", "templates"]).exits(2).says("found no solution");
    sandbox.boj(&["new", "--from", "old/1001.rs"]).exits(2).says("name the problem");
    sandbox.boj(&["new", "1001", "--from", "old"]).exits(2).says("leave the problem out");
    sandbox.boj(&["new", "--from", "old", "--title", "a"]).exits(2);
    assert_eq!(problems(&sandbox), ["1000 A+B"]);
}
