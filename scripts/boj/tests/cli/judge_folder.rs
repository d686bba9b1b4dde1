//! Help with writing the programs of a `judge/` folder.

use crate::sandbox::{BOJ, MAIN, Ran, Sandbox, checkout, solution};

#[test]
fn init_writes_the_programs_that_are_named() {
    let sandbox = Sandbox::new();
    sandbox.boj(&["stress", "1000", "--init", "checker"]).exits(0).says("judge/checker.rs");
    sandbox.boj(&["stress", "--init", "interactor", "validator", "1000"]).exits(0);
    assert!(
        sandbox.has("boj_1000/judge/interactor.rs") && sandbox.has("boj_1000/judge/validator.rs")
    );
    assert!(!sandbox.has("boj_1000/judge/generator.rs"));
    sandbox.boj(&["stress", "--init", "1000"]).exits(0).says("judge/reference.rs");
    sandbox.boj(&["stress", "1000", "--init", "chekcer"]).exits(2).says("did you mean `checker`");
    // None of them counts until it is filled in.
    sandbox.boj(&["judge", "1000"]).exits(0);
    sandbox.boj(&["kit"]).exits(0).says("kit::check(").says("`permutation(n)`");
}

#[test]
#[ignore = "slow: builds six programs"]
fn slow_the_programs_that_init_writes_work_once_filled_in() {
    let sandbox = Sandbox::new();
    let fill = |name: &str| {
        sandbox.boj(&["stress", "1000", "--init", name]).exits(0);
        sandbox.replace(&format!("boj_1000/judge/{name}.rs"), "todo!(\"fill", "// ");
    };
    let judge = |case: &str| sandbox.boj(&["judge", "1000", "--case", case]);
    sandbox.write("tests/boj_1000/any.in", "2 5\n");
    sandbox.write("tests/boj_1000/any.out", "5 2\n");
    sandbox.write(MAIN, solution("println!(\"{a} {b}\");"));
    judge("any").exits(1).says("boj stress 1000 --init checker");
    fill("checker");
    judge("any").exits(0);
    sandbox.write("tests/boj_1000/any.out", "5 3\n");
    judge("any").exits(1).says("not the right items");

    fill("generator");
    fill("validator");
    sandbox.boj(&["stress", "1000", "--preview"]).exits(0).says("hidden case random");

    std::fs::remove_file(sandbox.root.join("boj_1000/judge/checker.rs")).unwrap();
    fill("interactor");
    sandbox.write(MAIN, "fn main() { println!(\"1\\n2\"); std::io::stdin().lines().nth(1); }");
    sandbox.write("tests/boj_1000/any.in", "2\n");
    judge("any").exits(0);
    sandbox.write("tests/boj_1000/any.in", "3\n");
    judge("any").exits(1).says("did not find the secret");
}

#[test]
fn a_preview_needs_only_a_generator() {
    let sandbox = Sandbox::empty();
    sandbox
        .write("gen.rs", r#"fn main() { println!("seed {}", std::env::args().nth(1).unwrap()) }"#);
    let preview = ["stress", "--gen", "gen.rs", "--preview", "--seed", "5"];
    let inputs = || {
        let shown = sandbox.boj(&preview).exits(0).says("run 1,").stdout;
        Vec::from_iter(shown.lines().filter(|line| line.starts_with("    seed ")).map(String::from))
    };
    assert_eq!(inputs().len(), 4);
    assert_eq!(inputs(), inputs());
    sandbox.write("no.rs", r#"fn main() { eprintln!("too long"); std::process::exit(1) }"#);
    sandbox.boj(&[&preview[..], &["--validator", "no.rs"]].concat()).exits(2).says("too long");
}

#[test]
#[ignore = "slow: builds five programs, and shrinks for seconds"]
fn slow_a_sudoku_shrinks_to_few_blanks() {
    let sandbox = Sandbox::empty();
    let mut stress = sandbox.command(BOJ, &["stress", "--seed", "1", "--json"]);
    for (option, name) in [
        ("--source", "wrong/missing_undo"),
        ("--gen", "generator"),
        ("--reference", "reference"),
        ("--validator", "validator"),
        ("--checker", "checker"),
    ] {
        stress.arg(option).arg(checkout().join(format!("boj_2580/judge/{name}.rs")));
    }
    let found = Ran::from(&mut stress).exits(1).json().remove(0);
    let input = found["input"].as_str().unwrap();
    assert!((1..=8).contains(&input.matches('0').count()), "{input}");
}
