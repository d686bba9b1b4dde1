//! A bundle follows its own inputs, and nothing else.

use std::fs::File;
use std::process::Command;
use std::time::SystemTime;

use crate::sandbox::{Sandbox, said};

const MAIN: &str = "fn main() { b::first(); }";
const LIBRARY: &str = "pub fn first() {}\n#[cfg(feature = \"more\")]\npub fn first() { more(); }";

#[test]
fn each_input_is_followed() {
    let sandbox = Sandbox::with_library(MAIN, LIBRARY);
    sandbox.package("b", "[features]\nmore = []");
    let bundle = sandbox.bundle();
    for input in ["Cargo.toml", "a/Cargo.toml", "a/src/main.rs", "b/Cargo.toml", "b/src/lib.rs"] {
        assert!(bundle.inputs.contains(&sandbox.path(input)), "{input}: {:?}", bundle.inputs);
    }
    assert!(!bundle.text.contains("more"));
    sandbox.package("b", "[features]\ndefault = ['more']\nmore = []");
    assert!(sandbox.bundle().text.contains("more()"));
    sandbox.write("b/src/lib.rs", "pub fn first() { edited(); }");
    assert!(sandbox.bundle().text.contains("edited()"));
    assert!(!sandbox.path("Cargo.lock").exists());
}

#[test]
fn other_problems_change_nothing() {
    let sandbox = Sandbox::with_library(MAIN, LIBRARY);
    sandbox.package("b", "[features]\nmore = []");
    let alone = sandbox.bundle().text;
    sandbox.package("greedy", "[dependencies]\nb = { path = '../b', features = ['more'] }");
    sandbox.write("broken/Cargo.toml", "[package");
    sandbox.write("missing/src/main.rs", "");
    std::fs::remove_dir_all(sandbox.path("target")).unwrap();
    assert_eq!(sandbox.bundle().text, alone);
}

#[test]
fn a_damaged_cache_is_made_again() {
    let sandbox = Sandbox::new("fn main() {}");
    let text = sandbox.bundle().text;
    for entry in std::fs::read_dir(sandbox.path("target/cache/bundles")).unwrap() {
        std::fs::write(entry.unwrap().path(), "{").unwrap();
    }
    assert_eq!(sandbox.bundle().text, text);
}

/// A library whose constant is what its build script makes of `text`, an expression.
fn with_script(text: &str, more: &str) -> Sandbox {
    let library = r#"pub const TEXT: &str = env!("TEXT");"#;
    let sandbox = Sandbox::with_library("fn main() { _ = b::TEXT; }", library);
    let say = r#"println!("cargo:rustc-env=TEXT=<{text}>");"#;
    sandbox.write("b/build.rs", format!("{more}\nfn main() {{ let text = {text}; {say} }}"));
    sandbox
}

/// As when a backup is restored or an archive is unpacked.
fn write_older(sandbox: &Sandbox, name: &str, content: &str) {
    sandbox.write(name, content);
    let file = File::options().write(true).open(sandbox.path(name)).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30)).unwrap();
}

#[test]
#[ignore = "slow: builds a build script several times"]
fn slow_all_that_a_build_script_reads_is_followed() {
    let text = r#"{
        println!("cargo::rerun-if-changed=data");
        let (first, files) = (std::fs::read_to_string("data/1").unwrap(), std::fs::read_dir("data").unwrap());
        format!("{first} {} {} {}", files.count(), part::N, c::N)
    }"#;
    let sandbox = with_script(text, "#[path = \"../a part.rs\"] mod part;");
    sandbox.write("Cargo.toml", "[workspace]\nmembers = ['a']");
    sandbox.package("b", "[build-dependencies]\nc.path = '../c'");
    sandbox.package("c", "");
    sandbox.write("c/src/lib.rs", "pub const N: u8 = 0;");
    sandbox.write("a part.rs", "pub const N: u8 = 0;");
    sandbox.write("b/data/1", "x");
    assert!(sandbox.bundle().text.contains("<x 1 0 0>"));
    for (name, content, expected) in [
        ("b/data/1", "y", "<y 1 0 0>"),
        ("b/data/2", "", "<y 2 0 0>"),
        ("a part.rs", "pub const N: u8 = 1;", "<y 2 1 0>"),
        ("c/src/lib.rs", "pub const N: u8 = 1;", "<y 2 1 1>"),
    ] {
        write_older(&sandbox, name, content);
        let bundle = sandbox.bundle();
        assert!(bundle.text.contains(expected), "{name}: {}", bundle.text);
        assert!(bundle.inputs.contains(&sandbox.path(name)), "{name}: {:?}", bundle.inputs);
    }
}

#[test]
#[ignore = "slow: builds a build script twice"]
fn slow_a_file_that_changes_during_the_build_is_read_again() {
    let text = r#"{
        let text = std::fs::read_to_string("data").unwrap();
        std::fs::write("data", "new").unwrap();
        text
    }"#;
    let sandbox = with_script(text, "");
    sandbox.write("b/data", "old");
    assert!(sandbox.bundle().text.contains("<old>"));
    assert!(sandbox.bundle().text.contains("<new>"));
}

/// A test cannot safely set its own variables, so it starts itself again with them.
#[test]
#[ignore = "slow: builds a build script several times"]
fn slow_the_variables_of_a_build_script_are_followed() {
    if let Some(folder) = std::env::var_os("BOJ_SANDBOX") {
        return println!("{}", crate::sandbox::bundle_in(folder.as_ref()).text);
    }
    let text = r#"{
        println!("cargo:rerun-if-env-changed=BOJ_RUN");
        format!("{} {}", option_env!("BOJ_BUILT").unwrap(), std::env::var("BOJ_RUN").unwrap())
    }"#;
    let sandbox = with_script(text, "");
    for (built, run) in [("0", "0"), ("1", "0"), ("1", "1")] {
        let mut test = Command::new(std::env::current_exe().unwrap());
        test.args(["--ignored", "--nocapture", "--exact", std::thread::current().name().unwrap()]);
        test.env("BOJ_SANDBOX", sandbox.path("")).env("BOJ_BUILT", built).env("BOJ_RUN", run);
        let ran = test.output().unwrap();
        let expected = format!("<{built} {run}>");
        assert!(
            String::from_utf8_lossy(&ran.stdout).contains(&expected),
            "{expected}{}",
            said(&ran)
        );
    }
}

#[test]
fn a_broken_library_is_still_an_input() {
    let sandbox = Sandbox::with_library(MAIN, LIBRARY);
    sandbox.write("b/Cargo.toml", "[package");
    assert!(sandbox.inputs().contains(&sandbox.path("b/Cargo.toml")));
}
