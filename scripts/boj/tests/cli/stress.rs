use std::fs;

use crate::sandbox::{BOJ, MAIN, Ran, Sandbox, checkout, solution};

/// A+B, where A is the seed's last digit and B is the size.
const GENERATOR: &str = r#"fn main() {
    let numbers: Vec<u64> = std::env::args().skip(1).take(2).map(|a| a.parse().unwrap()).collect();
    println!("{} {}", numbers[0] % 10, numbers[1]);
}"#;

/// A single file that reads `a` and `b`, and prints `answer`.
fn program(answer: &str) -> String {
    format!(
        r#"fn main() {{
            let mut line = String::new();
            std::io::stdin().read_line(&mut line).unwrap();
            let mut numbers = line.split_whitespace().map(|word| word.parse::<i64>().unwrap());
            let (a, b) = (numbers.next().unwrap(), numbers.next().unwrap());
            println!("{{}}", {answer});
        }}"#
    )
}

#[test]
fn what_is_missing_is_named_with_the_way_to_get_it() {
    let sandbox = Sandbox::new();
    sandbox.boj(&["stress", "1000"]).exits(2).says("boj stress 1000 --init");
    sandbox.boj(&["stress", "1000", "--gen", "no.py"]).exits(2).says("no.py is not a file");
    sandbox.boj(&["stress", "1000", "--runs", "0"]).exits(2);
    sandbox.write("gen.rs", GENERATOR);
    sandbox.boj(&["stress", "1000", "--gen", "gen.rs"]).exits(2).says("--reference FILE");
    let alone = ["stress", "--source", "gen.rs", "--gen", "gen.rs", "--save"];
    sandbox.boj(&alone).exits(2).says("--save needs a problem");
}

#[test]
fn init_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("boj_1000/judge/reference.py", "mine");
    sandbox.boj(&["stress", "1000", "--init"]).exits(0).says("Kept boj_1000/judge/reference.py");
    assert!(!sandbox.has("boj_1000/judge/reference.rs"));
    sandbox.boj(&["stress", "1000"]).exits(2).says("validator.rs is not filled in yet");

    sandbox.replace("boj_1000/judge/validator.rs", "1..=100_000", "1..=7");
    sandbox.boj(&["stress", "1000", "--init"]).exits(0).says("Kept boj_1000/judge/validator.rs");
    assert!(sandbox.read("boj_1000/judge/validator.rs").contains("1..=7"));
}

