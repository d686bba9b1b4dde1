use crate::sandbox::{MAIN, Sandbox, solution};

const SUBMISSION: &str = "target/submit/boj_1000.rs";

#[test]
#[ignore = "slow: builds four times"]
fn slow_only_a_file_that_passes_is_written() {
    let sandbox = Sandbox::new();
    (sandbox.boj(&["bundle", "1000"]).exits(0))
        .says("Verified with rustc 1.")
        .says("Rust 2021 at https://www.acmicpc.net/submit/1000");
    let good = sandbox.read(SUBMISSION);
    assert!(good.starts_with(&sandbox.read(MAIN)));
    assert_eq!(sandbox.boj(&["bundle", "1000", "-o", "-"]).exits(0).stdout, good);

    sandbox.write("tests/boj_1000/largest.out", "19\n");
    sandbox.boj(&["bundle", "1000", "-o", "new.rs"]).exits(1).says("on largest");
    assert!(!sandbox.has("new.rs"));

    sandbox.write(MAIN, solution("println!(\"{}\", a + b + c);"));
    let rejected = sandbox.boj(&["bundle", "1000"]).exits(1).says("boj_1000/src/main.rs:3:");
    assert_eq!(rejected.stdout.matches("cannot find value `c`").count(), 1);
    assert_eq!(sandbox.read(SUBMISSION), good);
}

#[test]
fn the_source_limit_and_the_users_files_are_respected() {
    let sandbox = Sandbox::new();
    let own = sandbox.read(MAIN);
    sandbox
        .boj(&["bundle", "1000", "--no-verify", "-o", MAIN])
        .exits(2)
        .says("one of your sources");
    assert_eq!(sandbox.read(MAIN), own);
    sandbox.set("Cargo.toml", "source-limit-kb = 1");
    sandbox.boj(&["bundle", "1000", "--no-verify"]).exits(1).says("over the source limit of 1 KB");
    assert!(!sandbox.has(SUBMISSION));
}

#[test]
fn a_file_that_fits_only_when_minified_is_minified() {
    let sandbox = Sandbox::new();
    sandbox.boj(&["bundle", "1000", "--no-verify"]).exits(0);
    let limit_kb = (sandbox.read(SUBMISSION).len() - 1) / 1024;
    sandbox.set("Cargo.toml", &format!("source-limit-kb = {limit_kb}"));
    for command in [&["bundle", "1000", "--no-verify"][..], &["judge", "1000"], &["bundle", "1000"]]
    {
        sandbox.boj(command).exits(0).says("the libraries were minified");
    }
    assert!(sandbox.read(SUBMISSION).len() <= limit_kb * 1024);
}

#[test]
fn a_new_problem_bundles_to_under_thirteen_kilobytes() {
    let sandbox = Sandbox::new();
    sandbox.boj(&["new", "1001"]).exits(0);
    for problem in ["1000", "1001"] {
        sandbox.boj(&["bundle", problem, "--no-verify", "-o", "Main.rs"]).exits(0);
        let size = sandbox.read("Main.rs").len();
        assert!(size < 13 * 1024, "{problem} takes {size} bytes");
    }
}

#[test]
fn read_in_alone_leaves_the_vector_parser_out() {
    let sandbox = Sandbox::new();
    for (call, has_parser) in [("read::<u8>()", true), ("read_in(1..9u8)", false)] {
        sandbox.write(MAIN, format!("fn main() {{ shared::Input::stdin().{call}; }}"));
        sandbox.boj(&["bundle", "1000", "--no-verify"]).exits(0);
        assert_eq!(sandbox.read(SUBMISSION).contains("mod avx2"), has_parser, "{call}");
    }
}

/// No solved problem lists a large set, which takes code for one kind of processor.
#[test]
fn the_members_of_a_large_bitset_are_listed_in_a_minified_bundle() {
    let sandbox = Sandbox::new();
    let statement = "let mut set = shared::bitset::Bitset::new(100_000);
        set.extend([a as usize, 90_000 + b as usize]);
        println!(\"{}\", set.iter().sum::<usize>() - 90_000);";
    sandbox.write(MAIN, solution(statement));
    sandbox.boj(&["bundle", "1000", "--minify"]).exits(0).says("Verified with rustc 1.");
}

#[cfg(unix)]
#[test]
fn the_clipboard_gets_the_same_bytes() {
    use std::os::unix::fs::PermissionsExt;

    use crate::sandbox::{BOJ, Ran};

    let sandbox = Sandbox::new();
    sandbox.write(MAIN, "// 풀이\nfn main() {}\n");
    let arguments = ["bundle", "1000", "--no-verify", "--copy"];
    // With the bundle cached, the runs below need nothing else on their PATH.
    sandbox.boj(&arguments[..3]).exits(0);
    let copy = || Ran::from(sandbox.command(BOJ, &arguments).env("PATH", sandbox.root.join("bin")));
    copy().exits(2).says("there is no clipboard here");

    sandbox.write("bin/xclip", "#!/bin/sh\nexec /bin/cat > clipboard\n");
    std::fs::set_permissions(sandbox.root.join("bin/xclip"), PermissionsExt::from_mode(0o755))
        .unwrap();
    copy().exits(0).says("on the clipboard");
    assert_eq!(sandbox.read("clipboard"), sandbox.read(SUBMISSION));
}
