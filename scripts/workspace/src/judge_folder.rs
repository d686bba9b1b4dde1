//! A problem's `judge/` folder, whose programs are found by their names.

use std::path::{Path, PathBuf};

use anyhow::Result;
use boj_files::{create_new, entries_in, read_source};

/// What a program in a `judge/` folder does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Generator,
    Reference,
    Validator,
    Checker,
    Interactor,
}

impl Role {
    pub const ALL: [Self; 5] =
        [Self::Generator, Self::Reference, Self::Validator, Self::Checker, Self::Interactor];

    /// The name of its file, without the extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Generator => "generator",
            Self::Reference => "reference",
            Self::Validator => "validator",
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        }
    }

    /// The option that names such a program, without its dashes.
    pub fn option(self) -> &'static str {
        if self == Self::Generator { "gen" } else { self.name() }
    }
}

pub enum Started {
    Written(PathBuf),
    Kept(PathBuf),
}

#[derive(Clone, Debug)]
pub struct JudgeFolder(pub PathBuf);

impl JudgeFolder {
    /// The source files that are named for `role` and filled in. More than one is a mistake.
    pub fn programs(&self, role: Role, is_source: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let mut found = entries_in(&self.0);
        // Java wants `Checker.java`.
        found.retain(|path| {
            path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(role.name()))
                && (is_source(path) || !is_by_product(path))
                && path.is_file()
                && !is_unfilled(path)
        });
        // One in an unknown language is an error when it is built, unless a known one is there.
        if found.iter().any(|path| is_source(path)) {
            found.retain(|path| is_source(path));
        }
        found
    }

    /// Writes a program for `role` to fill in, unless there is one, in whatever language.
    pub fn start(&self, role: Role, is_source: impl Fn(&Path) -> bool) -> Result<Started> {
        if let Some(path) = self.programs(role, is_source).pop().or_else(|| self.unfilled(role)) {
            return Ok(Started::Kept(path));
        }
        let template = match role {
            Role::Generator => include_str!("../assets/judge/generator.rs"),
            Role::Reference => include_str!("../assets/judge/reference.rs"),
            Role::Validator => include_str!("../assets/judge/validator.rs"),
            Role::Checker => include_str!("../assets/judge/checker.rs"),
            Role::Interactor => include_str!("../assets/judge/interactor.rs"),
        };
        let path = self.0.join(role.name()).with_extension("rs");
        create_new(&path, template).map(|()| Started::Written(path))
    }

    /// What `boj stress --init` wrote for `role`, if it is still to be filled in.
    pub fn unfilled(&self, role: Role) -> Option<PathBuf> {
        Some(self.0.join(role.name()).with_extension("rs")).filter(|path| is_unfilled(path))
    }

    /// The source files in `wrong/`.
    pub fn wrong_solutions(&self, is_source: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let mut found = entries_in(&self.0.join("wrong"));
        found.retain(|path| is_source(path) && path.is_file());
        found
    }
}

fn is_unfilled(path: &Path) -> bool {
    let is_marker = |line: &str| line.trim_start().starts_with("todo!(\"fill in:");
    read_source(path).is_ok_and(|text| text.lines().any(is_marker))
}

/// What compiling or trying a program by hand leaves beside it.
fn is_by_product(path: &Path) -> bool {
    const ENDINGS: [&str; 12] =
        ["class", "d", "exe", "h", "hpp", "in", "md", "o", "obj", "out", "pdb", "txt"];
    path.extension().is_none_or(|extension| ENDINGS.iter().any(|ending| extension == *ending))
}
