//! The code and the output that the guides to backtracking show.

use std::io::{Seek, Write};
use std::path::Path;

use boj_files::read_source;

use crate::sandbox::{BOJ, Ran, Sandbox, checkout};

const GUIDES: [(&str, &str); 2] = [("backtracking.md", "C"), ("backtracking.ko.md", "ko_KR.UTF-8")];

/// Each fenced block of this `language`, after the text that leads to it.
pub fn blocks(guide: &str, language: &str) -> Vec<(String, String)> {
    let text = read_source(&checkout().join("docs").join(guide)).unwrap();
    let parts: Vec<&str> = text.split("```").collect();
    let block = |end: usize| {
        let code = parts[end].strip_prefix(language)?.strip_prefix('\n')?;
        Some((parts[..end].concat(), code.to_owned()))
    };
    (1..parts.len()).step_by(2).filter_map(block).collect()
}

#[test]
fn each_function_is_in_a_file_that_was_just_named() {
    for (guide, _) in GUIDES {
        let mut functions = blocks(guide, "rust");
        functions.retain(|(_, code)| code.contains("fn "));
        assert_eq!(functions.len(), 7);
        for (before, code) in functions {
            let mut links = before.rsplit("](../").filter_map(|rest| rest.split(')').next());
            let has_code =
                |path: &str| read_source(&checkout().join(path)).unwrap().contains(&code);
            // The bitboards follow a table, which ends with the next approach.
            assert!(links.by_ref().take(2).any(has_code), "{guide}:\n{code}");
        }
    }
}

#[test]
#[ignore = "slow: traces each program of the guides"]
fn slow_each_trace_prints_what_is_shown() {
    let sandbox = Sandbox::empty();
    let plain = read_source(&checkout().join("boj_9663/approaches/1_board.rs")).unwrap();
    let rule = blocks(GUIDES[0].0, "rust").into_iter().find(|it| it.1.starts_with("if")).unwrap().1;
    sandbox.write("mine.rs", plain.replace("if is_safe", &format!("{rule} if is_safe")));
    sandbox.write("plain.rs", plain);

    for (guide, locale) in GUIDES {
        for (_, block) in blocks(guide, "console") {
            let (command, shown) = block.split_once('\n').unwrap();
            let (echo, arguments) = command.split_once("cargo boj ").unwrap();
            let mut input = tempfile::tempfile().unwrap();
            write!(input, "{}", echo.trim_matches(|letter: char| !letter.is_ascii_digit()))
                .unwrap();
            input.rewind().unwrap();
            let locate =
                |word: &str| if sandbox.has(word) { sandbox.root.join(word) } else { word.into() };
            let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
            let mut command = sandbox.command(BOJ, &[]);
            command.args(arguments.split(' ').map(locate)).current_dir(checkout()).stdin(input);
            let ran = Ran::from(command.env("CARGO_TARGET_DIR", target).env("LC_ALL", locale));
            shown.split("...\n").fold(ran.exits(0), Ran::says);
        }
    }
}
