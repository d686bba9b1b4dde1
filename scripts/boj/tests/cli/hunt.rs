//! What a verdict adds to the fixtures, and when that counts. The problem is: print the sum of N and
//! N numbers.

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox};

const VALIDATOR: &str = r#"fn main() {
    kit::validate(|input| {
        let n = input.int("N", 1..=5000);
        input.end_line();
        input.ints("a number", n, 0..=1_000_000);
        input.end_line();
    });
}"#;

/// A program that has the numbers as `a`, does `first`, and prints their sum.
fn program(first: &str) -> String {
    format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let a: Vec<i64> = text.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();
            {first}
            println!(\"{{}}\", a.iter().sum::<i64>());
        }}"
    )
}

fn problem(judge_folder: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.boj(&["new", "7"]).exits(0);
    sandbox.write("tests/boj_7/sample_1.in", "2\n1 2\n");
    sandbox.write("tests/boj_7/sample_1.out", "3\n");
    judge_folder
        .iter()
        .for_each(|(name, text)| sandbox.write(&format!("boj_7/judge/{name}"), text));
    sandbox
}

fn run(sandbox: &Sandbox, first: &str, arguments: &[&str]) -> Ran {
    sandbox.write("boj_7/src/main.rs", program(first));
    sandbox.boj(&[arguments, &["7"]].concat())
}

fn origins(report: &Value) -> Vec<&str> {
    let cases = report["cases"].as_array().unwrap().iter();
    let mut origins = Vec::from_iter(cases.map(|case| case["origin"].as_str().unwrap()));
    origins.dedup();
    origins
}

#[test]
fn a_validator_and_a_reference_make_a_verdict_with_bounds() {
    let sandbox = problem(&[("validator.rs", VALIDATOR), ("reference.rs", &program(""))]);
    let report = &run(&sandbox, "", &["judge", "--json"]).exits(0).json()[0];
    assert_eq!(origins(report), ["sample", "limits"]);
    assert_eq!(report["bounds"], json!([{"name": "N", "limit": 5000, "reached": 5000}]));
    let passed = run(&sandbox, "", &["judge"]).says("N reached 5,000 of 5,000").omits("fell short");
    assert!(passed.stdout.lines().count() <= 12);
    run(&sandbox, "", &["judge", "--fixtures-only"]).says("only samples were checked");

    // The user's own case is as large as any, so only the small inputs are still drawn.
    sandbox.write("tests/boj_7/full.in", format!("5000\n{}0\n", "0 ".repeat(4999)));
    sandbox.write("tests/boj_7/full.out", "0\n");
    run(&sandbox, "", &["judge"]).exits(0).says("small, random").omits("at the limits");
}

#[test]
#[ignore = "slow: builds five programs"]
fn slow_a_failure_of_the_hunt_is_shrunk_and_says_where_it_came_from() {
    let sandbox = problem(&[("validator.rs", VALIDATOR), ("reference.rs", &program(""))]);
    let wrong = "if a.len() > 2 && a[2] > 500 { return println!(\"-1\"); }";
    (run(&sandbox, wrong, &["bundle"]).exits(1))
        .says("was shrunk from")
        .says("made from the validator")
        .says("boj bundle 7 --no-verify");
}

#[test]
#[ignore = "slow: builds seven programs"]
fn slow_an_input_that_no_reference_passes_is_only_a_warning() {
    let refuses = "assert!(a.len() < 4000);";
    let sandbox = problem(&[("validator.rs", VALIDATOR), ("reference.rs", &program(refuses))]);
    (run(&sandbox, refuses, &["judge"]).exits(0))
        .says("Warning: RE on limits/")
        .says("N fell short; see the warning");

    std::fs::remove_file(sandbox.root.join("boj_7/judge/reference.rs")).unwrap();
    run(&sandbox, refuses, &["judge"]).exits(1).says("RE Runtime error  on limits/");
    sandbox.write("boj_7/judge/validator.rs", VALIDATOR.replace("5000);", "5000); // CHECK"));
    run(&sandbox, refuses, &["judge"]).exits(0).says("the validator guesses a bound");
}

#[test]
#[ignore = "slow: builds eight programs"]
fn slow_with_no_reference_a_wrap_counts_unless_a_sample_wraps_too() {
    let sandbox = problem(&[("validator.rs", VALIDATOR)]);
    run(&sandbox, "", &["judge"]).exits(0).says("only samples were checked");
    let narrow = "std::hint::black_box(a.iter().fold(0, |sum: i32, &it| sum + it as i32));";
    run(&sandbox, narrow, &["judge"]).exits(1).says("arithmetic overflows");
    run(&sandbox, narrow, &["stress", "--runs", "1"]).exits(1);
    for _ in 0..2 {
        run(&sandbox, narrow, &["bundle"]).exits(1).says("on found/");
    }
    run(&sandbox, &narrow.replace("(0,", "(i32::MAX,"), &["judge"]).exits(0);
}

