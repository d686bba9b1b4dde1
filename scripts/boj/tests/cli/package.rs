//! Kattis problem packages, judged outside any workspace.

use serde_json::{Value, json};

use crate::sandbox::{BOJ, Ran, Sandbox};

const JUDGE: [&str; 5] = ["judge", "--package", "p", "--source", "echo.rs"];
const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// Each case is its name, what the solution prints, and the answer.
fn package(metadata: &str, cases: &[[&str; 3]]) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("echo.rs", ECHO);
    sandbox.write("p/problem.yaml", metadata);
    for [name, input, answer] in cases {
        sandbox.write(&format!("p/data/{name}.in"), input);
        sandbox.write(&format!("p/data/{name}.ans"), answer);
    }
    sandbox
}

#[track_caller]
fn report(sandbox: &Sandbox, status: i32) -> Value {
    sandbox.boj(&[&JUDGE[..], &["--json"]].concat()).exits(status).json().remove(0)
}

/// Each as `name=verdict`.
fn verdicts(list: &Value) -> String {
    let show = |it: &Value| format!("{}={}", it["name"], it["verdict"]).replace('"', "");
    Vec::from_iter(list.as_array().unwrap().iter().map(show)).join(" ")
}

#[test]
fn flags_reach_their_groups_and_each_group_has_a_verdict() {
    let cases = [
        ["sample/1", "yes\n 1.004", "YES 1"],
        ["secret/a/10", "yes", "YES"],
        ["secret/a/9", "YES 1.004", "YES 1"],
        ["secret/a/deep/1", "yes", "YES"],
        ["secret/b/1", "1.4", "1"],
        ["secret/b/2", "1.4", "1"],
        ["invalid_output/1", "1", "2"],
    ];
    let sandbox = package("name: Echo\nvalidator_flags: float_tolerance 1e-2\n", &cases);
    sandbox.write("p/data/sample/1.out", "another right answer");
    sandbox.write("p/data/secret/a/testdata.yaml", "output_validator_flags: case_sensitive");
    let args = |error: &str| format!("output_validator_args: [float_absolute_tolerance, {error}]");
    sandbox.write("p/data/secret/b/test_group.yaml", args("0.5"));
    sandbox.write("p/data/secret/b/2.yaml", args("'0.1'"));
    let json = report(&sandbox, 1);
    assert_eq!(
        verdicts(&json["cases"]),
        "sample/1=AC secret/a/10=WA secret/a/9=AC secret/a/deep/1=WA secret/b/1=AC secret/b/2=WA"
    );
    assert_eq!(
        verdicts(&json["groups"]),
        "sample=AC secret=WA secret/a=WA secret/a/deep=WA secret/b=WA"
    );
    sandbox
        .boj(&JUDGE)
        .says("Echo")
        .says("WA   secret/b ")
        .says("invalid_output")
        .says("from the package");
    sandbox.boj(&[&JUDGE[..], &["--case", "secret/a/9"]].concat()).exits(0);
    let mut korean = sandbox.command(BOJ, &JUDGE);
    Ran::from(korean.env("LC_ALL", "ko_KR.UTF-8")).says("WA   secret/b ").says("가정합니다");
}

#[test]
fn limits_are_read_where_they_are_kept_or_said_to_be_assumed() {
    let sandbox = package("", &[["secret/1", "1", "1"]]);
    let judge = || sandbox.boj(&JUDGE).exits(0);
    judge().says("assuming 2 s").says("assuming 2048 MB").says("/ 2000 ms");
    sandbox.write("p/domjudge-problem.ini", "name='a'\r\nTimeLimit = '3'\r\n");
    judge().says("/ 3000 ms");
    sandbox.write("p/.timelimit", "\u{feff}1.5\r\n");
    judge().says("/ 1500 ms");
    sandbox.write("p/problem.yaml", "limits:\n  time_limit: 4\n  memory: 64\n");
    assert_eq!(judge().says("/ 4000 ms").says("/ 64 MB").stderr, "");
    sandbox.boj(&[&JUDGE[..], &["--time-limit", "5"]].concat()).says("/ 5000 ms");
}

