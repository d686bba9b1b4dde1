//! A bundle follows its own inputs, and nothing else.

use crate::sandbox::Sandbox;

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
