//! `boj init --update` in a workspace of version 0.1.0 whose `shared` has been edited.

use crate::released::released_workspace;
use crate::sandbox::{Sandbox, solution};

const ROOT: &str = "shared/src/lib.rs";

fn add(sandbox: &Sandbox, path: &str, text: &str) -> String {
    let edited = sandbox.read(path) + text;
    sandbox.write(path, &edited);
    edited
}

#[test]
fn an_edited_root_keeps_its_text_and_gains_the_new_modules() {
    let sandbox = released_workspace();
    let edited = add(&sandbox, ROOT, "pub mod mine;\n");
    sandbox.write("shared/src/mine.rs", "pub fn sum(a: i32, b: i32) -> i32 { a + b }\n");
    sandbox.boj(&["init", "--update"]).exits(0).says("added to shared/src/lib.rs: pub mod lean;");
    assert!(sandbox.read(ROOT).starts_with(&edited));
    let uses_both = "use shared::lean as _; println!(\"{}\", shared::mine::sum(a, b));";
    sandbox.write("boj_1000/src/main.rs", solution(uses_both));
    sandbox.boj(&["judge", "1000"]).exits(0);
}

#[test]
fn an_edited_root_gains_the_names_that_are_exported_now() {
    let sandbox = released_workspace();
    add(&sandbox, ROOT, "// Mine.\n");
    sandbox.boj(&["init", "--update"]).exits(0);
    let uses_both = "let _: Option<(shared::Index1, shared::ByteString)>; println!(\"{}\", a + b);";
    sandbox.write("boj_1000/src/main.rs", solution(uses_both));
    sandbox.boj(&["judge", "1000"]).exits(0);
    sandbox.boj(&["init", "--update"]).exits(0).omits("added to");
}

#[test]
fn placeholders_go_and_true_limits_stay() {
    let sandbox = Sandbox::new();
    sandbox.set("Cargo.toml", "archive = 'archive'");
    for number in [4, 6] {
        let metadata = format!("archive/testcase/boj/{number}/metadata.yaml");
        sandbox.write(&metadata, "timeLimitMs: 500\nmemoryLimitMb: 256");
    }
    for number in [3, 4] {
        sandbox.write(&format!("tests/boj_{number}/sample_1.in"), "");
    }
    let (untitled, titled) = ("title = \"\"\n", "title = \"T\"\n");
    let (time, memory) = ("time-limit = 2\n", "memory-limit = 256\n");
    let manifests = [
        ("1", vec![untitled, time, memory], vec![]),
        ("2", vec![untitled, "time-limit = 3\n", memory], vec!["time-limit = 3\n"]),
        ("2_slow", vec![untitled, time], vec![time]),
        ("3", vec![titled, time, memory], vec![titled, time, memory]),
        ("4", vec![titled, time, memory], vec![titled]),
        ("5", vec![titled, time, memory], vec![titled]),
        ("6", vec![titled, time], vec![titled, time]),
    ];
    let mut expected = Vec::new();
    for (id, old, new) in manifests {
        let (path, table) = (format!("boj_{id}/Cargo.toml"), "metadata.boj]\n");
        sandbox.boj(&["new", id, "--title", "gone"]).exits(0);
        let manifest = sandbox.read(&path);
        let is_setting = |line: &&str| line.starts_with("title") || line.contains("-limit");
        let bare = String::from_iter(manifest.split_inclusive('\n').filter(|it| !is_setting(it)));
        sandbox.write(&path, bare.replace(table, &(table.to_owned() + &old.concat())));
        expected.push((path, bare.replace(table, &(table.to_owned() + &new.concat()))));
    }
    sandbox.boj(&["init", "--update"]).exits(0).says("4: removed the placeholders for time-limit");
    for (path, manifest) in expected {
        assert_eq!(sandbox.read(&path), manifest);
    }
}

#[test]
#[ignore = "slow: cargo checks the old library and the new one"]
fn slow_an_edit_that_the_new_version_would_break_stops_the_update() {
    let sandbox = released_workspace();
    // The new version has a module of this name.
    let edited = add(&sandbox, ROOT, "pub use backtrack as lean;\n");
    let record = sandbox.read("shared/.boj-files");
    sandbox
        .boj(&["init", "--update"])
        .exits(0)
        .says("Nothing was changed")
        .says("  shared/src/lib.rs");
    assert_eq!((sandbox.read(ROOT), sandbox.read("shared/.boj-files")), (edited, record));
    assert!(!sandbox.has("shared/src/lean.rs"));

    std::fs::remove_file(sandbox.root.join(ROOT)).unwrap();
    sandbox.boj(&["init", "--update"]).exits(0).says("up to date");
}
