//! The start of a `judge/` folder.

use std::path::{Path, PathBuf};

use anyhow::Result;
use boj_files::create_new;
use boj_workspace::{Problem, Role};

const TEMPLATES: [(Role, &str); 2] = [
    (Role::Generator, include_str!("../assets/judge/generator.rs")),
    (Role::Reference, include_str!("../assets/judge/reference.rs")),
];

pub enum Started {
    Written(PathBuf),
    /// The folder had a program for this role, in whatever language.
    Kept(PathBuf),
}

/// Writes a generator and a reference to fill in, where the problem has none.
pub fn start_judge_folder(
    problem: &Problem,
    is_source: impl Fn(&Path) -> bool,
) -> Result<Vec<Started>> {
    let start = |(role, text): (Role, &str)| {
        if let Some(path) = problem.program(role, &is_source)?.or_else(|| problem.unfilled(role)) {
            return Ok(Started::Kept(path));
        }
        let path = problem.judge_folder().join(role.name()).with_extension("rs");
        create_new(&path, text).map(|()| Started::Written(path))
    };
    TEMPLATES.into_iter().map(start).collect()
}