#[test]
#[ignore = "slow: builds four programs"]
fn slow_from_init_to_a_saved_fixture() {
    let sandbox = Sandbox::new();
    let (generator, reference) = ("boj_1000/judge/generator.rs", "boj_1000/judge/reference.rs");
    sandbox.write(MAIN, solution(r#"println!("{}", (a + b).max(0));"#));
    sandbox.boj(&["stress", "1000", "--init", "generator", "reference"]).exits(0);
    sandbox.boj(&["judge", "1000"]).exits(0);

    sandbox.replace(generator, "line([n]) + &line(items)", "line(random.ints(2, -99..=99))");
    sandbox.replace(generator, "todo!(\"fill", "// ");
    sandbox.boj(&["judge", "1000"]).exits(0).says("reference.rs is not filled in yet");
    sandbox.replace(reference, "todo!(\"fill", r#"println!("{}", input[0] + input[1]); //"#);
    sandbox.boj(&["judge", "1000"]).exits(1).says("random_");

    sandbox.write("tests/boj_1000/stress_1.in", "mine");
    for _ in 0..2 {
        let arguments = ["stress", "1000", "--save", "--seed", "1", "--json"];
        let report = &sandbox.boj(&arguments).exits(1).json()[0];
        assert_eq!([&report["problem"], &report["verdict"]], ["1000", "WA"]);
        assert_eq!([&report["expected"], &report["output"]], ["-1\n", "0\n"]);
        assert_eq!(report["input"], sandbox.read("tests/boj_1000/stress_2.in"));
        assert_eq!(sandbox.read("tests/boj_1000/stress_2.out"), "-1\n");
    }
    assert_eq!(sandbox.read("tests/boj_1000/stress_1.in"), "mine");
    assert!(!sandbox.has("tests/boj_1000/stress_3.in"));
}

#[test]
#[ignore = "slow: builds three programs"]
fn slow_three_files_need_no_workspace() {
    let sandbox = Sandbox::empty();
    let wrong = "it's $내 풀이.rs";
    sandbox.write("gen.rs", GENERATOR);
    sandbox.write("brute.rs", program("a + b"));
    sandbox.write(wrong, program("{ assert!(a != 7); a as f64 + b as f64 + 1e-9 }"));
    let stress = |source: &str, reference: &str, more: &[&str]| {
        let files = ["stress", "--gen", "gen.rs", "--source", source, "--reference", reference];
        sandbox.boj(&[&files, more].concat())
    };

    let passed =
        &stress("brute.rs", "brute.rs", &["1000", "--runs", "9", "--json"]).exits(0).json()[0];
    assert_eq!([&passed["problem"], &passed["verdict"]], ["1000", "AC"]);
    assert!(passed["runs"] == 9 && passed["seed"].is_u64() && passed["input"].is_null());
    stress("brute.rs", wrong, &["--tolerance", "1e-6"])
        .exits(2)
        .says("the reference it's")
        .says("seed");

    let found = stress(wrong, "brute.rs", &["--tolerance", "1e-6", "--seed", "5"]).exits(1);
    let found = found.says("Runtime error").says("    7 1\n").says("    8\n");
    if cfg!(unix) {
        let repeat = found.stdout.split_once("repeat: boj ").unwrap().1.trim_end();
        let again =
            Ran::from(&mut sandbox.command("sh", &["-c", &format!("\"$0\" {repeat}"), BOJ]));
        let again = again.exits(1).says("    7 1\n");
        assert!(again.stdout.lines().rev().take(2).eq(found.stdout.lines().rev().take(2)));
    }
}

#[test]
#[ignore = "slow: builds three programs"]
fn slow_an_interactor_judges_with_no_reference() {
    let sandbox = Sandbox::empty();
    let interactor = r#"fn main() {
        let input = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
        print!("{input}");
        let sum: i64 = input.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum();
        let reply = std::io::stdin().lines().next().unwrap().unwrap();
        std::process::exit(i32::from(reply != sum.to_string()));
    }"#;
    sandbox.write("talk.rs", interactor);
    sandbox.write("gen.rs", GENERATOR);
    sandbox.write("a.rs", program("a.min(5) + b"));
    let arguments = "stress --source a.rs --gen gen.rs --interactor talk.rs --seed 1 --json";
    let report = &sandbox.boj(&Vec::from_iter(arguments.split(' '))).exits(1).json()[0];
    assert_eq!([&report["verdict"], &report["input"]], ["WA", "6 1\n"]);
    assert!(report["expected"].is_null());
}

#[test]
#[ignore = "slow: builds every wrong solution of three problems"]
fn slow_ordinary_mistakes_end_on_four_small_items() {
    for problem in ["1182", "14888", "15663"] {
        for wrong in fs::read_dir(checkout().join(format!("boj_{problem}/judge/wrong"))).unwrap() {
            let wrong = wrong.unwrap().path();
            let mut command = std::process::Command::new(BOJ);
            command.args(["stress", problem, "--json", "--seed", "1", "--source"]).arg(&wrong);
            let report = &Ran::from(command.current_dir(checkout())).exits(1).json()[0];
            let input = report["input"].as_str().unwrap().split_whitespace();
            let numbers: Vec<i64> = input.map(|word| word.parse().unwrap()).collect();
            let is_small = numbers[0] <= 4 && numbers.iter().all(|number| number.abs() <= 20);
            assert!(is_small, "{}: {report}", wrong.display());
        }
    }
}
