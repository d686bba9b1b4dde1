//! Today's tool, in the workspaces that released versions wrote. See `tests/released/README.md`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;

use crate::sandbox::{BOJ, Ran, Sandbox, checkout};

/// The other fields hold measurements or wording, and need only keep their types.
const EXACT_FIELDS: [&str; 8] =
    ["cases", "name", "problem", "seed", "stale", "title", "unsolved", "verdict"];

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

/// Every file below `folder`, as a path from there.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            files.extend(files_in(&entry.path()).iter().map(|inner| name.join(inner)));
        } else {
            files.push(name);
        }
    }
    files
}

pub fn released_workspace() -> Sandbox {
    copy_of("workspace")
}

fn copy_of(name: &str) -> Sandbox {
    let (sandbox, workspace) = (Sandbox::empty(), stored(name));
    for file in files_in(&workspace) {
        sandbox.write(file.to_str().unwrap(), fs::read(workspace.join(&file)).unwrap());
    }
    // With the versions that are downloaded already, nothing needs the network.
    sandbox.write("Cargo.lock", fs::read(checkout().join("Cargo.lock")).unwrap());
    sandbox
}

/// The stored files that the sandbox no longer holds byte for byte.
fn changed_files(sandbox: &Sandbox, name: &str) -> Vec<PathBuf> {
    let workspace = stored(name);
    let mut files = files_in(&workspace);
    files.retain(|it| fs::read(sandbox.root.join(it)).ok() != fs::read(workspace.join(it)).ok());
    files
}

/// Fields may be added, and so may cases that the tool makes, but none may be lost or change its type.
fn assert_compatible(old: &Value, new: &Value, field: &str, context: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (field, old) in old {
                let new = new.get(field).unwrap_or_else(|| panic!("no {field:?} in {context}"));
                assert_compatible(old, new, field, context);
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            let is_added = |case: &Value| {
                matches!(case["origin"].as_str(), Some("generated" | "limits"))
                    && old.iter().all(|old| old["name"] != case["name"])
            };
            let new = Vec::from_iter(new.iter().filter(|it| !is_added(it)));
            assert_eq!(old.len(), new.len(), "{field:?} in {context}");
            old.iter().zip(new).for_each(|(old, new)| assert_compatible(old, new, field, context));
        }
        (Value::Number(_), Value::Number(_)) | (Value::String(_), Value::String(_))
            if !EXACT_FIELDS.contains(&field) => {}
        _ => assert_eq!(old, new, "{field:?} in {context}"),
    }
}

fn repeat_calls(sandbox: &Sandbox, name: &str) {
    for line in fs::read_to_string(stored(name)).unwrap().lines() {
        let old: Value = serde_json::from_str(line).unwrap();
        let call = old["call"].as_str().unwrap();
        let status = old["status"].as_i64().unwrap() as i32;
        let ran = sandbox.boj(&Vec::from_iter(call.split(' '))).exits(status);
        let context = format!("`boj {call}`, which printed:\n{}", ran.stdout);
        assert_compatible(&old["printed"], &ran.json().into(), "lines", &context);
    }
}

#[test]
fn variants_sites_marked_cases_and_the_later_library_work_as_before() {
    let sandbox = copy_of("later/workspace");
    sandbox.boj(&["init", "--update"]).exits(0);
    repeat_calls(&sandbox, "later/calls.jsonl");
    sandbox.boj(&["bundle", "codeforces_4a"]).exits(0).says("https://judge.example/4/A");

    sandbox.write("old/1001 - A-B.rs", sandbox.read("boj_1001/src/main.rs"));
    sandbox.write("old/parts.rs", sandbox.read("boj_1001/src/parts.rs"));
    sandbox.write("boj_1001/src/main.rs", "// Edited since it moved in.\n");
    sandbox.boj(&["new", "--from", "old"]).exits(0).says("1 already here");
    let mut changed = changed_files(&sandbox, "later/workspace");
    changed.retain(|file| file.starts_with("tests/boj_3") || file.starts_with("boj_3"));
    assert_eq!(changed, [] as [PathBuf; 0]);
}

#[test]
fn it_is_judged_bundled_listed_tested_and_updated_as_before() {
    let sandbox = released_workspace();
    sandbox.write("broken.rs", "fn main() { missing }\n");
    repeat_calls(&sandbox, "calls.jsonl");

    sandbox.boj(&["bundle", "1"]).exits(0).says("https://judge.example/submit/1");
    assert!(sandbox.read("target/submit/boj_1.rs").starts_with("//! Adds up a list"));
    passes_through_its_shim(&sandbox);
    assert_eq!(changed_files(&sandbox, "workspace"), [] as [PathBuf; 0]);

    sandbox.boj(&["init", "--update"]).exits(0);
    let mut changed = changed_files(&sandbox, "workspace");
    changed.retain(|file| !file.starts_with("shared"));
    changed.sort();
    assert_eq!(changed, [Path::new("Cargo.toml"), Path::new("boj_2/Cargo.toml")]);
    let old = fs::read_to_string(stored("workspace/Cargo.toml")).unwrap();
    let new = sandbox.read("Cargo.toml").replace("default-members = [\"boj_*\", \"mylib\"]\n", "");
    assert_eq!(new.replace("\n[profile.test]\nopt-level = 0\n", ""), old);
    let placeholders = "title = \"\"\ntime-limit = 2\nmemory-limit = 256\n";
    let old = fs::read_to_string(stored("workspace/boj_2/Cargo.toml")).unwrap();
    assert_eq!(sandbox.read("boj_2/Cargo.toml"), old.replace(placeholders, ""));
    let fresh = Sandbox::new();
    for file in files_in(&fresh.root.join("shared")) {
        let path = format!("shared/{}", file.display());
        assert!(sandbox.read(&path) == fresh.read(&path), "{path} was not updated");
    }
    // The old solution, on today's `shared`.
    sandbox.boj(&["judge", "1"]).exits(0);
}

/// Builds the shim as cargo would, which spares cargo's build of every dependency.
fn passes_through_its_shim(sandbox: &Sandbox) {
    let shim = sandbox.root.join("target/shim").with_extension(env::consts::EXE_EXTENSION);
    let shim = shim.to_str().unwrap();
    let mut rustc = sandbox.command("rustc", &["--edition=2021", "tests/fixtures.rs", "-o", shim]);
    rustc.env("CARGO", "cargo").env("CARGO_MANIFEST_DIR", sandbox.root.join("boj_1"));
    Ran::from(rustc.env("CARGO_TARGET_TMPDIR", sandbox.root.join("target/tmp"))).exits(0);

    let others = env::var_os("PATH").unwrap();
    let tool = Path::new(BOJ).parent().unwrap().to_owned();
    let path = env::join_paths([tool].into_iter().chain(env::split_paths(&others))).unwrap();
    let ran = Ran::from(sandbox.command(shim, &[]).env("PATH", path)).exits(0);
    for name in
        ["sample_1", "judge::inputs_are_valid", "judge::generated_cases", "judge::wrong::zero"]
    {
        let start = format!("test boj_1::{name} ");
        let passed = ran.stdout.lines().any(|it| it.starts_with(&start) && it.ends_with("... ok"));
        assert!(passed, "{name} did not pass in:\n{}", ran.stdout);
    }
}
