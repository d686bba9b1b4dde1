use std::fs;
use std::io::BufReader;

use super::scan::first_mismatch;
use super::*;
use crate::Excerpt;

fn verdict(expected: &str, output: &str, rule: Rule, buffer: usize) -> Verdict {
    let [expected, output] =
        [expected, output].map(|it| BufReader::with_capacity(buffer, it.as_bytes()));
    let Some(mismatch) = first_mismatch(expected, output, rule).unwrap() else {
        return Verdict::Ac;
    };
    if mismatch.part == Part::Token { Verdict::Wa } else { Verdict::Pe }
}

fn ruling(expected: &[u8], output: &[u8]) -> Ruling {
    ruling_under(Rule::Boj, expected, output)
}

fn ruling_under(rule: Rule, expected: &[u8], output: &[u8]) -> Ruling {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["expected", "output"].map(|name| folder.path().join(name));
    fs::write(&paths[0], expected).unwrap();
    fs::write(&paths[1], output).unwrap();
    compare(&paths[0], &paths[1], rule, LetterCase::Exact).unwrap()
}

/// The rule as the manual words it.
fn naive(expected: &str, output: &str) -> Verdict {
    let normal = |text: &str| text.trim_end().replace(" \n", "\n");
    if normal(expected) == normal(output) {
        Verdict::Ac
    } else if expected.split_whitespace().eq(output.split_whitespace()) {
        Verdict::Pe
    } else {
        Verdict::Wa
    }
}

