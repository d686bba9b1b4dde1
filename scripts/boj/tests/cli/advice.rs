//! What a report adds to a failure, so that its cause can be found.

use std::fs::File;

use crate::sandbox::{BOJ, MAIN, Ran, Sandbox, solution};

const LIBRARY: &str = "mylib/src/lib.rs";

/// A solution that prints `text`, and one case that expects `expected`.
fn printing(sandbox: &Sandbox, text: &str, expected: &str) -> Ran {
    sandbox.write(
        "echo.rs",
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }",
    );
    sandbox.write("cases/a.in", text);
    sandbox.write("cases/a.out", expected);
    sandbox.boj(&["judge", "--source", "echo.rs", "--cases", "cases"]).exits(1)
}

#[test]
fn a_failure_shows_the_warnings_of_the_users_own_files() {
    let sandbox = Sandbox::new();
    let library = "pub fn sum(a: i32, b: i32) -> i32 {\n    a\n}\nfn forgotten() {}\n";
    sandbox.write(LIBRARY, library);
    sandbox.write("boj_1000/src/steps.rs", "pub fn go() {\n    (0..3).map(|n| n + 1);\n}\n");
    sandbox
        .write(MAIN, solution("steps::go(); println!(\"{}\", mylib::sum(a, b));") + "mod steps;\n");
    sandbox.replace("shared/src/lib.rs", "pub use", "fn not_the_users() {}\npub use");
    for command in [&["judge", "1000"][..], &["bundle", "1000", "--minify"]] {
        let ran = sandbox.boj(command).exits(1).says("unused `Map`").says("src/steps.rs:2:5");
        let ran = ran.says("unused variable: `b`").says("mylib/src/lib.rs:1:20");
        ran.says("`forgotten` is never used").omits("not_the_users").omits("Main.rs");
    }

    sandbox.replace(LIBRARY, "    a\n", "    a + b\n");
    sandbox.boj(&["judge", "1000"]).exits(0).omits("warning");
    sandbox.write("a.rs", "fn main() {\n    let idle = 1;\n    std::process::exit(3)\n}\n");
    sandbox.boj(&["judge", "1000", "--source", "a.rs"]).exits(1).says("--> a.rs:2:9");
    sandbox.boj(&["run", "--source", "a.rs"]).exits(1).says("unused variable: `idle`");
}

#[test]
#[cfg_attr(wine, ignore = "needs a backtrace, which is empty under Wine")]
fn a_panic_in_the_library_names_its_line_and_the_call() {
    let sandbox = Sandbox::new();
    sandbox.write(LIBRARY, "pub fn sum(a: i32, b: i32) -> i32 {\n    (a + i32::MAX) / 2 + b\n}\n");
    sandbox.write(MAIN, solution("println!(\"{}\", mylib::sum(a, b));"));
    let places = "mylib/src/lib.rs:2, called from boj_1000/src/main.rs:3";
    sandbox.boj(&["judge", "1000"]).exits(1).says(places).says("attempt to add with overflow");
    sandbox.boj(&["run", "1000", "sample_1", "--debug"]).exits(1).says(places).omits("Main.rs");

    sandbox.replace(LIBRARY, "(a + i32::MAX) / 2", "[0][a as usize]");
    sandbox.boj(&["judge", "1000"]).exits(1).says(places).says("index out of bounds");
    let ran = sandbox.boj_with_input(&["run", "1000"], "1 2").exits(1);
    ran.says("panicked at mylib/src/lib.rs:2").says(places).omits("Main.rs");

    let (stdin, mut writer) = os_pipe::pipe().unwrap();
    std::io::Write::write_all(&mut writer, b"1 2\n").unwrap();
    drop(writer);
    Ran::from(sandbox.command(BOJ, &["run", "1000"]).stdin(stdin)).exits(1).says(places);
}

