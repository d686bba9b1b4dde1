//! The patterns of VS Code's task, applied to real reports as its Problems panel applies them.

use std::path::Path;

use boj_files::read_source;
use regex_lite::Regex;
use serde_json::Value;

use crate::sandbox::{BOJ, MAIN, Ran, Sandbox, checkout};

const PROGRAM: &str = r#"fn main() {
    let way: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    let unused = 0;
    assert!(way != 1, "one: no way");
    while std::hint::black_box(way) == 2 {}
    println!("{}", way * 100);
}
"#;

/// The line and the message of each problem. Each must be in `file`, as seen from its folder.
fn problems(matchers: &Value, report: &str, file: &Path) -> Vec<(u64, String)> {
    let (lines, mut found) = (Vec::from_iter(report.lines()), Vec::new());
    for matcher in matchers.as_array().unwrap() {
        let patterns = matcher["pattern"].as_array().unwrap();
        let regex = |pattern: &Value| Regex::new(pattern["regexp"].as_str().unwrap()).unwrap();
        for window in lines.windows(patterns.len()) {
            let each = patterns.iter().zip(window).map(|(it, line)| regex(it).captures(line));
            let Some(groups) = each.collect::<Option<Vec<_>>>() else { continue };
            let field = |name: &str| {
                let mut both = patterns.iter().zip(&groups);
                both.find_map(|(it, groups)| Some(&groups[it[name].as_u64()? as usize])).unwrap()
            };
            let named = file.parent().unwrap().join(field("file"));
            assert_eq!(named.canonicalize().ok(), file.canonicalize().ok(), "{report}");
            found.push((field("line").parse().unwrap(), field("message").to_owned()));
        }
    }
    found
}

#[test]
fn errors_panics_overflows_and_hot_lines_reach_the_problems_panel() {
    let [matchers, own] = ["scripts/workspace/assets/vscode", ".vscode"].map(|folder: &str| {
        let text = read_source(&checkout().join(folder).join("tasks.json")).unwrap();
        serde_json::from_str::<Value>(&text).unwrap()["tasks"][0]["problemMatcher"].take()
    });
    assert_eq!(matchers, own);

    let sandbox = Sandbox::new();
    sandbox.replace("boj_1000/Cargo.toml", "time-limit = 2", "time-limit = 0.2");
    let file = sandbox.root.join(MAIN);
    let expect = |way: &str, expected: &[(u64, &str)]| {
        sandbox.write("tests/boj_1000/way.in", format!("{way}\n"));
        sandbox.write("tests/boj_1000/way.out", "300\n");
        for locale in ["C", "ko_KR.UTF-8"] {
            let mut command = sandbox.command(BOJ, &["judge", "--case", "way"]);
            command.current_dir(file.parent().unwrap()).env("LC_ALL", locale);
            let report = Ran::from(&mut command).exits(1).stdout;
            let found = problems(&matchers, &report, &file);
            assert_eq!(found.len(), expected.len(), "{found:?}\n{report}");
            for ((line, message), (number, words)) in found.iter().zip(expected) {
                assert!(line == number && message.contains(words), "{found:?}\n{report}");
            }
        }
    };
    sandbox.write(MAIN, PROGRAM);
    let warning = (3, "unused variable");
    expect("1", &[warning, (4, "one: no way")]);
    expect("2", &[warning, (5, "%")]);
    expect("3", &[warning, (6, "attempt to multiply with overflow")]);
    sandbox.write(MAIN, "fn main() {\n    missing();\n}\n");
    expect("3", &[(2, "cannot find function `missing`")]);
}
