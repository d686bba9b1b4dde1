//! The commands that the READMEs show.

use std::path::PathBuf;

use crate::sandbox::{BOJ, Ran, Running, Sandbox, checkout};

/// Each line of the `sh` blocks, as words, without its comment.
fn commands(file: &str) -> Vec<Vec<String>> {
    let text = boj_files::read_source(&checkout().join(file)).unwrap();
    let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let words =
        |line: &str| line.split('#').next().unwrap().split_whitespace().map(String::from).collect();
    blocks.flat_map(str::lines).map(words).collect()
}

#[test]
fn both_readmes_show_the_same_commands() {
    assert_eq!(commands("README.md")[0], ["cargo", "boj", "judge", "9663"]);
    assert_eq!(commands("README.md"), commands("README.ko.md"));
}

#[test]
#[ignore = "slow: judges, bundles and stress-tests"]
fn slow_every_command_works() {
    let sandbox = Sandbox::empty();
    let mut folder: PathBuf = sandbox.root.clone();
    for words in commands("README.md") {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let mut command = match &words[..] {
            // This test is part of the one, and `.ci/package` runs the other.
            ["cargo", "test", ..] | ["cargo", "install", "--path", "scripts/boj"] => continue,
            ["cd", name] => {
                folder.push(name);
                continue;
            }
            ["cargo", "boj", arguments @ ..] => {
                let mut command = sandbox.command(BOJ, arguments);
                let target = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
                command.current_dir(checkout()).env("CARGO_TARGET_DIR", target.parent().unwrap());
                command
            }
            ["boj", arguments @ ..] => {
                let mut command = sandbox.command(BOJ, arguments);
                command.current_dir(&folder);
                command
            }
            other => panic!("this test cannot run {other:?}"),
        };
        match words[1] {
            "watch" => drop(Running::from(&mut command).line_with("Watching")),
            "import" => drop(Running::from(command.args(["--port", "0"])).line_with("Listening")),
            _ => drop(Ran::from(&mut command).exits(0)),
        }
    }
}
