//! Problems of contests and of other judges.

use serde_json::{Value, json};

use crate::released::released_workspace;
use crate::sandbox::Sandbox;

/// Its output is right only where spacing is free.
const SPACED: &str = "fn main() { println!(\"1  2\"); }\n";

fn task(url: &str, name: &str) -> Value {
    json!({
        "name": name, "group": "Judge - Round 1", "url": url, "timeLimit": 1000, "memoryLimit": 256,
        "tests": [{"input": name, "output": "1 2\n"}], "input": {"type": "stdin"},
        "batch": {"id": "a", "size": 2}
    })
}

fn import(sandbox: &Sandbox, tasks: &[Value]) -> Vec<String> {
    sandbox.boj_with_input(&["import"], json!(tasks).to_string()).exits(0);
    let rows = sandbox.boj(&["list", "--json"]).json();
    let names = rows.iter().map(|row| row["problem"].as_str().unwrap().to_owned());
    names.filter(|name| name.starts_with(char::is_alphabetic)).collect()
}

#[test]
fn each_site_has_its_own_rules_in_a_released_workspace() {
    let sandbox = released_workspace();
    let manifest = sandbox.read("Cargo.toml");
    sandbox.write("boj_my_utils/Cargo.toml", "[package]\nname = \"boj_my_utils\"\n");
    let [contest, round, atcoder] = [
        "https://www.acmicpc.net/contest/problem/1234/1",
        "https://codeforces.com/contest/4/problems",
        "https://atcoder.jp/contests/abc096/tasks/abc096_a",
    ];
    let tasks = [task(contest, "A"), task(round, "A. a"), task(round, "B. b"), task(atcoder, "A")];
    let names = import(&sandbox, &tasks);
    assert_eq!(names, ["atcoder_abc096-a", "codeforces_4a", "codeforces_4b", "contest_1234-1"]);
    assert_eq!(sandbox.read("Cargo.toml"), manifest);
    names.iter().for_each(|name| sandbox.write(&format!("boj_{name}/src/main.rs"), SPACED));

    (sandbox.boj(&["bundle", atcoder]).exits(0))
        .says("Rust 2024 at https://atcoder.jp/contests/abc096/submit?taskScreenName=abc096_a");
    sandbox.write("loose.rs", format!("{SPACED}const _: u8 = {{ let gen = 0; gen }};"));
    sandbox.boj(&["judge", atcoder, "--source", "loose.rs"]).exits(1).says("reserved keyword");
    sandbox.boj(&["new", "codeforces_4b_mine", "--from", "loose.rs"]).exits(0);
    sandbox.boj(&["bundle", "codeforces_4b_mine"]).exits(0).says("/contest/4/submit/B");
    (sandbox.boj(&["bundle", contest, "--no-verify"]).exits(0))
        .says("https://www.acmicpc.net/contest/submit/1234/1");

    let large = format!("fn main() {{ println!(\"{}\"); }}", "x".repeat(70_000));
    sandbox.write("large.rs", large);
    let bundle =
        |problem: &str| sandbox.boj(&["bundle", problem, "--source=large.rs", "--no-verify"]);
    bundle("https://codeforces.com/problemset/problem/4/A").exits(1).says("64 KB");
    bundle(contest).exits(0);
}

#[test]
fn problems_without_an_address_of_their_own_stay_apart() {
    let sandbox = Sandbox::new();
    let duel = "https://judge.example/duel/12";
    let tasks = [task(duel, "First"), task(duel, "Second"), task("", "A: x"), task("", "B: y")];
    let names = import(&sandbox, &tasks);
    assert_eq!((names.len(), import(&sandbox, &tasks)), (4, names));
    sandbox.boj(&["bundle", duel, "--no-verify"]).exits(0).says("First").says(duel);
}