#[test]
fn what_stress_found_is_run_first_until_it_passes() {
    let sandbox = problem(&[]);
    sandbox.write("gen.rs", r#"fn main() { println!("1\n9") }"#);
    sandbox.write("right.rs", program(""));
    let wrong = "assert!(a[0] != 9);";
    run(&sandbox, wrong, &["stress", "--gen", "gen.rs", "--reference", "right.rs"]).exits(1);
    run(&sandbox, wrong, &["bundle"]).exits(1).says("on found/stress_").omits("Verified");
    let mended = || run(&sandbox, "", &["judge", "--json"]).exits(0).json().remove(0);
    assert_eq!(origins(&mended()), ["found", "sample"]);
    assert_eq!(origins(&mended()), ["sample"]);
}

#[test]
fn a_finding_keeps_the_tolerance_that_a_flag_gave() {
    let sandbox = problem(&[]);
    sandbox.write("gen.rs", r#"fn main() { println!("1\n9") }"#);
    sandbox.write("right.rs", r#"fn main() { println!("9.0") }"#);
    let wrong = r#"if a[0] == 9 { print!("1") }"#;
    let stress = ["stress", "--gen", "gen.rs", "--reference", "right.rs", "--tolerance", "1e-6"];
    run(&sandbox, wrong, &stress).exits(1);
    run(&sandbox, &wrong.replace('1', "2"), &["judge"]).exits(1).says("on found/stress_");
    let mended = run(&sandbox, "", &["judge", "--json"]).exits(0).json().remove(0);
    assert_eq!(origins(&mended), ["found", "sample"]);
    assert_eq!(mended["cases"][0]["checked"], true);
}

/// It needs no answer, and takes the sum alone.
const CHECKER: &str = r#"fn main() {
    kit::check(|input, _, output| {
        let n = input.int("N", 1..=5000);
        let sum: i64 = input.ints("a number", n, 0..=1_000_000).iter().sum();
        output.int("the sum", sum..=sum);
    });
}"#;

#[test]
#[ignore = "slow: builds five programs"]
fn slow_a_finding_keeps_the_checker_that_a_flag_gave() {
    let sandbox = problem(&[]);
    sandbox.write("gen.rs", r#"fn main() { println!("1\n9") }"#);
    sandbox.write("checker.rs", CHECKER);
    let wrong = r#"if a[0] == 9 { print!("1") }"#;
    run(&sandbox, wrong, &["stress", "--gen", "gen.rs", "--checker", "checker.rs"]).exits(1);
    run(&sandbox, wrong, &["judge"]).exits(1).says("on found/stress_");
    run(&sandbox, "", &["judge"]).exits(0).omits("unchecked");
}

#[test]
#[ignore = "slow: builds five programs"]
fn slow_a_checker_alone_cannot_make_a_drawn_finding_count() {
    let sandbox = problem(&[("validator.rs", VALIDATOR), ("checker.rs", CHECKER)]);
    run(&sandbox, "assert!(a == [1, 2]);", &["stress", "--seed", "1"]).exits(1);
    let crash =
        run(&sandbox, "assert!(a == [1, 2]);", &["judge", "--json"]).exits(1).json().remove(0);
    let name = crash["cases"][0]["name"].as_str().unwrap();
    let wrong = r#"if a != [1, 2] { print!("-1") }"#;
    run(&sandbox, wrong, &["judge", "--case", name])
        .exits(2)
        .says("Warning: WA on found/")
        .omits("no cases");
}

#[test]
#[ignore = "slow: builds four programs"]
fn slow_a_generator_is_hunted_with_and_named_if_it_repeats_itself() {
    let seeded = r#"fn main() { println!("1\n{}", std::env::args().nth(1).unwrap()) }"#;
    let sandbox = problem(&[("generator.rs", seeded), ("reference.rs", &program(""))]);
    // Its fixed cases have the seeds up to 12.
    let wrong = "assert!(a[0] < 13 || a[0] % 16 != 5);";
    run(&sandbox, wrong, &["judge"]).exits(1).says("on generated/hunt_").omits("distinct");
    sandbox.write("boj_7/judge/generator.rs", seeded.replace("nth(1)", "nth(2)"));
    run(&sandbox, wrong, &["judge"]).exits(0).says("generator.rs gave only 8 distinct inputs");
}

#[test]
fn a_solution_near_its_memory_limit_is_told_so() {
    let (sandbox, fills) = (problem(&[]), "std::hint::black_box(vec![1u8; 70 << 20]);");
    run(&sandbox, fills, &["judge", "--memory-limit", "128"]).exits(0).says("It is close: 7");
    run(&sandbox, fills, &["judge", "--memory-limit", "256"]).exits(0).omits("It is close");
}