#[test]
fn scores_follow_the_rules_of_either_version() {
    let cases = [
        ["sample/1", "1", "1"],
        ["secret/a/1", "1", "1"],
        ["secret/a/2", "1", "1"],
        ["secret/b/1", "1", "1"],
        ["secret/b/2", "1", "2"],
        ["secret/c/1", "1", "1"],
    ];
    let sandbox = package("type: scoring\n", &cases);
    let configure = |files: [&str; 5]| {
        for (group, text) in
            ["", "secret/", "secret/a/", "secret/b/", "secret/c/"].iter().zip(files)
        {
            sandbox.write(&format!("p/data/{group}testdata.yaml"), text);
        }
        let json = report(&sandbox, 1);
        let scores =
            Vec::from_iter(json["groups"].as_array().unwrap()[2..].iter().map(|it| &it["score"]));
        json!([json["verdict"], json["score"], scores])
    };
    let subtask = "on_reject: break\naccept_score: 30\ngrader_flags: min";
    let top = "on_reject: continue\ngrader_flags: ignore_sample";
    let any = "grader_flags: accept_if_any_accepted";
    assert_eq!(
        configure([top, any, subtask, subtask, subtask]),
        json!(["PC", 60.0, [30.0, 0.0, 30.0]])
    );
    assert_eq!(
        configure([top, "", subtask, subtask, subtask]),
        json!(["WA", 0.0, [30.0, 0.0, 30.0]])
    );

    sandbox.write("p/problem.yaml", "problem_format_version: 2023-07\ntype: [scoring]\n");
    let (summed, dependent) =
        ("max_score: 50\nscore_aggregation: sum", "max_score: 30\nrequire_pass: secret/b");
    assert_eq!(
        configure(["", "", "max_score: 20", summed, dependent]),
        json!(["PC", 45.0, [20.0, 25.0, 0.0]])
    );
    sandbox.boj(&JUDGE).says("PC Partially correct  score 45");
}

