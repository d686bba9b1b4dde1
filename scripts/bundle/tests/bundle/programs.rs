//! The programs under `tests/programs`.

use std::path::{Path, PathBuf};

use boj_bundle::{Bundle, Edition, Entry, Layout, Pruning, Request, bundle};

pub const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/bundle");

pub type Form = (Edition, Layout, Pruning);
pub const READABLE: Form = (Edition::E2021, Layout::Readable, Pruning::Items);
pub const MINIFIED: Form = (Edition::E2021, Layout::Minified, Pruning::Items);

pub fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/solutions").join(name)
}

pub fn bundled(name: &str, (edition, layout, pruning): Form) -> Bundle {
    let (manifest, cache) = (&folder(name).join("Cargo.toml"), &Path::new(SCRATCH).join("cache"));
    let request = Request { manifest, entry: Entry::Solution, edition, pruning, layout, cache };
    bundle(&request).unwrap_or_else(|error| panic!("{name}: {error}"))
}

#[test]
fn the_pinned_crates_are_small_and_carry_their_notices() {
    for (name, readable, minified) in [
        ("input_only", 24_000, 14_000),
        ("markers", 24_000, 14_000),
        ("six_methods", 56_000, 30_000),
        ("six_methods_and_markers", 56_000, 30_000),
    ] {
        for (form, limit) in [(READABLE, readable), (MINIFIED, minified)] {
            let text = bundled(name, form).text;
            assert!(text.len() <= limit, "{name} {form:?} takes {} bytes", text.len());
            assert!(text.contains("// proconio 0.5.0, MIT OR Apache-2.0\n// Copyright 2019 "));
            assert_eq!(text.matches("Permission is hereby granted").count(), 1);
        }
    }
}

#[test]
#[ignore = "needs rustc 1.85, named by BOJ_OLDEST_RUSTC"]
fn the_oldest_rustc_gives_no_warning() {
    let rustc =
        std::env::var_os("BOJ_OLDEST_RUSTC").expect("BOJ_OLDEST_RUSTC should name rustc 1.85");
    for name in ["every_method", "forms", "six_methods", "local_crates"] {
        for edition in [Edition::E2021, Edition::E2024] {
            let form = (edition, Layout::Readable, Pruning::Items);
            crate::slow_differential::compiled(name, form, &rustc, "--emit=metadata");
        }
    }
}
