//! What an archive's programs need: checks for undefined behaviour, trimmed files and Boost.

use std::time::Duration;

use boj_judge::{
    BuildOptions, Builder, Case, Check, Comparison, CopiedChecker, Input, Judge, Limits, Profile,
    Protocol, RustSettings, Soundness, Source, Verdict,
};

use crate::desk::{Desk, own};

crate::trials! {
    undefined_behaviour_trips_and_harmless_kinds_do_not ["g++", "linux"],
    a_compiler_without_sanitizers_traps ["gcc", "unix"],
    an_archives_checker_gets_trimmed_files [],
    a_copied_checker_keeps_its_standard_and_has_big_numbers ["g++", crate::PYTHON],
    write_calls_are_counted_for_each_run ["linux"],
    a_solution_is_linked_statically_unless_that_is_switched_off ["g++", "linux"],
}

const LIMITS: Limits = Limits { time: Duration::from_secs(5), memory_mb: 256, stack_mb: None };

fn builder(desk: &Desk, languages: &str) -> Builder {
    let languages = serde_json::from_str(languages).unwrap();
    Builder::new(&desk.target, &languages, RustSettings::default()).unwrap()
}

fn examine(builder: &Builder, path: &str, input: &str) -> Soundness {
    let (path, input) = (own(path), Input::Bytes(input.as_bytes()));
    builder.examine(path.as_ref(), &BuildOptions::default(), input, LIMITS)
}

fn undefined_behaviour_trips_and_harmless_kinds_do_not() {
    let builder = builder(&Desk::new(), "{}");
    let examine = |input: &str| examine(&builder, "helpers/unsound.cpp", input);
    for (input, words) in [
        ("o 2000", "unsound.cpp:12:"),
        ("o 2000", "signed integer overflow"),
        ("a 4", "index 4 out of bounds"),
        ("v 4", "Assertion '"),
        ("h 4", "heap-buffer-overflow"),
        ("s 32", "shift exponent"),
    ] {
        let found = examine(input);
        assert!(matches!(&found, Soundness::Tripped(why) if why.contains(words)), "{found:?}");
    }
    for (input, output) in [("o 3", "27"), ("h 3", "0"), ("s 31", "-2147483648"), ("r 500000", "1")]
    {
        assert_eq!(examine(input), Soundness::Clean { stdout: output.into() });
    }
    assert_eq!(examine("x 3"), Soundness::Unknown);
    assert_eq!(self::examine(&builder, "programs/AC/sum.rs", "1 2"), Soundness::Unknown);
}

fn a_compiler_without_sanitizers_traps() {
    let poor = r#"{"c": {"build": ["sh", "-c", "case $* in *=address*|*auto-var*) exit 1;; esac; exec gcc \"$@\"",
                                   "sh", "-o", "{binary}", "{source}"]}}"#;
    let desk = Desk::new();
    desk.write(
        "a.c",
        "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n * n); }",
    );
    let examine = |input: &[u8]| {
        let (path, options) = (desk.root.join("a.c"), BuildOptions::default());
        builder(&desk, poor).examine(&path, &options, Input::Bytes(input), LIMITS)
    };
    assert!(matches!(examine(b"50000"), Soundness::Tripped(_)));
    assert_eq!(examine(b"5"), Soundness::Clean { stdout: b"25".into() });
}

fn an_archives_checker_gets_trimmed_files() {
    let desk = Desk::new();
    let checker = r#"fn main() {
        let file = |at: usize| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap();
        std::process::exit(if file(2) == " 1\n\n2" && file(3) == "3" { 0 } else { 2 });
    }"#;
    desk.write("checker.rs", checker);
    desk.case("a", "", "3 \r\n\r\n");
    let checker = Source::File(desk.root.join("checker.rs"));
    let checker = builder(&desk, "{}").build(&checker, Profile::Judge).unwrap();
    let judge = Judge::new(LIMITS, Comparison::Checker(checker, Protocol::Archive), &desk.root);
    let (input, expected) = (desk.root.join("cases/a.in"), Some(desk.root.join("cases/a.out")));
    let case = Case { name: "a".to_owned(), input, expected, check: Check::Full };
    for (output, verdict) in
        [(" 1\n\n2\n", Verdict::Ac), (" 1 \t\r\n \n2  \n\n", Verdict::Ac), (" 1\n", Verdict::Wa)]
    {
        desk.write("output", output);
        assert_eq!(judge.verdict_on(&case, &desk.root.join("output")).unwrap(), verdict);
    }
}

/// Python's integers and fractions are the reference.
fn a_copied_checker_keeps_its_standard_and_has_big_numbers() {
    let desk = Desk::new();
    let source = std::fs::read(own("helpers/big_numbers.cpp")).unwrap();
    desk.write("checker.cpp", CopiedChecker { standard: 14 }.mark(&source));
    let builder = builder(&desk, "{}");
    let run = |path: std::path::PathBuf, input: &[u8]| {
        let program = builder.build(&Source::File(path), Profile::Judge).unwrap();
        String::from_utf8(program.run(&[], Input::Bytes(input), LIMITS).unwrap().stdout).unwrap()
    };
    let sums = run(own("helpers/big_numbers.py").into(), b"");
    assert_eq!(run(desk.root.join("checker.cpp"), sums.as_bytes()).trim(), "201402 2000 right");
}

fn write_calls_are_counted_for_each_run() {
    let desk = Desk::new();
    desk.write(
        "a.rs",
        "fn main() { for line in std::io::stdin().lines() { println!(\"{}\", line.unwrap()); } }",
    );
    let program = builder(&desk, "{}").build(&Source::File(desk.root.join("a.rs")), Profile::Judge);
    for lines in [300, 0, 2] {
        let input = "1\n".repeat(lines);
        let run = program.as_ref().unwrap().run(&[], Input::Bytes(input.as_bytes()), LIMITS);
        assert_eq!(run.unwrap().write_calls, Some(lines as u64));
    }
}

fn a_solution_is_linked_statically_unless_that_is_switched_off() {
    let desk = Desk::new();
    desk.case("a", "", "static\n");
    let source = "#include <stdio.h>\n#include <sys/auxv.h>\n\
                  int main() { puts(getauxval(AT_BASE) ? \"shared\" : \"static\"); }\n";
    for name in ["a.c", "a.cpp"] {
        desk.write(name, source);
        desk.judge(name, &[]).gives(&["AC"]);
    }
    desk.settings("static-link = false");
    desk.judge("a.c", &[]).gives(&["WA"]);
}
