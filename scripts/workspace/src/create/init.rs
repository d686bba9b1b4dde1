//! A fresh workspace that needs only the installed tool.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use boj_files::{cannot_read, cannot_write, create_new, read_bytes};

use super::append::append_lines;
use super::{Library, NewProblem, Start, Supplies, template};
use crate::{Fault, ProblemSettings, Workspace};

const FILES: &[(&str, &str)] = &[
    ("Cargo.toml", include_str!("../../assets/workspace.toml")),
    ("README.md", include_str!("../../assets/readme.md")),
    (".cargo/config.toml", include_str!("../../assets/cargo-config.toml")),
    (".gitattributes", "* text=auto eol=lf\n"),
    (".gitignore", "/target/\n"),
    (".vscode/extensions.json", include_str!("../../assets/vscode/extensions.json")),
    (".vscode/launch.json", include_str!("../../assets/vscode/launch.json")),
    (".vscode/settings.json", include_str!("../../assets/vscode/settings.json")),
    (".vscode/tasks.json", include_str!("../../assets/vscode/tasks.json")),
    ("mylib/Cargo.toml", include_str!("../../assets/mylib.toml")),
    ("mylib/src/lib.rs", include_str!("../../assets/mylib.rs")),
    ("rustfmt.toml", "use_small_heuristics = \"Max\"\n"),
    ("tests/boj_1000/largest.in", "9 9\n"),
    ("tests/boj_1000/largest.out", "18\n"),
    ("tests/boj_1000/sample_1.in", "1 2\n"),
    ("tests/boj_1000/sample_1.out", "3\n"),
    ("tests/fixtures.rs", include_str!("../../assets/fixtures.rs")),
];

/// A folder made on a Git host may hold these already. The user's own stay.
const OPTIONAL: [&str; 5] =
    ["README.md", ".gitattributes", ".gitignore", ".vscode", "rustfmt.toml"];

/// Fills `root`, which may exist as long as nothing in it is in the way.
pub fn init_workspace(root: &Path, library: Library) -> Result<()> {
    let draft = fs::create_dir_all(root)
        .and_then(|()| tempfile::Builder::new().prefix(".new-").tempdir_in(root))
        .with_context(|| cannot_write(root))?;
    write_workspace(draft.path(), library)?;

    let mut names = Vec::new();
    for entry in fs::read_dir(draft.path())? {
        let name = entry?.file_name();
        let taken = root.join(&name);
        if !taken.exists() {
            names.push(name);
        } else {
            ensure!(OPTIONAL.iter().any(|optional| name == *optional), Fault::InTheWay(taken));
        }
    }
    // The manifest comes last: only then is the folder a workspace.
    names.sort_by_key(|name| name == "Cargo.toml");
    for name in names {
        fs::rename(draft.path().join(&name), root.join(&name))
            .with_context(|| cannot_write(root))?;
    }
    Ok(())
}

/// Adds `target/` to a `.gitignore` that was there before the workspace. Returns whether it had to.
pub fn ignore_target(root: &Path) -> Result<bool> {
    let path = root.join(".gitignore");
    let rules = read_bytes(&path)?;
    let rules = String::from_utf8_lossy(&rules);
    // The last rule that matches decides.
    let last = rules.lines().map(str::trim_end).rfind(|rule| {
        rule.trim_start_matches('!').trim_start_matches("**").trim_matches('/') == "target"
    });
    let is_missing = last.is_none_or(|rule| rule.starts_with('!'));
    if is_missing {
        append_lines(&path, &["/target/"])?;
    }
    Ok(is_missing)
}

fn write_workspace(root: &Path, library: Library) -> Result<()> {
    for (name, text) in FILES {
        create_new(&root.join(name), text)?;
    }
    for (name, text) in template::BUILT_IN {
        create_new(&root.join("templates").join(format!("{name}.rs")), text)?;
    }
    library.refresh(&root.join("shared"))?;

    let workspace = Workspace::find(root)?.with_context(|| cannot_read(root))?;
    let settings = ProblemSettings::of_page(Some("A+B".to_owned()), Some(2000.0), Some(128.0))?;
    let start = Start::Text(include_str!("../../assets/a_plus_b.rs").to_owned());
    let example = NewProblem { id: "1000".parse()?, start, settings };
    example.create(&workspace, &Supplies::default()).map(drop)
}