#[test]
fn an_overflow_in_a_module_of_a_lone_file_names_the_module() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "a.rs",
        "mod b;\nfn main() {\n    println!(\"{}\", b::c(std::env::args().count() as u8));\n}\n",
    );
    sandbox.write("b.rs", "pub fn c(n: u8) -> u8 {\n    n + 255\n}\n");
    sandbox.write("cases/a.in", "\n");
    sandbox.write("cases/a.out", "256\n");
    sandbox
        .boj(&["judge", "--source", "a.rs", "--cases", "cases"])
        .exits(1)
        .says("b.rs:2: attempt");
}

#[test]
fn run_keeps_the_order_of_two_streams_that_go_to_one_place() {
    let sandbox = Sandbox::empty();
    sandbox.write("a.rs", "fn main() { for n in 0..500 { println!(\"{n}\"); eprint!(\"-\"); } }");
    let file = File::create(sandbox.root.join("both")).unwrap();
    let mut run = sandbox.command(BOJ, &["run", "--source", "a.rs"]);
    assert!(run.stdout(file.try_clone().unwrap()).stderr(file).status().unwrap().success());
    assert_eq!(sandbox.read("both"), (0..500).map(|n| format!("{n}\n-")).collect::<String>());
}

#[test]
fn stderr_that_is_cut_is_kept_in_a_file_of_bounded_size() {
    let sandbox = Sandbox::new();
    let kept = |lines: u32, width: usize| {
        let spill = format!(
            "eprint!(\"{{}}\", String::from_iter((0..{lines}).map(|n| format!(\"{{n:-<{width}}}\\n\"))));"
        );
        sandbox.write(MAIN, solution(&format!("{spill} println!(\"{{}}\", a - b);")));
        let ran = sandbox.boj(&["judge", "1000", "--case", "sample_1"]).exits(1);
        let path = ran.stdout.lines().find_map(|line| line.strip_prefix("  stderr "));
        path.map(|path| sandbox.read(path))
    };
    assert_eq!(kept(3, 10), None);
    assert_eq!(kept(20_000, 10).unwrap().lines().count(), 20_000);
    let flood = kept(2000, 10_000).unwrap();
    assert!(flood.len() < (4 << 20) + 100 && flood.starts_with("0-") && flood.contains("\n1999-"));
    assert!(flood.contains(&format!("… {} bytes left out …", 2000 * 10_001 - (4 << 20))));
}

#[test]
fn bundle_mentions_a_solution_that_writes_to_stderr() {
    let sandbox = Sandbox::new();
    sandbox.boj(&["bundle", "1000"]).exits(0).omits("stderr");
    sandbox.write(MAIN, solution("println!(\"{}\", dbg!(a + b));"));
    sandbox.boj(&["bundle", "1000"]).exits(0).says("writes to stderr").says("src/main.rs:3");
    sandbox.boj(&["bundle", "1000", "--no-verify"]).exits(0).says("main.rs:3 writes to stderr");
}

#[test]
fn a_failed_bundle_says_that_the_old_file_is_still_there() {
    let sandbox = Sandbox::new();
    let old = "target/submit/boj_1000.rs is still the old file";
    let right = sandbox.read(MAIN);
    sandbox.write(MAIN, solution("c"));
    sandbox.boj(&["bundle", "1000"]).exits(1).omits("old file");
    sandbox.write(MAIN, &right);
    sandbox.boj(&["bundle", "1000"]).exits(0);
    sandbox.boj(&["bundle", "1000"]).exits(0).omits("old file");

    sandbox.write(MAIN, solution("println!(\"{}\", a - b);"));
    sandbox.boj(&["bundle", "1000"]).exits(1).says(old);
    sandbox.write("out.rs", "");
    sandbox.boj(&["bundle", "1000", "-o", "out.rs"]).exits(1).says("out.rs is still the old file");
    sandbox.boj(&["bundle", "1000", "-o", "-"]).exits(1).omits("old file");
    sandbox.write(MAIN, right + &"// padding\n".repeat(60_000));
    sandbox.boj(&["bundle", "1000", "--no-verify"]).exits(1).says("source limit").says(old);
    sandbox.write("boj_1000/Cargo.toml", "[package");
    sandbox.boj(&["bundle", "1000"]).exits(2).says(old);
}

