//! `boj init`, and `cargo test` in what it makes.

use std::env;
use std::path::Path;

use crate::sandbox::{BOJ, Ran, Sandbox, checkout};

#[test]
fn init_overwrites_nothing_and_update_names_edited_files() {
    let sandbox = Sandbox::empty();
    sandbox.write("README.md", "mine");
    sandbox.boj(&["init", "."]).exits(0);
    assert_eq!(sandbox.read("README.md"), "mine");
    sandbox.boj(&["init", "."]).exits(2).says("already exists");

    sandbox.boj(&["init", "--update"]).exits(0).says("up to date");
    sandbox.write("shared/src/lib.rs", "mine");
    sandbox.boj(&["init", "--update"]).exits(0).says("kept your edited shared/src/lib.rs");
    assert_eq!(sandbox.read("shared/src/lib.rs"), "mine");
}

#[test]
fn init_adds_the_target_folder_to_a_gitignore_that_lacks_it() {
    for (rules, added) in
        [("*.o", "\n/target/\n"), ("target\r\n!/target\r\n", "/target/\r\n"), ("**/target/\n", "")]
    {
        let sandbox = Sandbox::empty();
        sandbox.write(".gitignore", rules);
        let ran = sandbox.boj(&["init", "."]).exits(0);
        assert_eq!(sandbox.read(".gitignore"), [rules, added].concat());
        assert_eq!(ran.stdout.contains(".gitignore"), !added.is_empty());
    }
}

#[test]
fn update_gives_cargo_test_to_the_solver_and_keeps_what_was_set() {
    let sandbox = Sandbox::new();
    let members = "[workspace]\r\nmembers = [\"boj_*\", \"./shared\", \"mylib\"] # mine\r\n";
    let defaults = "default-members = [\"boj_*\", \"mylib\"]\r\n";
    let dev = "\r\n[profile.dev]\r\nopt-level = 1\r\n";
    sandbox.write("Cargo.toml", [members, dev].concat());
    sandbox.boj(&["init", "--update"]).exits(0).says("default-members").says("profile.test");
    let test = "\r\n[profile.test]\r\nopt-level = 0\r\n";
    assert_eq!(sandbox.read("Cargo.toml"), [members, defaults, dev, test].concat());

    let chosen = [members, "default-members = []\r\n", dev, "[profile.test]\r\n"].concat();
    sandbox.write("Cargo.toml", &chosen);
    sandbox.boj(&["init", "--update"]).exits(0).omits("Cargo.toml");
    assert_eq!(sandbox.read("Cargo.toml"), chosen);
}

/// A package can hold no file from outside its folder, so the tool has its own copies of these.
#[test]
fn a_new_workspace_tests_as_this_one_does() {
    let sandbox = Sandbox::new();
    let ours = |path: &str| boj_files::read_source(&checkout().join(path)).unwrap();
    assert_eq!(sandbox.read("tests/fixtures.rs"), ours("tests/fixtures.rs"));
    assert!(ours(".cargo/config.toml").contains(&sandbox.read(".cargo/config.toml")));
}

#[test]
#[ignore = "slow: cargo builds the new workspace's dependencies"]
fn slow_cargo_test_shows_each_fixture_and_ignores_the_unsolved() {
    let sandbox = Sandbox::new();
    sandbox.boj(&["new", "1"]).exits(0);
    sandbox.boj(&["new", "2", "--template", "proconio"]).exits(0);
    sandbox.set("boj_2/Cargo.toml", "status = \"unsolved\"");
    sandbox.write("boj_1/src/main.rs", "fn main() {}\n#[test]\nfn of_a_problem() {}\n");
    sandbox.write("mylib/src/lib.rs", "#[test]\nfn of_mylib() {}\n");
    let others = env::var_os("PATH").unwrap();
    let path =
        [Path::new(BOJ).parent().unwrap().to_owned()].into_iter().chain(env::split_paths(&others));
    let path = env::join_paths(path).unwrap();
    let cargo_test = |arguments: &[&str]| {
        // The build for Wine is made by a cargo for Linux.
        let cargo = if cfg!(wine) { "cargo" } else { env!("CARGO") };
        let mut cargo = sandbox.command(cargo, &["test"]);
        Ran::from(cargo.args(arguments).env("PATH", &path))
    };
    let passed = (cargo_test(&[]).exits(0))
        .says("test boj_1000::sample_1 ... ok")
        .says("test of_a_problem ... ok")
        .says("test of_mylib ... ok")
        .omits("bitboard")
        .says("boj_1::fixtures ... ignored")
        .says("it is marked unsolved");
    assert!(!passed.stderr.contains("warning"), "{}", passed.stderr);

    sandbox.write("tests/boj_1000/added.in", "2 2\n");
    sandbox.write("tests/boj_1000/added.out", "5\n");
    cargo_test(&["--test", "fixtures"])
        .exits(101)
        .says("boj_1000::added")
        .says("expected 5, got 4");
}
