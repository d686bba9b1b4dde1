//! No command loses what the user has saved, even if it is stopped or runs beside another.

use std::thread;

use boj_files::entries_in;

use crate::import::task;
use crate::sandbox::{BOJ, MAIN, Ran, Sandbox};

/// Runs `command` with each of 0 to 7, all at once.
fn at_once(command: impl Fn(usize) + Sync) {
    thread::scope(|scope| {
        for index in 0..8 {
            let command = &command;
            scope.spawn(move || command(index));
        }
    });
}

fn files(sandbox: &Sandbox, folder: &str) -> usize {
    entries_in(&sandbox.root.join(folder)).len()
}

#[test]
fn commands_that_run_at_once_lose_nothing_and_repeat_nothing() {
    let sandbox = Sandbox::new();
    at_once(|index| _ = sandbox.boj(&["set", "1000", &format!("subtasks.s{index}=11")]).exits(0));
    assert_eq!(sandbox.read("boj_1000/Cargo.toml").matches("= 11").count(), 8);
    sandbox.boj(&["set", "1000", "subtasks="]).exits(0);

    at_once(|index| {
        sandbox.boj_with_input(&["case", "1000", "--unchecked"], index.to_string()).exits(0);
    });
    assert_eq!(files(&sandbox, "tests/boj_1000"), 2 * (2 + 8));

    let json = task("https://www.acmicpc.net/problem/1001", &["1\n", "2\n", "3\n"]);
    at_once(|_| _ = sandbox.boj_with_input(&["import"], &json).exits(0));
    assert_eq!(files(&sandbox, "tests/boj_1001"), 2 * 3);

    for number in 2001..2021 {
        sandbox.write(&format!("old/{number}.rs"), "fn main() {}\n");
    }
    at_once(|_| _ = sandbox.boj(&["new", "--from", "old"]).exits(0));
    assert_eq!(sandbox.boj(&["list", "--json"]).json().len(), 2 + 20);
}

#[test]
fn a_command_that_was_stopped_is_finished_by_running_it_again() {
    let sandbox = Sandbox::new();
    for (number, sample) in [(2001, 1), (2001, 2), (2001, 3), (2002, 1), (2002, 2)] {
        for end in ["in", "out"] {
            sandbox.write(
                &format!("a/testcase/boj/{number}/sample_{sample}.{end}"),
                sample.to_string(),
            );
        }
    }
    sandbox.write("old/2001.rs", "fn main() {}\n");
    sandbox.boj(&["new", "--from", "old"]).exits(0);
    sandbox.write("tests/boj_2001/sample_1.in", "1\n");
    sandbox.boj(&["new", "--from", "old", "--archive", "a"]).exits(0).says("Added 3 samples");
    assert_eq!(sandbox.read("tests/boj_2001/sample_1.out"), "1\n");

    sandbox.write(".boj-draft/src/main.rs", "half");
    sandbox.write("tests/boj_2002/sample_1.in", "1\n");
    sandbox.write("tests/boj_2002/sample_1.out", "1\n");
    sandbox.boj(&["new", "2002", "--archive", "a"]).exits(0).says("1 sample");
    assert_eq!(sandbox.read("tests/boj_2002/sample_2.out"), "2\n");
    assert!(!sandbox.has(".boj-draft"));
}

#[test]
fn a_folder_called_boj_is_not_taken_for_the_cache() {
    let sandbox = Sandbox::new();
    let files = ["cases/1.in", "outputs/notes.txt", "history/a.json"];
    // As cargo's build folder, and as the cache folder outside a workspace.
    for (variable, start) in [("CARGO_TARGET_DIR", "."), ("XDG_CACHE_HOME", "..")] {
        files.iter().for_each(|file| sandbox.write(&format!("{variable}/boj/{file}"), "mine"));
        let mut clean = sandbox.command(BOJ, &["clean", "--verdicts"]);
        clean.env(variable, sandbox.root.join(variable)).current_dir(sandbox.root.join(start));
        Ran::from(&mut clean).exits(0).says("boj-2");
        assert!(files.iter().all(|file| sandbox.has(&format!("{variable}/boj/{file}"))));
        // Other systems take their cache folder from no variable.
        if !cfg!(target_os = "linux") {
            break;
        }
    }
}

#[test]
fn a_bundle_replaces_only_an_earlier_bundle() {
    let sandbox = Sandbox::new();
    sandbox.write(MAIN, "fn main() {}\n");
    let bundle = |path: &str| sandbox.boj(&["bundle", "1000", "--no-verify", "-o", path]);
    sandbox.boj(&["init", "../other"]).exits(0);
    let paths = "boj_1000/approaches/1_plain.rs boj_1000/brute.rs notes/idea.rs README.md \
                 mylib/examples/a.rs .gitignore ../other/boj_1000/src/main.rs";
    for path in paths.split(' ') {
        sandbox.write(path, "// mine");
        bundle(path).exits(2).says("one of your sources");
        assert_eq!(sandbox.read(path), "// mine");
    }
    for path in ["Main.rs", "boj_1000/answer.rs", "out/a.rs", "../a.rs"] {
        for text in ["fn main() { 1; }\n", "fn main() { 2; }\n"] {
            sandbox.write(MAIN, text);
            bundle(path).exits(0);
            assert_eq!(sandbox.read(path), text);
        }
    }

    // At the top of a workspace, or outside one, `-o` means what it does elsewhere.
    for path in ["idea.rs", "../idea.rs"] {
        sandbox.write(path, format!("// {path}"));
        let note = bundle(path).exits(0).stderr;
        let copy = note.lines().find_map(|line| line.split_once("is now in ")).unwrap().1;
        assert_eq!(sandbox.read(copy), format!("// {path}"));
        bundle(path).exits(0).omits("is now in");
    }
}
