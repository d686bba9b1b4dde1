//! The kit's own files, which the tool writes out for rustc to read beside a program.

/// What `boj kit` prints.
#[doc(hidden)]
pub const MANUAL: &str = include_str!("../README.md");

/// Every file that `lib.rs` needs, itself too: its name, and its text.
#[doc(hidden)]
pub const SOURCES: [(&str, &str); 10] = [
    ("check.rs", include_str!("check.rs")),
    ("choices.rs", include_str!("choices.rs")),
    ("generator.rs", include_str!("generator.rs")),
    ("host.rs", include_str!("host.rs")),
    ("int.rs", include_str!("int.rs")),
    ("lib.rs", include_str!("lib.rs")),
    ("random.rs", include_str!("random.rs")),
    ("reader.rs", include_str!("reader.rs")),
    ("structures.rs", include_str!("structures.rs")),
    ("text.rs", include_str!("text.rs")),
];

/// Declares `mod kit`, to append to a single-file program of edition 2021 or 2024.
pub fn module_text() -> String {
    module_at(concat!(env!("CARGO_MANIFEST_DIR"), "/src/lib.rs"))
}

/// As [`module_text`], for a copy of [`SOURCES`] whose `lib.rs` is at `path`.
#[doc(hidden)]
pub fn module_at(path: &str) -> String {
    format!("\n#[allow(dead_code, unused_imports)]\n#[path = {path:?}]\nmod kit;\n")
}
