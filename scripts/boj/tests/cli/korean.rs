//! Under a Korean locale a report has no English of the tool's own, and the verdicts are the same.

use crate::sandbox::{BOJ, MAIN, Ran, Sandbox, solution};

/// Units, commands and the names of cases, which Korean leaves as they are.
const KEPT: &str = "ms rustc Rust boj stress judge kit assert flush stderr https Competitive Companion new import case watch bundle check largest random";

/// It does what the first word of its input says. Its own words are Korean too.
const ACTOR: &str = r#"fn main() {
    let mut word = String::new();
    std::io::stdin().read_line(&mut word).unwrap();
    match word.trim() {
        "패닉" => panic!("일부러"),
        "종료" => std::process::exit(3),
        "중단" => std::process::abort(),
        "반복" => loop { std::hint::black_box(0); },
        "대기" => std::thread::park(),
        "메모리" => drop(std::hint::black_box(vec![1u8; 200 << 20])),
        "홍수" => loop { println!("{}", "1".repeat(1 << 20)); },
        "수다" => (0..9000).for_each(|n| eprintln!("{n}")),
        text => println!("{text}"),
    }
}"#;

/// The words of `report` that look English. Lines that quote a file or a compiler are indented.
fn english_in(report: &str) -> Vec<&str> {
    let own = report.lines().filter(|line| !line.starts_with("    "));
    let prose = own.flat_map(|line| line.split('`').step_by(2));
    let words =
        prose.flat_map(|text| text.split(|it: char| !it.is_ascii() || " ,;:()".contains(it)));
    // Paths, options and the names of cases have other signs in them.
    let is_english = |word: &&str| {
        word.len() > 1
            && word.bytes().all(|byte| byte.is_ascii_alphabetic())
            && word.bytes().any(|byte| byte.is_ascii_lowercase())
            && !KEPT.split(' ').any(|kept| kept == *word)
    };
    words.map(|word| word.trim_end_matches('.')).filter(is_english).collect()
}

fn run(sandbox: &Sandbox, command: &str) -> Ran {
    let arguments = Vec::from_iter(command.split(' '));
    Ran::from(sandbox.command(BOJ, &arguments).env("LC_ALL", "ko_KR.UTF-8"))
}

#[track_caller]
fn korean(sandbox: &Sandbox, command: &str, status: i32) -> Ran {
    let ran = run(sandbox, command).exits(status);
    let report = format!("{}{}", ran.stdout, ran.stderr);
    assert_eq!(english_in(&report), [""; 0], "{report}");
    ran
}

fn case(sandbox: &Sandbox, input: &str, expected: &str) {
    sandbox.write("케이스/c_1.in", input);
    sandbox.write("케이스/c_1.out", expected);
}

#[test]
fn the_search_for_english_finds_it() {
    let report =
        "WA 틀렸습니다  on a_1; 4 of 9 passed.\n    quoted\n`boj set`을 쓰세요 src/a.rs 3 ms";
    assert_eq!(english_in(report), ["on", "of", "passed"]);
}

#[test]
fn every_verdict_is_explained_in_korean() {
    let sandbox = Sandbox::empty();
    sandbox.write("a.rs", ACTOR);
    let judge = "judge --source a.rs --cases 케이스 --memory-limit 64";
    for (input, expected, verdict) in [
        ("1", "1", "AC 맞았습니다!!"),
        ("1", "2", "WA 틀렸습니다"),
        ("1", "1 2", "WA"),
        ("1 2", "2 1", "체커가 필요합니다"),
        ("0.50000001", "0.5", "--tolerance"),
        ("1  2", "1 2", "PE"),
        ("패닉", "", "RE"),
        ("종료", "", "RE"),
        ("중단", "", "RE"),
        ("메모리", "", "MLE"),
        ("홍수", "", "OLE"),
        ("수다", "1", "줄 생략"),
    ] {
        case(&sandbox, input, expected);
        korean(&sandbox, judge, i32::from(!verdict.starts_with("AC"))).says(verdict);
    }
    for input in ["반복", "대기"] {
        case(&sandbox, input, "");
        korean(&sandbox, &format!("{judge} --time-limit 0.05"), 1).says("TLE");
    }
    case(&sandbox, "1", "2");
    let json = run(&sandbox, &format!("{judge} --json")).json().remove(0);
    assert_eq!(json["cases"][0]["message"], "line 1: expected 2, got 1");

    korean(&sandbox, &format!("{judge} --case c_2"), 2).says("오류:").says("혹시");
    sandbox.write("케이스/c_2.in", "1");
    korean(&sandbox, judge, 2);
    korean(&sandbox, "judge 1000", 2);
    sandbox.write("a.rs", "fn main() { x }");
    assert!(run(&sandbox, judge).exits(1).stdout.ends_with("CE 컴파일 에러\n"));
}

#[test]
#[ignore = "slow: builds five programs"]
fn slow_checkers_and_interactors_are_explained_in_korean() {
    let sandbox = Sandbox::empty();
    sandbox.write("a.rs", ACTOR);
    case(&sandbox, "7", "");
    let judge = "judge --source a.rs --cases 케이스";
    for (role, body, status) in [
        ("checker", "kit::check(|_, _, output| _ = output.int(\"수\", 1..=3))", 1),
        ("checker", "assert!(std::env::args().count() == 0, \"아니요\")", 1),
        ("checker", "panic!(\"고장\")", 2),
        ("interactor", "println!(\"1\"); std::process::exit(1)", 1),
    ] {
        sandbox.write("b.rs", format!("fn main() {{ {body} }}"));
        korean(&sandbox, &format!("{judge} --{role} b.rs"), status);
    }
}