#[test]
fn new_takes_an_address_and_an_archive_has_only_ordinary_problems() {
    let sandbox = Sandbox::new();
    for number in ["1", "1234"] {
        sandbox.write(&format!("archive/testcase/boj/{number}/metadata.yaml"), "title: wrong\n");
    }
    let url = "acmicpc.net/contest/problem/1234/1";
    sandbox.boj(&["new", url, "--archive", "archive"]).exits(0);
    assert!(!sandbox.read("boj_contest_1234-1/Cargo.toml").contains("wrong"));
    assert!(sandbox.read("boj_contest_1234-1/src/main.rs").contains(&format!("<https://{url}>")));
    sandbox.boj(&["new", "codeforces_4a"]).exits(2).says("URL");

    sandbox.write("boj_contest_1234-1/src/main.rs", SPACED);
    import(&sandbox, &[task(url, "A")]);
    assert_eq!(sandbox.boj(&["judge", url, "--json"]).json()[0]["verdict"], "PE");
}

const CODEFORCES: &str = "https://codeforces.com/contest/4/problem/A";
const ATCODER: &str = "https://atcoder.jp/contests/abc096/tasks/abc096_a";

/// A sandbox with a problem on each of those sites, whose answer is `1 2`.
fn with_sites() -> Sandbox {
    let sandbox = Sandbox::new();
    import(&sandbox, &[task(CODEFORCES, "A"), task(ATCODER, "A")]);
    sandbox
}

fn add_settings(sandbox: &Sandbox, settings: &str) {
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + settings);
}

#[test]
fn a_solution_is_built_with_its_sites_conditions() {
    let sandbox = with_sites();
    let on =
        |condition: &str| format!("fn main() {{ if cfg!({condition}) {{ println!(\"1 2\") }} }}");
    sandbox.write("boj_codeforces_4a/src/main.rs", on("all(ONLINE_JUDGE, not(atcoder))"));
    sandbox.boj(&["judge", CODEFORCES]).exits(0);
    sandbox.boj(&["judge", CODEFORCES, "--debug"]).exits(0);
    sandbox.write("loose.rs", on("atcoder"));
    sandbox.boj(&["judge", ATCODER, "--source", "loose.rs"]).exits(0);
    sandbox.boj(&["judge", CODEFORCES, "--source", "loose.rs"]).exits(1);
    add_settings(&sandbox, "[workspace.metadata.boj.sites.codeforces]\ncfg = ['atcoder']\n");
    sandbox.boj(&["judge", CODEFORCES, "--source", "loose.rs"]).exits(0);
}

#[test]
fn a_site_may_have_less_stack_than_memory() {
    let sandbox = with_sites();
    let deep = "fn down(n: u32) -> u8 { let pad = std::hint::black_box([0; 1000]); \
                if n == 0 { 0 } else { down(n - 1) | std::hint::black_box(&pad)[0] } }\n\
                fn main() { println!(\"1 {}\", 2 + down(20_000)); }";
    sandbox.write("deep.rs", deep);
    add_settings(&sandbox, "[workspace.metadata.boj.sites.codeforces]\nstack-limit = 8\n");
    sandbox.boj(&["judge", CODEFORCES, "--source", "deep.rs"]).exits(1).says("RE");
    sandbox.boj(&["judge", ATCODER, "--source", "deep.rs"]).exits(0);
}

#[test]
#[cfg_attr(wine, ignore = "the toolchain under Wine has no clippy")]
fn a_call_that_the_judges_std_lacks_is_not_verified() {
    let sandbox = with_sites();
    add_settings(&sandbox, "[workspace.metadata.boj.sites.codeforces]\nrust-version = '1.83'\n");
    // `isqrt` came with 1.84.
    let main = "#![allow(warnings)]\nfn main() { println!(\"1 {}\", 4_u32.isqrt()); }\n";
    sandbox.write("boj_codeforces_4a/src/main.rs", main);
    sandbox.boj(&["judge", CODEFORCES]).exits(0);
    sandbox.boj(&["bundle", CODEFORCES]).exits(1).says("Rust 1.83").says("main.rs:2");
    sandbox.boj(&["bundle", CODEFORCES, "--no-verify"]).exits(0);
    sandbox.boj(&["bundle", ATCODER, "--source", "boj_codeforces_4a/src/main.rs"]).exits(0);
}