#[test]
fn a_near_miss_suggests_a_tolerance_or_a_checker() {
    let sandbox = Sandbox::empty();
    printing(&sandbox, "0.3333333333\n", "0.333333\n").says("--tolerance 1e-6");
    printing(&sandbox, "2 1\n", "1 2\n").says("another order").says("--checker");
    printing(&sandbox, "1000000001\n", "1000000000\n").omits("hint");
}

#[test]
#[ignore = "slow: builds proconio's bundle twice"]
fn slow_fastout_loses_output_at_exit_too() {
    let sandbox = Sandbox::new();
    let body = "    println!(\"3\");\n    std::process::exit(0);\n";
    sandbox.write(MAIN, format!("#[proconio::fastout]\nfn main() {{\n{body}}}\n"));
    sandbox.boj(&["judge", "1000"]).exits(1).says("`process::exit` at boj_1000/src/main.rs:4");
}

#[test]
fn a_print_that_overtakes_a_buffer_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/a.in", "1 2\n");
    let judge = |expected: &str| {
        sandbox.write("cases/a.out", expected);
        sandbox.boj(&["judge", "1000", "--cases", "cases"]).exits(1)
    };
    let start = "let mut out = shared::lean::Output::stdout(); out.line(a);";
    sandbox.write(MAIN, solution(&format!("{start}\n    print!(\"{{b}}\");")));
    judge("1\n2\n").says("`print!` at boj_1000/src/main.rs:4 overtakes").omits("checker");
    judge("1\n3\n").omits("overtakes");

    let start = "use std::io::Write; let mut out = std::io::BufWriter::new(std::io::stdout());";
    let judge = |end: &str| {
        sandbox.write(
            "a.rs",
            format!("fn main() {{ {start} writeln!(out, \"1\").unwrap();\n{end} }}"),
        );
        sandbox.boj(&["judge", "--source", "a.rs", "--cases", "cases"]).exits(1)
    };
    judge("println!(\"3\");").says("at a.rs:2 overtakes");
    sandbox.write("cases/a.out", "3\n1\n");
    judge("out.flush().unwrap(); println!(\"3\");").omits("overtakes").says("checker");
}

#[test]
fn output_that_exit_loses_is_explained() {
    let sandbox = Sandbox::new();
    let why = "`process::exit` at boj_1000/src/main.rs:4";
    let start = "let mut out = shared::Output::stdout(); out.line(a + b);";
    sandbox.write(MAIN, solution(&format!("{start}\n    std::process::exit(0);")));
    sandbox.boj(&["judge", "1000"]).exits(0);
    let start = "let mut out = shared::Output::new(std::io::stdout()); out.line(a + b);";
    sandbox.write(MAIN, solution(&format!("{start}\n    std::process::exit(0);")));
    sandbox.boj(&["judge", "1000"]).exits(1).says(why);
    sandbox.boj(&["run", "1000", "sample_1"]).exits(0).says(why);

    let buffered = |end: &str| {
        let start = "use std::io::Write; let mut out = std::io::BufWriter::new(std::io::stdout());";
        let lines = "for n in 0..5000 { writeln!(out, \"{n}\").unwrap(); }";
        sandbox.write(
            "a.rs",
            format!("use std::process::exit;\nfn main() {{ {start} {lines}\n{end} }}"),
        );
        sandbox.write("cases/a.in", "\n");
        sandbox.write("cases/a.out", (0..5001).map(|n| format!("{n}\n")).collect::<String>());
        sandbox.boj(&["judge", "--source", "a.rs", "--cases", "cases"]).exits(1)
    };
    buffered("exit(0)").says("`process::exit` at a.rs:3");
    buffered("out.flush().unwrap(); exit(0) /* exit(0) */").omits("hint");
}