#[test]
fn the_commands_of_a_workspace_report_in_korean() {
    let sandbox = Sandbox::new();
    sandbox.boj(&["new", "2"]).exits(0);
    sandbox.boj(&["new", "3"]).exits(0);
    sandbox.write("boj_3/src/main.rs", "fn main() { eprintln!(\"1\") }");
    korean(&sandbox, "bundle 3", 0).says("표준 에러");
    korean(&sandbox, "judge 3", 2);
    sandbox.write("tests/boj_3/c_1.in", "");
    sandbox.write("tests/boj_3/c_1.out", "1");
    korean(&sandbox, "bundle 3", 1).says("예전에 만든");
    korean(&sandbox, "judge --all", 1).says("2문제 중 1문제");
    korean(&sandbox, "bundle 1000", 0).says("제출하세요");
    sandbox.write(MAIN, solution(""));
    sandbox.set("boj_2/Cargo.toml", "status = \"unsolved\"");
    korean(&sandbox, "list", 0).says("케이스  결과").says("채점 후 변경됨").says("미해결");
    korean(&sandbox, "stress 1000", 2);
    korean(&sandbox, "stress 1000 --init", 0);
    korean(&sandbox, "stress 1000", 2);
    korean(&sandbox, "judge 4", 2);
}

#[test]
fn the_commands_that_make_things_report_in_korean() {
    let sandbox = Sandbox::empty();
    sandbox.write(".gitignore", "");
    let page = r#"{"url": "boj.kr/5", "name": "가", "timeLimit": 500, "interactive": true}"#;
    for (path, text) in [
        ("가.json", page),
        ("나.json", &page.replace("500", "700")),
        ("빈.txt", "\n"),
        ("보관함/testcase/boj/7/checker.cpp", ""),
        ("예전/2001.rs", "fn main() {}"),
        ("예전/2001_wa.rs", "fn main() { }"),
        ("예전/2001.in", "1"),
        ("예전/2001.out", "1"),
        ("예전/2002.rs", ""),
        ("예전/2003.py", ""),
        ("예전/메모.rs", "fn main() {}"),
    ] {
        sandbox.write(path, text);
    }
    let done = "init .|init --update|new 2|new 7 --archive 보관함|new 8 --archive 보관함|import 가.json|\
                import 나.json|import 나.json --update|set 7 tolerance=1e-6 title=|clean|clean --dry-run|\
                case 2 -i 빈.txt -e 빈.txt|case 2 -i 빈.txt --unchecked|new --from 예전 --dry-run|new --from 예전";
    let refused = "init .|new 2|new 가|new a_b|new 3 --template 가|new 3 --from 예전|new --from 빈.txt|\
                   new --from 보관함|new https://boj.kr/가|import 빈.txt|set 2|set 2 가=1|set 2 가|case 2|\
                   set 2 time-limit=0|case 2 -e -|case 2 -n 가/나|case 2 -i 빈.txt|new 3 --가|new|가|\
                   new --from 없음|import 예전";
    for (commands, status) in [(done, 0), (refused, 2)] {
        commands.split('|').for_each(|command| _ = korean(&sandbox, command, status));
    }
}

#[test]
fn the_help_of_every_command_is_korean() {
    let sandbox = Sandbox::empty();
    let has_korean = |text: &str| text.contains(|letter: char| ('가'..='힣').contains(&letter));
    let overview = sandbox.boj(&["--help"]).exits(0).omits("ko:").stdout;
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = Vec::from_iter(listed.map_while(|line| line.split_whitespace().next()));
    assert!(names.contains(&"judge") && names.contains(&"init"), "{overview}");
    for name in names.into_iter().filter(|name| *name != "help") {
        sandbox.boj(&["help", name]).exits(0).omits("ko:");
        let help = run(&sandbox, &format!("help {name}")).exits(0).omits("ko:").stdout;
        // What has no Korean is an option, an example or a list of keys, and none is a sentence.
        let is_sentence = |line: &str| {
            let mut columns = line.split("  ").map(str::trim).filter(|it| it.contains(' '));
            columns.any(|it| it.starts_with(char::is_uppercase) && !has_korean(it))
        };
        assert!(has_korean(&help) && !help.lines().any(is_sentence), "{help}");
    }
}

#[test]
fn stress_and_an_archive_report_in_korean() {
    let sandbox = Sandbox::empty();
    let folder = "보관함/testcase/boj/7";
    let digit = r#"fn main() { println!("{}", std::env::args().nth(1).unwrap().len() + 3) }"#;
    for (name, text) in [
        ("metadata.yaml", "title: 따라 쓰기\ntimeLimitMs: 1000\nmemoryLimitMb: 64\n"),
        ("sample_1.in", "1\n"),
        ("sample_1.out", "1\n"),
        ("generator_a.rs", digit),
        ("correct_a.rs", ACTOR),
    ] {
        sandbox.write(&format!("{folder}/{name}"), text);
    }
    sandbox.write("right.rs", ACTOR);
    sandbox.write("wrong.rs", "fn main() { println!(\"1\") }");
    for (source, status) in [("right.rs", 0), ("wrong.rs", 1)] {
        korean(&sandbox, &format!("judge 7 --archive 보관함 --source {source}"), status);
        korean(&sandbox, &format!("stress 7 --archive 보관함 --source {source} --runs 20"), status);
    }
    korean(&sandbox, &format!("stress --gen {folder}/generator_a.rs --preview"), 0);
}
