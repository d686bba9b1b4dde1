//! The kit's validator and checker, which end their process and so need one of their own.

use std::fs;

use boj_judge::{Case, Comparison, Input, Judge, Protocol, Verdict};

use crate::{LIMITS, build, validator};

#[test]
fn a_validator_names_the_place_of_any_deviation() {
    let validator = validator();
    validator.validate(Input::Bytes(b"2\n-1000 0\n")).unwrap();
    for (input, message) in [
        ("2\n5 1001\n", "line 2, column 3: A is 1001, outside -1000..=1000"),
        ("2\n5  6\n", "line 2, column 2: expected one space"),
        (" 1\n5\n", "line 1, column 1: expected no space"),
        ("1\r\n5\n", "line 1, column 2: expected the end of the line"),
        ("1\n5 \n", "line 2, column 2: expected the end of the line"),
        ("1\n5", "line 2, column 2: expected the end of the line"),
        ("2\n5\n6\n", "line 2, column 2: expected A"),
        ("1\n5\n\n", "line 3, column 1: expected the end of the file"),
        ("1\n05\n", "expected A, an integer"),
        ("1\n-0\n", "expected A, an integer"),
        ("", "expected N, got the end of the file"),
    ] {
        let error = validator.validate(Input::Bytes(input.as_bytes())).unwrap_err().to_string();
        assert!(error.contains(message), "{input:?}: {error}");
    }
}

#[test]
fn a_checker_allows_bojs_spacing_and_owns_its_faults() {
    let checker = r#"
        fn main() {
            kit::check(|input, answer, output| {
                let n: usize = answer.int("N", ..);
                assert!(!input.take("panic"));
                for _ in 0..n {
                    let pair: Vec<i32> = output.ints("term", 2, 0..10);
                    output.require(pair[0] + pair[1] == 5, "the sum is not 5");
                    output.end_line();
                }
            });
        }"#;
    let echo =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    let echo = build("echo", echo, "2021");
    let folder = tempfile::tempdir().unwrap();
    let comparison = Comparison::Checker(build("checker", checker, "2024"), Protocol::Boj);
    let judge = Judge::new(LIMITS, comparison, folder.path());
    let (input, expected) = (folder.path().join("in"), Some(folder.path().join("ans")));
    let case = Case::saved("case".into(), input, expected);
    for (output, answer, verdict) in [
        ("1 4\n3 2\n", "2", Verdict::Ac),
        ("1 4 \n3 2  \n\n", "2", Verdict::Ac),
        ("1 4 3 2\n", "2", Verdict::Pe),
        ("1  4\n3 2\n", "2", Verdict::Pe),
        ("1  4\n3 3\n", "2", Verdict::Wa),
        ("1 4\n", "2", Verdict::Wa),
        ("1 4\n3 2\n0\n", "2", Verdict::Wa),
        ("1 4\n3 two\n", "2", Verdict::Wa),
        ("1 4\n3 2\n", "two", Verdict::Je),
        ("panic\n", "2", Verdict::Je),
    ] {
        fs::write(&case.input, output).unwrap();
        fs::write(case.expected.as_ref().unwrap(), answer).unwrap();
        let result = judge.case(&echo, &case).unwrap();
        assert_eq!(result.verdict, verdict, "{output:?}: {}", result.message);
    }
}
