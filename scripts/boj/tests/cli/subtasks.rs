//! Points by subtask, from `boj set` to the file to submit.

use serde_json::json;

use crate::sandbox::{BOJ, MAIN, Ran, Sandbox, solution};

/// Its solution is wrong from 100 on.
fn workspace() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(MAIN, solution("println!(\"{}\", a % 100 + b);"));
    for (name, first) in [("large/1", 500), ("large/2", 5), ("small/1", 7)] {
        sandbox.write(&format!("tests/boj_1000/{name}.in"), format!("{first} 0\n"));
        sandbox.write(&format!("tests/boj_1000/{name}.out"), format!("{first}\n"));
    }
    sandbox.boj(&["set", "1000", "subtasks.small=30", "subtasks.large=70"]).exits(0);
    sandbox
}

#[test]
fn a_folder_earns_its_points_if_all_its_cases_pass() {
    let sandbox = workspace();
    let grade = |status: i32| {
        let report = sandbox.boj(&["judge", "1000", "--json"]).exits(status).json().remove(0);
        json!([report["verdict"], report["score"], report["groups"][0]])
    };
    let large =
        |verdict: &str, score: f64| json!({"name": "large", "verdict": verdict, "score": score});
    assert_eq!(grade(1), json!(["PC", 30.0, large("WA", 0.0)]));
    sandbox.boj(&["judge", "1000"]).says("score 0/70").says("PC Partially correct  score 30/100");
    sandbox.write("tests/boj_1000/small/1.out", "8\n");
    assert_eq!(grade(1), json!(["WA", 0.0, large("WA", 0.0)]));
    sandbox.write("tests/boj_1000/small/1.out", "7\n");
    sandbox.write("tests/boj_1000/large/1.out", "0\n");
    assert_eq!(grade(0), json!(["AC", 100.0, large("AC", 70.0)]));
    sandbox.write("tests/boj_1000/sample_1.out", "4\n");
    assert_eq!(grade(1), json!(["WA", 100.0, large("AC", 70.0)]));

    sandbox.boj(&["set", "1000", "subtasks.smal=1"]).exits(0);
    sandbox.boj(&["judge", "1000"]).exits(2).says("did you mean `small`");
}

#[test]
fn an_intended_score_is_bundled_and_held() {
    let sandbox = workspace();
    let test =
        || Ran::from(sandbox.command(BOJ, &["test"]).current_dir(sandbox.root.join("boj_1000")));
    sandbox.boj(&["bundle", "1000"]).exits(1).says("`boj set 1000 intended-score=30`");
    assert!(!sandbox.has("target/submit/boj_1000.rs"));
    test().exits(1);

    sandbox.boj(&["set", "1000", "intended-score=30"]).exits(0);
    sandbox.boj(&["bundle", "1000"]).exits(0).says("score 30/100").omits("Verified");
    assert!(sandbox.has("target/submit/boj_1000.rs"));
    test().exits(0).says("intended_score ... ok");

    sandbox.write("tests/boj_1000/small/1.out", "8\n");
    sandbox.boj(&["bundle", "1000"]).exits(1);
    test().exits(1).says("score 0/100");
}
