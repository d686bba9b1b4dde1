//! A small archive in testcase.ac's format. Its problem 7 is: print the sum of N and N numbers.

use crate::sandbox::{BOJ, Ran, Sandbox};

const FOLDER: &str = "보관 함/testcase/boj/7";
const ARCHIVE: [&str; 2] = ["--archive", "보관 함"];

/// Refuses a second argument, as a generator on testlib would take it for part of its seed.
const GENERATOR: &str = r#"fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    assert_eq!(arguments.len(), 2);
    let seed: u64 = arguments[1].parse().unwrap();
    println!("4\n{} {} {} 9", seed % 7, seed % 5, seed % 11);
}"#;

const NINE: &str = r#"fn main() { println!("1\n9") }"#;

const VALIDATOR: &str = "#include \"testlib.h\"
static_assert(__cplusplus > 202002L);
int main() {
    long n = next(), item;
    for (long i = 0; i < n; i++) if (next() < 0) return 3;
    return n < 1 || scanf(\"%ld\", &item) == 1 ? 3 : 0;
}";

const HEADER: &str = "#include <cstdio>
inline long next(FILE *file = stdin) { long n; return fscanf(file, \"%ld\", &n) == 1 ? n : -1; }";

/// A program that has the numbers as `a` and their `sum`.
fn program(statement: &str) -> String {
    format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let a: Vec<i64> = text.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();
            let sum: i64 = a.iter().sum();
            {statement}
        }}"
    )
}

