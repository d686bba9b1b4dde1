//! What the file looks like.

use boj_bundle::{Edition, Entry};

use crate::sandbox::Sandbox;

const LIBRARY: &str = "\
//! Crate docs.

/// Item docs.
pub fn used() -> u8 {
    // Why it is one.
    1
} // After the used one.

// About the unused one.
pub fn unused() {} // After the unused one.

#[cfg(test)]
mod tests {}
";

#[test]
fn the_solution_comes_first_and_as_written() {
    let main = "//! 풀이\n#![allow(dead_code)]\n\nuse b::used; // why\n\nfn main() {\n    used();\n}\n\
                #[cfg(test)]\nmod tests {\n    /* stays */\n}\n// The end.";
    let sandbox =
        Sandbox::with_library(&format!("\u{feff}{}", main.replace('\n', "\r\n")), LIBRARY);
    let text = sandbox.bundle().text;
    let library = "\n\n// b 0.0.0\n#[allow(warnings)]\npub mod b {\n\
                   pub fn used() -> u8 {\n\t// Why it is one.\n\t1\n}";
    assert!(text.starts_with(&format!("{main}{library}")), "{text}");
    assert!(!text.contains("unused") && !text.contains("docs"), "{text}");
}

#[test]
fn a_large_file_keeps_its_comments() {
    let main = format!("fn main() {{ b::used(); }}\n{}", "// A long preface.\n".repeat(5000));
    assert!(Sandbox::with_library(&main, LIBRARY).bundle().text.contains("// Why it is one."));
}

#[test]
fn lines_lead_back_to_their_files() {
    let sandbox =
        Sandbox::with_library("/// Docs.\nmod part;\nfn main() { part::go(); }\n", LIBRARY);
    sandbox.write("a/src/part.rs", "// Top.\n\npub fn go() {\n    b::used();\n}");
    let bundle = sandbox.bundle();
    let origin = |text: &str| {
        let line = bundle.text.lines().position(|line| line.contains(text)).unwrap() + 1;
        bundle.origin(line).map(|(file, line)| (file.to_owned(), line))
    };
    assert_eq!(bundle.text.lines().nth(2), Some("fn main() { part::go(); }"));
    assert_eq!(origin("fn main"), Some((sandbox.path("a/src/main.rs"), 3)));
    assert_eq!(origin("b::used"), Some((sandbox.path("a/src/part.rs"), 4)));
    assert_eq!(origin("\t1"), Some((sandbox.path("b/src/lib.rs"), 6)));
    assert_eq!(origin("pub mod b"), None);
    assert_eq!(sandbox.diagnostics(), "");
}

#[test]
fn no_path_of_this_machine_travels() {
    let sandbox = Sandbox::new("fn main() { println!(env!(\"CARGO_MANIFEST_DIR\")); }");
    let bundle = sandbox.bundle();
    assert_eq!(bundle.text.trim_end(), "fn main() { println!(\".\"); }");
    assert!(
        bundle.warnings[0].to_string().contains("main.rs:1: CARGO_MANIFEST_DIR"),
        "{:?}",
        bundle.warnings
    );
}

#[test]
fn a_helper_sees_dev_dependencies_but_kit_is_left_alone() {
    let mut sandbox = Sandbox::with_library("", LIBRARY);
    sandbox.package("a", "[dev-dependencies]\nb.path = '../b'\nkit.path = 'missing'");
    sandbox.write("a/judge/generator.rs", "use kit::Rng;\nfn main() { b::used(); }");
    sandbox.entry = Entry::File(boj_bundle::LooseFile {
        path: sandbox.path("a/judge/generator.rs"),
        ..Default::default()
    });
    let text = sandbox.bundle().text;
    assert!(text.starts_with("use kit::Rng;") && text.contains("pub fn used"), "{text}");

    sandbox.write("b/Cargo.toml", "broken");
    sandbox.write("a/judge/generator.rs", "use std::io;\nfn main() { io::stdin(); kit::run(); }");
    assert!(!sandbox.bundle().text.contains("mod"));
}

#[test]
fn dependencies_for_a_target_stay_under_its_condition() {
    let sandbox = Sandbox::with_library("fn main() {\n#[cfg(windows)]\nb::used();\n}", LIBRARY);
    sandbox.package("a", "[target.'cfg(windows)'.dependencies]\nb.path = '../b'");
    let text = sandbox.bundle().text;
    assert!(
        text.contains("#[cfg(windows)]\nb::used") && text.contains("target_os = \"windows\""),
        "{text}"
    );
}

#[test]
fn the_compiler_finds_what_needs_types_to_adapt() {
    let main = "fn main() { for row in &[[1]] { (*row).into_iter().enumerate().any(|(_, &x)| x == 1); }\n\
                [(1, &2)].iter().for_each(|(_, &x)| assert!(x == 2)); }";
    let mut sandbox = Sandbox::new(main);
    sandbox.write("a/Cargo.toml", "[package]\nname = 'a'\nedition = '2018'");
    sandbox.edition = Edition::E2024;
    assert_eq!(sandbox.diagnostics(), "");
    assert!(sandbox.bundle().text.contains("(*row).iter()"));
}

#[test]
fn a_rule_stays_only_if_some_call_may_match_it() {
    let library = "#[macro_export] macro_rules! read {
        (plain $($rest:tt)*) => { $crate::read!(@inner $($rest)*) };
        (absent) => { $crate::read!(@orphan) };
        (@inner $dollar:tt $(optional)? passed) => { 1 };
        (@orphan) => { 2 };
    }";
    let main = "fn main() { let _: u8 = b::read!(plain $ passed); }";
    let sandbox = Sandbox::with_library(main, library);
    let text = sandbox.bundle().text;
    assert!(!text.contains("absent") && !text.contains("orphan"), "{text}");
    assert_eq!(sandbox.diagnostics(), "");
}

#[test]
fn included_expressions_and_impls_in_functions_survive() {
    let library = "pub struct Unit;\nfn unused() { impl Unit { pub fn one() -> usize { 1 } } }";
    let main = "fn main() { let sum = include!(\"sum.in\"); assert_eq!(sum, b::Unit::one()); }";
    let sandbox = Sandbox::with_library(main, library);
    sandbox.write("a/src/sum.in", "vec![1].len() + 0");
    assert_eq!(sandbox.diagnostics(), "");
}

#[test]
fn a_method_of_an_alias_stays_though_nothing_names_the_alias() {
    let library = "pub struct Stack<P>(P);\npub struct Shared;\npub type SharedStack = Stack<Shared>;\n\
                   impl SharedStack { pub fn shared() -> Self { Stack(Shared) } }";
    let sandbox = Sandbox::with_library("fn main() { b::Stack::shared(); }", library);
    assert_eq!(sandbox.diagnostics(), "");
}
