use serde_json::json;

use crate::sandbox::Sandbox;

pub fn task(url: &str, inputs: &[&str]) -> String {
    let tests = Vec::from_iter(inputs.iter().map(|input| json!({"input": input, "output": "0\n"})));
    let name = "../\"A-B\"\n빼기";
    json!({"name": name, "url": url, "memoryLimit": 64, "timeLimit": 500, "tests": tests, "other": 1})
        .to_string()
}

#[test]
fn importing_again_adds_only_what_is_missing() {
    let sandbox = Sandbox::new();
    let url = "https://www.acmicpc.net/problem/1001";
    sandbox.boj_with_input(&["import"], task(url, &["1 1\n"])).exits(0).says("1 sample");
    assert!(sandbox.read("boj_1001/Cargo.toml").contains("time-limit = 0.5\nmemory-limit = 64\n"));
    assert_eq!(sandbox.boj(&["list", "--json"]).json()[1]["title"], "../\"A-B\"\n빼기");

    sandbox.write("boj_1001/src/main.rs", "mine");
    sandbox.write("tests/boj_1001/sample_1.in", "1 1 \r\n");
    sandbox.write("tests/boj_1001/sample_2.in", "mine");
    sandbox.write("again.json", format!("\u{feff}{}", task(url, &["1 1\n", "2 2\n"])));
    sandbox.boj(&["import", "again.json"]).exits(0).says("added 1 sample");
    assert_eq!(sandbox.read("boj_1001/src/main.rs"), "mine");
    assert_eq!(sandbox.read("tests/boj_1001/sample_2.in"), "mine");
    assert_eq!(sandbox.read("tests/boj_1001/sample_3.in"), "2 2\n");
}

#[test]
fn anything_else_is_refused_and_leaves_nothing() {
    let sandbox = Sandbox::new();
    let import = |json: &str| sandbox.boj_with_input(&["import"], json).exits(2);
    import(&task("https://codeforces.com/problemset/problem/4/A", &[]))
        .says("not a Baekjoon address");
    import(&task("https://www.acmicpc.net/problem/4", &[]).replace(":500", ":-5"))
        .says("time limit");
    import("{\n\"url\": ").says("line 2");
    import("").says("holds no problem");
    assert!(!sandbox.has("boj_4"));
}
