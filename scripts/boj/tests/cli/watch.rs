use crate::sandbox::{MAIN, Sandbox, solution};

/// `Sandbox::write` saves by renaming, as many editors do.
#[test]
#[ignore = "slow: builds twice, and waits for saves"]
fn slow_each_save_is_judged_last_failure_first() {
    let sandbox = Sandbox::new();
    sandbox.write("tests/boj_1000/sample_1.out", "4\n");
    let watch = sandbox.start(&["watch", "1000", "--verbose"]);
    assert!(watch.line_with(" ms ").contains("largest"));
    watch.line_with("WA Wrong answer  on sample_1");
    watch.line_with("Watching");

    sandbox.write("tests/boj_1000/sample_1.out", "3\n");
    assert!(watch.line_with(" ms ").contains("sample_1"));
    watch.line_with("AC Accepted");
}

#[test]
#[ignore = "slow: builds four times"]
fn slow_a_run_that_is_out_of_date_is_dropped() {
    let sandbox = Sandbox::new();
    sandbox.replace("boj_1000/Cargo.toml", "time-limit = 2", "time-limit = 600");
    sandbox.write(MAIN, solution("while a == 1 {} println!(\"{}\", a + b);"));
    let watch = sandbox.start(&["watch", "1000", "--verbose"]);
    watch.line_with("largest");
    sandbox.write(MAIN, solution("println!(\"{}\", a + b);"));
    watch.line_with("AC Accepted");
    watch.line_with("Watching");

    sandbox.replace("shared/src/lib.rs", "pub use input", "use input");
    watch.line_with("CE Compile error");
}

#[test]
#[ignore = "slow: resolves another library"]
fn slow_a_library_that_never_compiled_is_watched() {
    let sandbox = Sandbox::new();
    sandbox.write("algo/Cargo.toml", "[package]\nname = \"algo\"\nedition = \"2021\"\n");
    sandbox.write("algo/src/lib.rs", "pub mod sum;\n");
    sandbox.replace(
        "boj_1000/Cargo.toml",
        "[dependencies]",
        "[dependencies]\nalgo.path = \"../algo\"",
    );
    sandbox.write(MAIN, solution("println!(\"{}\", algo::sum::of(a, b));"));
    let watch = sandbox.start(&["watch", "1000"]);
    watch.line_with("Watching");
    sandbox.write("algo/src/sum.rs", "pub fn of(a: i32, b: i32) -> i32 { a + b }\n");
    watch.line_with("AC Accepted");
}