fn right() -> String {
    program(r#"println!("{sum}");"#)
}

/// Right on the sample alone.
fn wrong() -> String {
    program(r#"println!("{}", sum + i64::from(a.contains(&9)));"#)
}

fn with_archive(sandbox: Sandbox, files: &[(&str, &str)]) -> Sandbox {
    let metadata = "title: \"합: 구하기\"\ntimeLimitMs: 1500\nmemoryLimitMb: 64\n";
    let usual = [("metadata.yaml", metadata), ("sample_1.in", "2\n1 2\n"), ("sample_1.out", "3\n")];
    for (name, text) in usual.iter().chain(files) {
        sandbox.write(&format!("{FOLDER}/{name}"), text);
    }
    sandbox.write("보관 함/third_party/testlib/testlib.h", HEADER);
    sandbox
}

fn on_file(sandbox: &Sandbox, command: &str, source: &str, more: &[&str]) -> Ran {
    sandbox.write("a.rs", source);
    sandbox.boj(&[&[command, "7", "--source", "a.rs"], &ARCHIVE[..], more].concat())
}

#[test]
fn an_answer_file_allows_any_spacing() {
    let sandbox = with_archive(Sandbox::empty(), &[("sample_1.out", "1\n2\n")]);
    for (output, status) in [("1 2", 0), ("12", 1)] {
        on_file(&sandbox, "judge", &format!("fn main() {{ println!({output:?}) }}"), &[])
            .exits(status);
    }
}

#[test]
fn new_takes_the_title_the_limits_and_the_samples() {
    let sandbox = with_archive(Sandbox::new(), &[("additional_1.in", "1\n1\n")]);
    sandbox.boj(&["new", "7", "--archive", "."]).exits(2).says("no folder testcase/boj");
    sandbox.set("Cargo.toml", "archive = \"보관 함\"");
    sandbox.boj(&["new", "7", "--memory-limit", "32"]).exits(0).says("1 sample");
    let settings = "title = \"합: 구하기\"\ntime-limit = 1.5\nmemory-limit = 32\n";
    assert!(sandbox.read("boj_7/Cargo.toml").contains(settings));
    assert_eq!(sandbox.read("tests/boj_7/sample_1.out"), "3\n");
    assert!(!sandbox.has("tests/boj_7/sample_2.in"));
    sandbox.boj(&["new", "8"]).exits(0).says("the archive does not have 8");

    sandbox.write(&format!("{FOLDER}/metadata.yaml"), "title: a\ntimeLimitMs: soon\n");
    sandbox.boj(&["judge", "7"]).exits(2).says("7/metadata.yaml").says("line 2");
}

#[test]
fn every_kind_of_input_is_judged_outside_a_workspace() {
    let reference = program(r#"print!("  {sum}\n\n");"#);
    let large = r#"fn main() { println!("9000\n{}", "1 ".repeat(9000)) }"#;
    let sandbox = with_archive(
        Sandbox::empty(),
        &[
            ("correct_a.kt", "not installed"),
            ("correct_b.rs", &reference),
            ("generator_a.rs", GENERATOR),
            ("singlegen_large.rs", large),
            ("testcase_1.txt", "1\r\n5"),
        ],
    );
    let report = &on_file(&sandbox, "judge", &right(), &["--json"]).exits(0).json()[0];
    let names = Vec::from_iter(report["cases"].as_array().unwrap().iter().map(|it| &it["name"]));
    assert_eq!(names[..2], ["archive/sample_1", "archive/generator_a_1"]);
    assert_eq!(names[13..16], ["archive/singlegen_large", "archive/testcase_1", "archive/hunt_1"]);
    assert_eq!([&report["basis"]["samples"], &report["basis"]["archive"]], [1, names.len() - 1]);

    on_file(&sandbox, "judge", &right(), &[]).says("/ 1500 ms");
    assert_eq!(report["basis"]["largest_input_bytes"], 18_006);
    on_file(&sandbox, "judge", &wrong(), &[]).exits(1).says("on archive/generator_a_1");
    sandbox
        .boj(&["judge", "8", "--source", "a.rs", ARCHIVE[0], ARCHIVE[1]])
        .exits(2)
        .says("not have 8");
}

#[test]
#[ignore = "slow: builds six programs"]
fn slow_a_failing_program_is_named_and_stops_no_bundle() {
    let crashes = program("assert!(a.len() < 4); println!(\"{sum}\");");
    let files = [
        ("correct_a.rs", "fn main() { no }"),
        ("correct_b.rs", &crashes),
        ("generator_a.rs", GENERATOR),
        ("generator_b.rs", "fn main() { panic!() }"),
    ];
    let sandbox = with_archive(Sandbox::empty(), &files);
    for _ in 0..2 {
        (on_file(&sandbox, "bundle", &wrong(), &[]).exits(0))
            .says("correct_a.rs does not compile")
            .says("correct_b.rs failed")
            .says("generator_b.rs failed")
            .says("Based on the samples only; ")
            .says("ran unchecked");
    }
    on_file(&sandbox, "stress", &wrong(), &["--runs", "9"])
        .exits(2)
        .says("No output could be checked");
}

#[test]
#[ignore = "slow: builds five programs"]
fn slow_references_decide_by_majority_and_a_tie_checks_nothing() {
    let files = [("correct_a.rs", &*wrong()), ("correct_b.rs", &right()), ("singlegen.rs", NINE)];
    let sandbox = with_archive(Sandbox::empty(), &files);
    for solution in [right(), wrong()] {
        let tied = on_file(&sandbox, "judge", &solution, &["--json"]).exits(0);
        assert_eq!(tied.says("correct_b.rs disagree").json()[0]["cases"][1]["checked"], false);
    }
    sandbox.write(&format!("{FOLDER}/correct_c.rs"), right() + "// Another author.");
    let cleared = on_file(&sandbox, "judge", &right(), &["--json"]).exits(0);
    assert_eq!(cleared.json()[0]["cases"][1]["checked"], true);
    on_file(&sandbox, "stress", &right(), &["--runs", "30"]).exits(0).says("disagree");
    on_file(&sandbox, "judge", &wrong(), &[]).exits(1).says("expected 9, got 10");
}

#[test]
#[ignore = "slow: needs g++, and builds seven programs"]
fn slow_a_reference_with_undefined_behaviour_has_no_say() {
    let large = r#"fn main() { println!("2\n2000000000 2000000000") }"#;
    let overflows = "#include <cstdio>
        int main() { int n, x, sum = 0; scanf(\"%d\", &n);
            while (n-- && scanf(\"%d\", &x)) sum += x;
            printf(\"%d\", sum); }";
    let files = [("correct_a.cpp", overflows), ("singlegen.rs", large)];
    let sandbox = with_archive(Sandbox::empty(), &files);
    (on_file(&sandbox, "judge", &right(), &[]).exits(0))
        .says("correct_a.cpp has undefined behaviour")
        .says("only samples were checked");
    sandbox.write(&format!("{FOLDER}/correct_b.rs"), right());
    let narrow = program(r#"println!("{}", sum as i32);"#);
    on_file(&sandbox, "judge", &narrow, &[]).exits(1).says("expected 4000000000");
}

#[test]
fn stress_believes_an_answer_file_as_judge_does() {
    let sandbox = with_archive(Sandbox::empty(), &[("more.in", "1\n9\n"), ("more.out", "9\n")]);
    on_file(&sandbox, "stress", &wrong(), &[]).exits(1).says("expected 9, got 10");
}

#[test]
fn with_no_answer_at_all_rubbish_is_not_verified() {
    let sandbox = with_archive(Sandbox::empty(), &[("testcase_1.txt", "1\n5\n")]);
    for file in ["sample_1.in", "sample_1.out"] {
        std::fs::remove_file(sandbox.root.join(FOLDER).join(file)).unwrap();
    }
    let rubbish = r#"fn main() { println!("hello") }"#;
    assert_eq!(
        on_file(&sandbox, "judge", rubbish, &["--json"]).exits(2).json()[0]["verdict"],
        "NV"
    );
    on_file(&sandbox, "judge", rubbish, &[]).says("NV Not verified").says("reference.cpp");
    on_file(&sandbox, "stress", rubbish, &[]).exits(2).says("NV Not verified");
    on_file(&sandbox, "bundle", rubbish, &[]).exits(0).says("Wrote").omits("Verified with");
}

#[test]
#[ignore = "slow: needs g++, and builds five programs"]
fn slow_a_finding_shrinks_and_stands_without_the_archive() {
    let reference = program(r#"println!(" {sum}");"#);
    let files =
        [("correct.rs", &*reference), ("generator.rs", GENERATOR), ("validator.cpp", VALIDATOR)];
    let sandbox = with_archive(Sandbox::new(), &files);
    sandbox.set("Cargo.toml", "archive = \"보관 함\"");
    sandbox.boj(&["new", "7"]).exits(0);
    sandbox.write("boj_7/src/main.rs", wrong());
    sandbox.boj(&["stress", "7", "--save"]).exits(1).says("saved as tests/boj_7/stress_1.in");
    assert_eq!(sandbox.read("tests/boj_7/stress_1.in"), "1\n9\n");

    std::fs::remove_dir_all(sandbox.root.join("보관 함")).unwrap();
    let test =
        || Ran::from(sandbox.command(BOJ, &["test"]).current_dir(sandbox.root.join("boj_7")));
    test().exits(1).says("expected 9, got 10");
    sandbox.write("boj_7/src/main.rs", right());
    test().exits(0).says("2 passed");
}

#[test]
#[ignore = "slow: needs g++, and builds six programs"]
fn slow_an_invalid_input_is_never_held_against_the_solution() {
    let invalid = r#"fn main() { println!("1\n9 -9") }"#;
    let files =
        [("correct.rs", &*right()), ("generator.rs", invalid), ("validator.cpp", VALIDATOR)];
    let sandbox = with_archive(Sandbox::empty(), &files);
    on_file(&sandbox, "judge", &wrong(), &[])
        .exits(0)
        .says("does not accept")
        .says("generator.rs (seed 1)");
    on_file(&sandbox, "stress", &wrong(), &["--runs", "30"]).exits(0).says("does not accept");
}

#[test]
#[ignore = "slow: needs g++, and builds seven programs"]
fn slow_the_checker_is_called_as_testlib_and_its_faults_are_its_own() {
    // Any number that is at least the answer is right.
    let checker = "#include \"testlib.h\"
        int main(int, char **v) { return next(fopen(v[2], \"r\")) < next(fopen(v[3], \"r\")); }";
    let files = [("correct.rs", &*right()), ("generator.rs", GENERATOR), ("checker.cpp", checker)];
    let sandbox = with_archive(Sandbox::new(), &files);
    sandbox.set("Cargo.toml", "protocol = \"kattis\"");
    on_file(&sandbox, "judge", &wrong(), &[]).exits(0).says("from the archive").omits("unchecked");
    on_file(&sandbox, "judge", &program("println!(\"{}\", sum - 1);"), &[]).exits(1);
    on_file(&sandbox, "judge", &wrong(), &["--tolerance", "0"]).exits(1);

    sandbox.boj(&["new", "7", ARCHIVE[0], ARCHIVE[1]]).exits(0);
    std::fs::remove_dir_all(sandbox.root.join("boj_7/judge")).unwrap();
    on_file(&sandbox, "stress", &program("println!(\"0\");"), &["--save"])
        .exits(1)
        .says("was copied");
    sandbox.write("a.rs", wrong());
    sandbox.boj(&["judge", "7", "--source", "a.rs"]).exits(0).says("stress_1");
    // The copy is trusted no further than its original.
    sandbox.replace("boj_7/judge/checker.cpp", "{ return next(", "{ return 3; return next(");
    on_file(&sandbox, "judge", &right(), &[]).exits(0).says("judge/checker.cpp");
    std::fs::remove_dir_all(sandbox.root.join("boj_7")).unwrap();

    for broken in ["int main() { return 3; }", "no"] {
        sandbox.write(&format!("{FOLDER}/checker.cpp"), broken);
        on_file(&sandbox, "judge", &right(), &[])
            .exits(0)
            .says("from the archive")
            .omits("unchecked")
            .says("checker.cpp");
        on_file(&sandbox, "judge", &wrong(), &[])
            .exits(0)
            .says("Based on the samples only; ")
            .says("checker.cpp");
    }
}

#[test]
#[ignore = "slow: builds five programs"]
fn slow_the_users_own_programs_come_first() {
    let files = [("correct.rs", &*wrong()), ("generator.rs", "fn main() { panic!() }")];
    let sandbox = with_archive(Sandbox::new(), &files);
    sandbox.boj(&["new", "7", ARCHIVE[0], ARCHIVE[1]]).exits(0);
    let seeded = r#"fn main() { println!("2\n9 {}", std::env::args().nth(1).unwrap()) }"#;
    sandbox.write("boj_7/judge/generator.rs", seeded);
    on_file(&sandbox, "judge", &right(), &[]).exits(1).says("on generated/random_1");
    sandbox.write("boj_7/judge/reference.rs", right());
    assert_eq!(on_file(&sandbox, "judge", &right(), &[]).exits(0).stderr, "");
}