#[test]
fn a_solution_that_needs_2024_gets_it() {
    let sandbox = with_sites();
    // Before 2024, `expr` does not match `_`.
    let main = "macro_rules! kind { ($e:expr) => { 2 }; ($t:tt) => { 0 } }\n\
                fn main() { println!(\"1 {}\", kind!(_)); }\n";
    let manifest = "boj_codeforces_4a/Cargo.toml";
    sandbox.write(manifest, sandbox.read(manifest).replace("2021", "2024"));
    sandbox.write("boj_codeforces_4a/src/main.rs", main);
    sandbox.boj(&["judge", CODEFORCES]).exits(0).says("Rust 2024");
    sandbox.boj(&["bundle", CODEFORCES, "--edition", "2021"]).exits(1).says("only in edition 2024");

    sandbox.write(
        "chain.rs",
        "fn main() { if let Some(n) = Some(2) && n > 1 { println!(\"1 {n}\") } }",
    );
    sandbox
        .boj(&["bundle", CODEFORCES, "--source=chain.rs", "--no-verify"])
        .exits(0)
        .says("as Rust 2024");

    // Only since 2024 is the guard dropped before its cell, and the reference captured.
    for (code, status) in [
        ("fn two() -> u8 { let cell = std::cell::RefCell::new(2); *cell.borrow() }", 0),
        ("fn of(n: &u8) -> impl ToString { n } fn two() -> String { of(&2).to_string() }", 0),
        ("fn two() -> u8 { let kept; { let n = 2; kept = &n; } *kept }", 1),
    ] {
        sandbox.write("a.rs", format!("{code} fn main() {{ println!(\"1 {{}}\", two()) }}"));
        let judged = sandbox.boj(&["judge", CODEFORCES, "--source=a.rs"]).exits(status);
        judged.says(if status == 0 { "Rust 2024" } else { "E0597" });
    }
}

#[test]
fn a_difference_in_letter_case_is_named_and_can_be_accepted() {
    let sandbox = with_sites();
    sandbox.write("tests/boj_codeforces_4a/sample_1.out", "YES 0.5\n");
    let judge = |output: &str| {
        sandbox.write("a.rs", format!("fn main() {{ println!({output:?}); }}"));
        sandbox.boj(&["judge", CODEFORCES, "--source", "a.rs", "--json"]).json().remove(0)
    };
    let names_it = |output: &str| judge(output).to_string().contains("only the letter case");
    assert!(names_it("Yes  0.5") && !names_it("Yes 0.50"));
    sandbox.boj(&["set", CODEFORCES, "letter-case=any"]).exits(0);
    assert_eq!([&judge("Yes  0.5")["verdict"], &judge("Yes 0.50")["verdict"]], ["AC", "WA"]);
    sandbox.boj(&["set", CODEFORCES, "tolerance=1e-6"]).exits(0);
    assert_eq!(judge("Yes 0.50")["verdict"], "AC");
}

#[test]
fn old_code_that_only_the_compiler_can_adapt_is_mended_when_its_build_fails() {
    let sandbox = with_sites();
    let manifest = "boj_codeforces_4a/Cargo.toml";
    sandbox.write(manifest, sandbox.read(manifest).replace("2021", "2018"));
    let main = "fn main() { let one: Box<ToString> = Box::new(1);\n\
                println!(\"{} {}\", one.to_string(), *[2].into_iter().next().unwrap()); }";
    sandbox.write("boj_codeforces_4a/src/main.rs", main);
    sandbox.boj(&["judge", CODEFORCES]).exits(0);
}
