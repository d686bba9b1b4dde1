//! What `new`, `import` and moving in take from an archive.

use crate::import::task;
use crate::sandbox::Sandbox;

/// Problems 2001 to 2003, each with one sample whose answer is on two lines.
fn with_archive(metadata: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for number in 2001..=2003 {
        for (name, text) in
            [("metadata.yaml", metadata), ("sample_1.in", "2"), ("sample_1.out", "1\n2")]
        {
            sandbox.write(&format!("a/testcase/boj/{number}/{name}"), text);
        }
    }
    sandbox.write("old/2003.rs", "fn main() {}\n");
    sandbox
}

#[test]
fn the_checker_comes_with_the_samples() {
    let sandbox = with_archive("isSpecialJudge: true");
    for number in 2001..=2003 {
        sandbox.write(&format!("a/testcase/boj/{number}/checker.cpp"), "int main() {}\n");
    }
    sandbox.boj(&["new", "2001", "--archive", "a"]).exits(0).says("boj_2001/judge");
    sandbox.boj_with_input(&["import", "--archive", "a"], task("boj.kr/2002", &["3\n"])).exits(0);
    sandbox.boj(&["new", "--from", "old", "--archive", "a"]).exits(0);
    for number in 2001..=2003 {
        assert!(sandbox.read(&format!("boj_{number}/judge/checker.cpp")).starts_with("int main"));
    }
    sandbox.boj(&["set", "2001", "tolerance=1e-6"]).exits(0).says("checker.cpp decides");

    // The user's own rule comes first, and a variant has its original's.
    std::fs::remove_dir_all(sandbox.root.join("boj_2001")).unwrap();
    sandbox.boj(&["new", "2001", "--archive", "a", "--tolerance", "1e-6"]).exits(0);
    sandbox.boj(&["new", "2001_b", "--archive", "a"]).exits(0);
    assert!(!sandbox.has("boj_2001/judge") && !sandbox.has("boj_2001_b/judge"));
}

#[test]
fn a_copied_sample_rejects_no_answer_that_the_archive_takes() {
    for (metadata, output, status) in
        [("title: T", "1 2", 0), ("title: T", "2 1", 1), ("isSpecialJudge: true", "2 1", 0)]
    {
        let sandbox = with_archive(metadata);
        sandbox.write("a.rs", format!("fn main() {{ println!(\"{output}\") }}"));
        sandbox.boj(&["new", "2001", "--archive", "a", "--from", "a.rs"]).exits(0);
        let report = sandbox.boj(&["judge", "2001", "--json"]).json().remove(0);
        assert_eq!(report["cases"][0]["verdict"] == "WA", status == 1, "{report}");
        assert_ne!(report["cases"][0]["verdict"], "PE");
    }
}

#[test]
fn a_limit_that_nobody_gave_beats_no_other() {
    let sandbox = with_archive("timeLimitMs: 700\nmemoryLimitMb: 32");
    sandbox.write("a.rs", "fn main() { println!(\"1\\n2\") }");
    sandbox.boj(&["new", "2001", "--from", "a.rs"]).exits(0);
    sandbox.boj_with_input(&["import"], r#"{"url": "boj.kr/2002"}"#).exits(0).says("no limits");
    for number in [2001, 2002] {
        assert!(!sandbox.read(&format!("boj_{number}/Cargo.toml")).contains("limit"));
    }
    sandbox.boj(&["judge", "2001", "--archive", "a"]).exits(0).says("700 ms");

    sandbox.boj(&["set", "2001", "time-limit=5"]).exits(0);
    sandbox.boj(&["new", "2001_b", "--from", "a.rs", "--archive", "a"]).exits(0);
    sandbox.boj(&["judge", "2001_b", "--archive", "a"]).exits(0).says("5000 ms");
}
