//! The kit as text.

const MODULES: [(&str, &str); 7] = [
    ("check", include_str!("check.rs")),
    ("choices", include_str!("choices.rs")),
    ("generator", include_str!("generator.rs")),
    ("int", include_str!("int.rs")),
    ("random", include_str!("random.rs")),
    ("reader", include_str!("reader.rs")),
    ("text", include_str!("text.rs")),
];

/// The whole kit as `mod kit { ... }`, to append to a single-file program of edition 2021 or 2024.
pub fn module_text() -> String {
    let mut text = String::from("\n#[allow(dead_code, unused_imports)]\nmod kit {\n");
    for (name, body) in MODULES {
        text += &format!("mod {name} {{\n{body}}}\n");
    }
    let exports = include_str!("lib.rs").lines().filter(|line| line.starts_with("pub use"));
    for export in exports.filter(|export| !export.contains("::source::")) {
        text += export;
        text.push('\n');
    }
    text + "}\n"
}
