//! Where the cache is, how large it grows, and `boj clean`.

use std::fs;

use boj_files::files_under;

use crate::sandbox::{BOJ, MAIN, Ran, Sandbox, solution};

const MB: u64 = 1 << 20;

fn size(sandbox: &Sandbox, folder: &str) -> u64 {
    files_under(&sandbox.root.join(folder)).iter().map(|it| it.metadata().unwrap().len()).sum()
}

#[test]
fn clean_leaves_only_the_verdicts_and_the_files_of_the_user() {
    let sandbox = Sandbox::new();
    sandbox.boj(&["bundle", "1000"]).exits(0);
    assert!(size(&sandbox, "target/boj") < MB);
    sandbox.write("tests/boj_1000/sample_1.out", "4\n");
    sandbox.boj(&["judge", "1000"]).exits(1);
    sandbox.write("target/boj/mine/a.rs", "");
    sandbox.boj(&["clean", "--dry-run"]).exits(0).says("its limit is 1024 MB");
    assert!(size(&sandbox, "target/boj/builds") > 0);

    sandbox.boj(&["clean"]).exits(0).says("Removed");
    assert_eq!(size(&sandbox, "target/boj"), size(&sandbox, "target/boj/history"));
    assert!(sandbox.has("target/submit/boj_1000.rs") && sandbox.has("target/boj/mine/a.rs"));
    sandbox.boj(&["list"]).says("WA");
    sandbox.boj(&["clean", "--verdicts"]).exits(0);
    assert_eq!(size(&sandbox, "target/boj"), 0);
}

#[test]
fn the_oldest_failing_outputs_make_room_for_the_newest() {
    let sandbox = Sandbox::new();
    sandbox.set("Cargo.toml", "cache-limit = 12");
    sandbox.write("a.rs", "fn main() { print!(\"{}\", \"wrong\\n\".repeat(500_000)); }");
    for folder in ["a", "b", "c", "d", "e", "f"] {
        sandbox.write(&format!("{folder}/{folder}.in"), "");
        sandbox.write(&format!("{folder}/{folder}.out"), "right\n");
        sandbox.boj(&["judge", "--source", "a.rs", "--cases", folder]).exits(1);
        assert!(size(&sandbox, "target/boj") <= 12 * MB);
        let outputs = files_under(&sandbox.root.join("target/boj/outputs"));
        assert!(outputs.iter().any(|output| output.ends_with(format!("{folder}.out"))));
    }
}

#[test]
fn a_renamed_workspace_leaves_no_builds_behind() {
    let mut sandbox = Sandbox::new();
    sandbox.boj(&["judge", "1000"]).exits(0);
    let before = size(&sandbox, "target/boj/builds");
    let renamed = sandbox.root.with_file_name("renamed");
    fs::rename(std::mem::replace(&mut sandbox.root, renamed.clone()), renamed).unwrap();
    sandbox.boj(&["judge", "1000"]).exits(0);
    assert!(size(&sandbox, "target/boj/builds") < before * 3 / 2);
}

#[test]
fn the_target_folder_is_the_one_in_cargos_configuration() {
    let sandbox = Sandbox::new();
    let folder_is = |variables: &[(&str, &str)], folder: &str| {
        let mut clean = sandbox.command(BOJ, &["clean", "--dry-run"]);
        Ran::from(clean.envs(variables.iter().copied())).exits(0).says(&format!("{folder}/boj "));
    };
    sandbox.write("home/config.toml", "build.target-dir = 'of_home'");
    folder_is(&[("CARGO_HOME", "home")], "of_home");
    sandbox.write("../.cargo/config", "[build]\ntarget-dir = 'above'");
    folder_is(&[("CARGO_HOME", "home")], "above");
    sandbox.write(".cargo/config.toml", "[build]\ntarget-dir = '내 것'");
    folder_is(&[], "내 것");
    folder_is(&[("CARGO_TARGET_DIR", "given")], "given");
}

#[test]
fn a_verdict_does_not_depend_on_the_users_variables() {
    let sandbox = Sandbox::new();
    sandbox
        .write(MAIN, solution(r#"println!("{}", a + b + option_env!("LOCAL").is_none() as i32);"#));
    let locally = |arguments: &[&str]| Ran::from(sandbox.command(BOJ, arguments).env("LOCAL", "1"));
    locally(&["judge", "1000"]).exits(1);
    assert_eq!(sandbox.boj(&["list", "--json"]).json()[0]["stale"], false);
    locally(&["bundle", "1000"]).exits(1);
}
