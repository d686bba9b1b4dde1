//! One problem: its crate, its fixtures and its `judge/` folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use boj_files::{is_editor_litter, read_source};

use crate::manifest::{self, ProblemManifest};
use crate::{ProblemId, ProblemSettings, Workspace};

#[derive(Clone, Debug)]
pub struct Problem {
    pub id: ProblemId,
    pub folder: PathBuf,
    pub fixtures: PathBuf,
    pub settings: ProblemSettings,
    /// The names of its dependencies and dev-dependencies.
    pub dependencies: Vec<String>,
    /// The folders of its path dependencies.
    pub libraries: Vec<PathBuf>,
}

/// What a program in a `judge/` folder does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Generator,
    Reference,
    Validator,
    Checker,
    Interactor,
}

impl Role {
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
}

impl Problem {
    pub(crate) fn open(workspace: &Workspace, id: &ProblemId) -> Result<Self> {
        let folder = workspace.folder_of(id);
        let path = folder.join("Cargo.toml");
        ensure!(path.is_file(), "{} is missing; restore it, or remove the folder", path.display());
        let manifest: ProblemManifest = manifest::parse(&read_source(&path)?, &path)?;
        let folder_of = |(name, dependency): (&String, &toml::Value)| {
            let inherited =
                || workspace.library(name).filter(|_| dependency.get("workspace").is_some());
            manifest::library(&folder, dependency).or_else(inherited)
        };
        let libraries = manifest.dependencies.iter().filter_map(folder_of).collect();
        let dependencies = manifest.dependencies.into_keys();
        Ok(Self {
            id: id.clone(),
            folder,
            fixtures: workspace.fixtures_of(id),
            settings: manifest.package.metadata.boj.unwrap_or_default(),
            dependencies: dependencies.chain(manifest.dev_dependencies.into_keys()).collect(),
            libraries,
        })
    }

    pub fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    pub fn main_file(&self) -> PathBuf {
        self.folder.join("src").join("main.rs")
    }

    pub fn judge_folder(&self) -> PathBuf {
        self.folder.join("judge")
    }

    /// The one source file in `judge/` that is named for `role`, unless it is unfilled.
    pub fn program(
        &self,
        role: Role,
        is_source: impl Fn(&Path) -> bool,
    ) -> Result<Option<PathBuf>> {
        let mut found = files_in(&self.judge_folder());
        // Java wants `Checker.java`.
        found.retain(|path| {
            path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(role.name()))
                && (is_source(path) || !is_by_product(path))
                && !is_unfilled(path)
        });
        // One in an unknown language is an error when it is built, unless a known one is there.
        if found.iter().any(|path| is_source(path)) {
            found.retain(|path| is_source(path));
        }
        if let [first, second, ..] = &found[..] {
            let (first, second) = (first.display(), second.display());
            bail!("{first} and {second} are both the {}; keep one", role.name());
        }
        Ok(found.pop())
    }

    /// What `boj stress --init` wrote for `role`, if it is still to be filled in.
    pub fn unfilled(&self, role: Role) -> Option<PathBuf> {
        Some(self.judge_folder().join(role.name()).with_extension("rs"))
            .filter(|it| is_unfilled(it))
    }

    /// The source files in `judge/wrong/`.
    pub fn wrong_solutions(&self, is_source: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let mut found = files_in(&self.judge_folder().join("wrong"));
        found.retain(|path| is_source(path));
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

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries
        .map(|entry| entry.path())
        .filter(|path| path.is_file() && !is_editor_litter(path))
        .collect();
    files.sort();
    files
}