#[test]
fn a_validator_of_its_own_gets_the_flags_and_may_be_interactive() {
    let validator = "mod words;\nfn main() {
        let args = Vec::from_iter(std::env::args());
        println!(\"{}\", words::ASKED);
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        std::process::exit(if args[4..].join(\" \") == line.trim() { 42 } else { 43 }) }";
    let cases = [["secret/1", "a b", "x"], ["secret/2", "a", "a"]];
    let sandbox = package("validation: custom\nvalidator_flags: a\n", &cases);
    sandbox.write("p/data/testdata.yaml", "output_validator_flags: b");
    sandbox.write("p/output_validators/v/check.rs", validator);
    sandbox.write("p/output_validators/v/words.rs", "pub const ASKED: &str = \"a b\";");
    assert_eq!(verdicts(&report(&sandbox, 1)["cases"]), "secret/1=AC secret/2=WA");
    sandbox.write("p/problem.yaml", "validation: custom interactive\nvalidator_flags: a\n");
    assert_eq!(verdicts(&report(&sandbox, 0)["cases"]), "secret/1=AC secret/2=AC");

    sandbox.write("p/problem.yaml", "");
    sandbox.boj(&JUDGE).exits(2).says("no flag `b`");
    sandbox.write("p/data/testdata.yaml", "");
    sandbox.boj(&JUDGE).exits(1).says("lacks `validation: custom`");
}

#[test]
#[ignore = "slow: needs g++, Python and a shell"]
fn slow_a_validator_may_be_several_files_or_scripts() {
    let cpp = [
        ("v.cpp", "#include <lib.h>\nstatic int own;\nint main() { return status() + own; }"),
        ("lib.h", "int status();"),
        ("lib.cc", "static int own = 42;\nint status() { return own; }"),
    ];
    let python =
        [("v.py", "import lib\nif __name__ == '__main__': exit(lib.OWN)"), ("lib.py", "OWN = 42")];
    let scripts = [("build", "#!/bin/sh\ncp kept run\n"), ("kept", "#!/bin/sh\nexit 42\n")];
    for files in [&cpp[..], &python, &scripts].into_iter().take(if cfg!(unix) { 3 } else { 2 }) {
        let sandbox = package("problem_format_version: 2023-07-draft\n", &[["secret/1", "1", "2"]]);
        let write =
            |name: &str, text: &str| sandbox.write(&format!("p/output_validator/{name}"), text);
        files.iter().for_each(|(name, text)| write(name, text));
        report(&sandbox, 0);
        let (name, text) = files[files.len() - 1];
        write(name, &text.replace("42", "43"));
        report(&sandbox, 1);
    }
}

#[test]
fn what_cannot_be_judged_is_refused_with_its_place() {
    for (file, text, words) in [
        ("problem.yaml", "limits: [", "p/problem.yaml"),
        ("problem.yaml", "limits: {memory: lots}", "`memory` must be a number"),
        ("problem.yaml", "type: multi-pass", "multi-pass"),
        ("problem.yaml", "validation: custom", "needs its own validator"),
        ("problem.yaml", "validator_flags: float_tolerance", "needs a number"),
        (".timelimit", "soon", "p/.timelimit"),
        ("data/secret/1.yaml", "args: [a]", "secret/1.yaml"),
        ("data/secret/2.in", "1", "2.in has no expected output"),
        ("data/secret/2.ans", "1", "2.ans has no input"),
        ("data/secret/2.in.txt", "1", "2.in.txt is named like test data"),
        ("data/secret/more/input2.txt", "1", "input2.txt is named like test data"),
        ("data/more.zip", "", "more.zip may hold cases"),
        ("data/secret/1.zip", "", "1.zip may hold cases"),
        ("data/secret/test_group.yml", "", "rename it to `.yaml`"),
        ("domjudge-problem.ini", "special_compare = 'float'", "`special_compare: float`"),
        ("data/secret/empty/test_group.yaml", "", "no cases in p/data/secret/empty"),
        ("problem.yaml", "limits: {memory: 1 024}", "not `1 024`"),
        ("problem.yaml", "limits: {time_limit: [1, 2]}", "`time_limit` must be a number"),
        ("problem.yaml", "limits: {output: -1}", "`output: -1`"),
        ("problem.yaml", "limits: {memroy: 64}", "did you mean `memory`"),
        ("problem.yaml", "limits: 5", "`limits: 5`"),
        ("problem.yaml", "time_limit: 5", "no key `time_limit`"),
        ("problem.yaml", "validator_flag: a", "did you mean `validator_flags`"),
        ("problem.yaml", "problem_format_version: 2099-01", "2099-01"),
        ("problem.yaml", "limits: {code: 0.01}", "limits.code"),
        ("problem.yaml", &"[".repeat(100_000), "nested too deeply"),
        ("data/testdata.yaml", &"{a: ".repeat(20_000), "nested too deeply"),
        ("data/testdata.yaml", &"- ".repeat(50_000), "p/data/testdata.yaml"),
        ("data/testdata.yaml", "grading: custom", "own grader"),
        ("data/testdata.yaml", "on_reject: carry on", "`on_reject: carry`"),
        ("data/secret/test_group.yaml", "static_validation_score: 5", "static validator"),
        ("include/rust/main.rs", "", "p/include/rust"),
        ("include/default/a.txt", "", "p/include/default"),
        ("output_validator/v.py", "#!/usr/bin/env python2\n", "Python 2"),
        ("output_validator/v.py2", "", "Python 2"),
    ] {
        let sandbox = package("", &[["secret/1", "1", "1"]]);
        sandbox.write(&format!("p/{file}"), text);
        sandbox.boj(&JUDGE).exits(2).says(words);
    }
    package("", &[]).boj(&JUDGE).exits(2).says("no Kattis package");

    let sandbox = package("validation: custom", &[["sample/1", "1", "1"]]);
    sandbox.write("p/output_validators/v.rs", "fn main() { std::process::exit(42) }");
    sandbox.write("p/secret.zip", "");
    sandbox.boj(&JUDGE).exits(2).says("secret.zip may hold cases");
    sandbox.write("p/data/secret/2.in", "2");
    sandbox.boj(&JUDGE).exits(2).says("2.in has no expected output");
}

const NEW: &str = "problem_format_version: 2025-09\n";

/// The whole verdict and score.
fn grade(sandbox: &Sandbox, status: i32) -> Value {
    let json = report(sandbox, status);
    json!([json["verdict"], json["score"]])
}

/// A validator that accepts every output, and takes it for the case's score.
const SCORER: &str = "fn main() {
    let output = std::io::read_to_string(std::io::stdin()).unwrap();
    std::fs::write(std::env::args().nth(3).unwrap() + \"score.txt\", output).unwrap();
    std::process::exit(42) }";

#[test]
fn the_legacy_grader_gives_the_verdict() {
    let cases = [["sample/1", "1", "2"], ["secret/1", "3", "3"], ["secret/2", "4", "4"]];
    let sandbox = package("", &cases);
    assert_eq!(grade(&sandbox, 1), json!(["WA", null]));
    sandbox.write("p/data/testdata.yaml", "grader_flags: ignore_sample");
    assert_eq!(grade(&sandbox, 0), json!(["AC", null]));
    sandbox.write("p/problem.yaml", "type: scoring");
    assert_eq!(grade(&sandbox, 0), json!(["AC", 2.0]));

    sandbox.write("p/output_validators/v.rs", SCORER);
    for (objective, range, verdict, status) in [
        ("min", "7 99", "AC", 0),
        ("max", "7 99", "PC", 1),
        ("min", "0 7", "PC", 1),
        ("max", "0 5", "JE", 2),
    ] {
        let metadata = "type: scoring\nvalidation: custom score\ngrading:\n  objective: ";
        sandbox.write("p/problem.yaml", format!("{metadata}{objective}"));
        sandbox
            .write("p/data/testdata.yaml", format!("grader_flags: ignore_sample\nrange: {range}"));
        assert_eq!(grade(&sandbox, status), json!([verdict, 7.0]), "{objective} {range}");
    }
}

#[test]
fn a_group_that_was_not_run_fails_those_that_require_it() {
    let cases = ["sample", "secret/a", "secret/b", "secret/c"].map(|it| format!("{it}/1"));
    let sandbox =
        package(&format!("{NEW}type: scoring"), &cases.each_ref().map(|it| [it, "1", "1"]));
    let configure = |group: &str, text: &str| {
        sandbox.write(&format!("p/data/secret/{group}/test_group.yaml"), text);
    };
    configure("a", "max_score: 20");
    configure("b", "max_score: 30\nrequire_pass: [sample]");
    configure("c", "max_score: 50\nrequire_pass: secret/b");
    assert_eq!(grade(&sandbox, 0), json!(["AC", 100.0]));
    sandbox.write("p/data/sample/1.ans", "2");
    assert_eq!(grade(&sandbox, 1), json!(["PC", 20.0]));
    configure("c", "max_score: 50\nrequire_pass: secret/d");
    sandbox.boj(&JUDGE).exits(2).says("`secret/d`, which is no earlier group");
    configure("c", "");
    sandbox.boj(&JUDGE).exits(2).says("needs a `max_score`");
}

#[test]
fn constants_reach_validators_flags_and_the_packages_own_submissions() {
    let constants =
        "constants: {error: 1e-1, status: {value: 43, good: 42}}\nlimits: {time_limit: 2}";
    let sandbox = package(&format!("{NEW}{constants}"), &[["secret/1", "42.05", "42"]]);
    let flags = "output_validator_args: [float_absolute_tolerance, {{error}}]";
    sandbox.write("p/data/secret/test_group.yaml", flags);
    report(&sandbox, 0);
    let own = "p/submissions/accepted/a.rs";
    sandbox.write(own, "fn main() { print!(\"{{status.good}}\") }");
    sandbox.boj(&["judge", "--package", "p", "--source", own]).exits(0);
    for (status, exit) in [("{{status.good}}", 0), ("{{status}}", 1)] {
        let validator = format!("fn main() {{ std::process::exit({status}) }}");
        sandbox.write("p/output_validator/v.rs", &validator);
        report(&sandbox, exit);
        assert_eq!(sandbox.read("p/output_validator/v.rs"), validator);
    }
}

#[test]
fn a_missing_time_limit_follows_from_the_submissions() {
    let sandbox = package("", &[["secret/1", "1", "1"]]);
    sandbox.write("p/submissions/accepted/a.rs", ECHO);
    sandbox.write("p/submissions/accepted/b.unknown", "");
    let judge = || sandbox.boj(&JUDGE).exits(0);
    judge()
        .says("because p/submissions/accepted/a.rs")
        .says("such as p/submissions/accepted/b.unknown");
    sandbox.write("p/problem.yaml", format!("{NEW}limits: {{time_resolution: 7}}"));
    judge().says("/ 7000 ms");
    sandbox.write("p/submissions/submissions.yaml", "'*/{a,c}.r*': {use_for_time_limit: false}");
    judge().says("assuming 2 s");
}

#[test]
fn the_output_limit_is_enforced() {
    let spaces = format!("1{}", " ".repeat(3 << 19));
    let sandbox = package("limits: {output: 1}", &[["secret/1", &spaces, "1"]]);
    assert_eq!(report(&sandbox, 1)["verdict"], "OLE");
    sandbox.write("p/problem.yaml", "limits: {output: 2}");
    report(&sandbox, 0);
}

#[test]
fn what_is_not_for_this_solution_is_left_alone() {
    let foreign = ["invalid_answer", "invalid_inputs", "sample/statement", "secret/-old"];
    let sandbox = package(NEW, &[["secret/1", "1", "1"]]);
    for folder in foreign {
        sandbox.write(&format!("p/data/{folder}/1.in"), "1");
        sandbox.write(&format!("p/data/{folder}/1.ans"), "2");
    }
    for file in [
        "data/sample/2.interaction",
        "data/sample/2.in.statement",
        "data/secret/1.desc",
        "include/cpp/a.h",
    ] {
        sandbox.write(&format!("p/{file}"), "");
    }
    assert_eq!(verdicts(&report(&sandbox, 0)["cases"]), "secret/1=AC");
}

#[test]
fn an_option_replaces_a_validator_that_is_missing_or_cannot_run() {
    let sandbox = package("validation: custom\nvalidator_flags: own", &[["secret/1", "1.01", "1"]]);
    let judge = |options: &[&str]| sandbox.boj(&[&JUDGE[..], options].concat());
    judge(&["--tolerance", "0.1"]).exits(0);
    judge(&["--tolerance", "0.001"]).exits(1);
    sandbox.write("p/output_validators/v.py", "#!/usr/bin/python2\n");
    sandbox.write("yes.rs", "fn main() {}");
    judge(&["--checker", "yes.rs"]).exits(0);
}