#[test]
fn streaming_agrees_with_the_naive_rule() {
    const PIECES: [&str; 9] = ["1", "2", "12", " ", " ", "\n", "\n", "\t", "\r"];
    let mut random = fastrand::Rng::with_seed(4);
    let mut seen = std::collections::HashSet::new();
    for _ in 0..20_000 {
        let mut pieces = Vec::from_iter((0..random.usize(..8)).map(|_| PIECES[random.usize(..9)]));
        let expected = pieces.concat();
        for _ in 0..random.usize(..3) {
            let at = random.usize(..=pieces.len());
            let removed = at..pieces.len().min(at + random.usize(..2));
            pieces.splice(removed, random.bool().then(|| PIECES[random.usize(..9)]));
        }
        let (output, buffer) = (pieces.concat(), random.usize(1..6));
        let wanted = naive(&expected, &output);
        let lenient = if wanted == Verdict::Pe { Verdict::Ac } else { wanted };
        let rules = [Rule::Boj, Rule::Tokens, Rule::Tolerance(0.0)];
        let verdicts = rules.map(|rule| verdict(&expected, &output, rule, buffer));
        assert_eq!(verdicts, [wanted, lenient, lenient], "{expected:?} {output:?}");
        seen.insert(wanted);
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
    let passes = |expected: &str, output: &str| {
        verdict(expected, output, Rule::Tolerance(1e-3), 64) == Verdict::Ac
    };
    for (expected, output) in
        [("0.1", "0.101"), ("5000", "5005"), ("0", "-0.000"), ("100", "1e2"), ("YES 1", "YES\n1.0")]
    {
        assert!(passes(expected, output), "{expected} {output}");
    }
    for output in ["nan", "-nan", "NaN", "inf", "1e999", "1.0011", "1.0x", "0x1", "", "1 1"] {
        assert!(!passes("1", output), "{output}");
    }
    assert!(!passes("nan", "1") && !passes("1e308", "-1e308") && !passes("YES", "yes"));
    let long = "7".repeat(8192);
    assert!(passes(&long, &long));
    assert!(!passes(&format!("{long}1.0"), &format!("{long}1.00")));
    assert!(!passes(&long, &format!("{} {}", &long[..4096], &long[4096..])));
}

#[test]
fn messages_name_the_line_and_both_sides() {
    let message = |expected: &[u8], output: &[u8]| ruling(expected, output).message();
    for (expected, output, words) in [
        ("92\n", &b"91\n"[..], "line 1: expected 92, got 91"),
        ("1\n23\n", b"1\n2\n", "line 2: expected 23, got 2"),
        ("1\n2\n", b"1", "line 2: expected 2, got the end of the output"),
        ("1\n", b"1\n\x1b\xff", r"line 2: expected the end of the output, got \u{1b}\xff"),
        ("1 2\n", b"1\t2\n", r#"line 1: the spacing differs: expected " ", got "\t""#),
    ] {
        assert_eq!(message(expected.as_bytes(), output), words);
    }
    assert!(message(b"\xbf\xb9\n", "예\n".as_bytes()).contains("saved as CP949"));
}

#[test]
fn context_is_bounded_and_counts_characters() {
    let text = |last: &str| format!("{}{}{last} z\nnext\n", "1\n".repeat(50_000), "한".repeat(900));
    let difference = ruling(text("가").as_bytes(), text("각").as_bytes()).difference.unwrap();
    assert_eq!((difference.line, difference.column), (50_001, 901));
    let Excerpt { before, head, tail, after, ended, .. } = difference.output;
    assert_eq!((before, after), (vec!["1".to_owned(); 2], vec!["next".to_owned()]));
    assert_eq!((head, tail.as_str(), ended), (format!("…{}", "한".repeat(200)), "각 z", false));
    assert_eq!(difference.expected.tail, "가 z");
}

#[test]
fn a_tolerance_is_exact_where_floats_skip_integers() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..2000 {
        let wanted = random.i128(1 << 52..1 << 70) * [1, -1][random.usize(..2)];
        let (digits, error) = (random.u32(14..22), random.i128(-2..=2));
        let allowed = wanted.abs() / 10_i128.pow(digits);
        let got = wanted + (allowed + error) * [1, -1][random.usize(..2)];
        let rule = Rule::Tolerance(format!("1e-{digits}").parse().unwrap());
        let output = format!("{got}{}", ["", ".0", "0e-1"][random.usize(..3)]);
        let passes = verdict(&wanted.to_string(), &output, rule, 64) == Verdict::Ac;
        assert_eq!(passes, (got - wanted).abs() <= allowed, "{wanted} {output} {rule:?}");
    }
    let exact = |expected: &str, output: &str| verdict(expected, output, Rule::Tolerance(0.0), 64);
    assert_eq!(exact("9007199254740993", "9007199254740992"), Verdict::Wa);
    assert_eq!(exact("1e30", &format!("+1{}", "0".repeat(30))), Verdict::Ac);
}

#[test]
fn a_late_difference_in_a_long_token_is_shown_and_not_called_cp949() {
    for length in [60, 4096, 100_000] {
        let token = |last: &str| format!("{}{last}\n", "x".repeat(length)).into_bytes();
        let ruling = ruling_under(Rule::Tolerance(1e-6), &token("7"), &token("8"));
        let start = "x".repeat(24);
        assert_eq!(ruling.message(), format!("line 1: expected …{start}7, got …{start}8"));
    }
}

#[test]
fn kattis_default_validator_follows_its_flags() {
    let long = "a".repeat(5000);
    for (flags, expected, right, wrong) in [
        ("", "Yes 1\n", " yES\r\n\x0b1", "yes 1.0"),
        ("", &long, &*long.to_uppercase(), &*format!("{long}a")),
        ("", "É", "É", "é"),
        ("case_sensitive", "Yes 1", "Yes\n1", "yes 1"),
        ("space_change_sensitive", "a  b\n", "A  b\n", "a  b"),
        ("space_change_sensitive", "a b\n", "a b\n", " a b\n"),
        ("float_absolute_tolerance 0.5", "100 no", "1.005e2 NO", "100.6 no"),
        ("float_relative_tolerance 0.5", "0.1", "0.14", "0.2"),
        ("float_relative_tolerance 0.5", "0", "-0.0", "1e-300"),
        ("float_tolerance 0.5", "0.1 100", "0.5 140", "0.1 nan"),
        ("float_tolerance 0.5", "inf", "INF", "1e999"),
        ("float_tolerance 9 float_tolerance 0", "1", "1.0", "2"),
    ] {
        let flags = Vec::from_iter(flags.split_whitespace().map(str::to_owned));
        let rule = Rule::Kattis(DefaultValidator::with_flags(&flags).unwrap());
        assert_eq!(verdict(expected, right, rule, 3), Verdict::Ac, "{flags:?} {right}");
        assert_ne!(verdict(expected, wrong, rule, 3), Verdict::Ac, "{flags:?} {wrong}");
    }
}
