//! Code that is broken, and crates that cannot be inlined.

use boj_bundle::{Edition, Error};

use crate::sandbox::Sandbox;

#[test]
fn a_missing_module_is_the_users_fault() {
    let sandbox = Sandbox::new("\nmod absent;\nfn main() {}");
    let Err(Error::Syntax(file, 2, flaw)) = sandbox.try_bundle() else {
        panic!("not a syntax error")
    };
    assert_eq!(file, sandbox.path("a/src/main.rs"));
    assert!(flaw.to_string().starts_with("file not found for module `absent`"), "{flaw}");
    sandbox.write("a/src/absent.rs", "#[path = \"absent.rs\"] mod again;");
    assert!(sandbox.error().contains("contains itself"));
}

#[test]
fn an_open_delimiter_is_left_to_rustc() {
    let sandbox = Sandbox::new("mod part;\nfn main() {}");
    sandbox.write("a/src/part.rs", "\nfn open() {\n");
    assert!(sandbox.diagnostics().contains("unclosed delimiter"));
    assert_eq!(sandbox.bundle().origin(2), Some((sandbox.path("a/src/part.rs").as_path(), 2)));
}

#[test]
fn cp949_is_named() {
    let sandbox = Sandbox::new("");
    sandbox.write("a/src/main.rs", b"// \xc7\xae\xc0\xcc\nfn main() {}");
    assert!(sandbox.error().contains("main.rs:1: this is saved as CP949"));
}

#[test]
fn a_procedural_macro_is_refused_only_where_it_is_used() {
    let library = "pub use c::Thing;\npub fn plain() {}";
    let sandbox = Sandbox::with_library("fn main() { b::plain(); }", library);
    sandbox.package("b", "[dependencies]\nc.path = '../c'");
    sandbox.package("c", "[lib]\nproc-macro = true");
    sandbox.write("c/src/lib.rs", "#[proc_macro_derive(Thing)]\npub fn derive() {}");
    assert!(!sandbox.bundle().text.contains("Thing"));
    sandbox.write("a/src/main.rs", "#[derive(b::Thing)]\nstruct A;\nfn main() {}");
    let error = sandbox.error();
    assert!(
        error.starts_with("cannot bundle c 0.0.0, which b uses: it is a procedural macro"),
        "{error}"
    );
}

#[test]
#[ignore = "slow: builds a build script"]
fn slow_native_code_is_refused_only_where_it_is_used() {
    let sandbox = Sandbox::with_library("fn main() {}", "pub fn native() {}");
    sandbox.write("b/build.rs", "fn main() { println!(\"cargo:rustc-link-lib=z\"); }");
    assert_eq!(sandbox.bundle().text.trim_end(), "fn main() {}");
    sandbox.write("a/src/main.rs", "fn main() { b::native(); }");
    assert!(
        sandbox
            .error()
            .contains("b 0.0.0, which a uses: its build script links the native library `z`")
    );
}

#[test]
#[ignore = "slow: expands to the limit"]
fn slow_a_runaway_macro_ends() {
    let library = "macro_rules! grow { ($($t:tt)*) => { grow!(($($t)*) ($($t)*)); grow!($($t)* x); } }\n\
                   grow!(x);\npub fn used() {}";
    assert!(
        Sandbox::with_library("fn main() { b::used(); }", library)
            .bundle()
            .text
            .contains("fn used")
    );
}

/// Half-typed code reaches the bundler on every save under `watch`.
#[test]
fn mangled_code_never_panics() {
    const SOURCES: [&str; 5] = [
        include_str!("../programs/solutions/forms/src/main.rs"),
        include_str!("../programs/libraries/traps/src/lib.rs"),
        include_str!("../programs/libraries/of_2015/src/lib.rs"),
        include_str!("../programs/libraries/of_2018/src/lib.rs"),
        include_str!("../programs/libraries/of_2024/src/lib.rs"),
    ];
    let rounds = std::env::var("BOJ_MANGLE_ROUNDS").map_or(40, |rounds| rounds.parse().unwrap());
    let mut sandbox = Sandbox::new("");
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut mangled = || {
            let source = SOURCES[random.usize(..SOURCES.len())];
            let mut words: Vec<&str> =
                source.split_inclusive(|it: char| !it.is_alphanumeric() && it != '_').collect();
            let movable: Vec<usize> = (0..words.len())
                .filter(|&at| {
                    !words[at].contains(['(', ')', '[', ']', '{', '}', '"', '\'', '/', '*', '\n'])
                })
                .collect();
            for _ in 0..random.usize(1..200) {
                let [to, from] = [(); 2].map(|()| movable[random.usize(..movable.len())]);
                words[to] = if random.bool() { "" } else { words[from] };
            }
            words.concat()
        };
        sandbox.write(
            "a/src/main.rs",
            mangled() + "\nuse a::*;\nfn keep() { run(); Noisy; Counter.count(); }",
        );
        sandbox.write("a/src/lib.rs", mangled());
        let year = [2015, 2018, 2021, 2024][random.usize(..4)];
        sandbox.write("a/Cargo.toml", format!("[package]\nname = 'a'\nedition = '{year}'"));
        sandbox.edition = if random.bool() { Edition::E2021 } else { Edition::E2024 };
        assert!(!matches!(sandbox.try_bundle(), Err(Error::Other(_))), "seed {seed}");
    }
}
