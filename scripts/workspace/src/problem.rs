//! One problem: its crate, its fixtures and its `judge/` folder.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use boj_files::read_manifest;
use boj_judge::find_cases;
use serde::Deserialize;

use crate::settings::Metadata;
use crate::{Fault, JudgeFolder, ProblemId, ProblemSettings};

#[derive(Clone, Debug)]
pub struct Problem {
    pub id: ProblemId,
    pub folder: PathBuf,
    /// Where its cases are, and where new ones go. A variant with none has its original's folder.
    pub fixtures: PathBuf,
    /// What its own manifest says.
    pub settings: ProblemSettings,
    /// The problem that it is a variant of, if that has a folder.
    pub original: Option<Box<Problem>>,
}

#[derive(Deserialize)]
struct Manifest {
    package: Package,
}

#[derive(Deserialize)]
struct Package {
    #[serde(default)]
    metadata: Metadata<ProblemSettings>,
}

impl Problem {
    pub(crate) fn open(id: ProblemId, folder: PathBuf, fixtures: PathBuf) -> Result<Self> {
        let path = folder.join("Cargo.toml");
        ensure!(path.is_file(), Fault::NoManifest(path));
        let settings = read_manifest::<Manifest>(&path)?.package.metadata.boj.unwrap_or_default();
        Ok(Self { id, folder, fixtures, settings, original: None })
    }

    pub(crate) fn variant_of(mut self, original: Self) -> Self {
        if find_cases(&self.fixtures).is_empty() {
            self.fixtures.clone_from(&original.fixtures);
        }
        Self { original: Some(Box::new(original)), ..self }
    }

    pub fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    pub fn main_file(&self) -> PathBuf {
        self.folder.join("src").join("main.rs")
    }

    /// A variant that has none has its original's.
    pub fn judge_folder(&self) -> JudgeFolder {
        let own = self.own_judge_folder();
        match &self.original {
            Some(original) if !own.0.exists() => original.judge_folder(),
            _ => own,
        }
    }

    pub fn own_judge_folder(&self) -> JudgeFolder {
        JudgeFolder(self.folder.join("judge"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error_of(setting: &str) -> String {
        let text = format!("[package]\nname = \"a\"\n[package.metadata.boj]\n{setting}\n");
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("Cargo.toml"), text).unwrap();
        let error = Problem::open("1".parse().unwrap(), folder.path().into(), PathBuf::new());
        error.unwrap_err().to_string().split_off(folder.path().as_os_str().len() + 1)
    }

    #[test]
    fn a_mistyped_key_gets_its_line_and_a_suggestion() {
        let error = error_of("time_limit = 2");
        assert!(error.starts_with("Cargo.toml:4: unknown setting `time_limit`"), "{error}");
        assert!(error.ends_with("did you mean `time-limit`?"), "{error}");
    }

    #[test]
    fn a_bad_value_gets_its_line() {
        assert!(error_of("time-limit = 0").starts_with("Cargo.toml:4: a time limit is"));
        assert!(error_of("status = \"unsloved\"").ends_with("did you mean `unsolved`?"));
    }
}
