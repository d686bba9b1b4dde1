//! A problem in Kattis's problem package format (github.com/Kattis/problem-package-format): the
//! legacy version, and those from 2023-07 on. Nothing here writes to it.

mod config;
mod constants;
mod data;
mod domjudge;
mod keys;
mod limits;
mod metadata;
mod programs;
mod timing;
mod words;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use boj_files::{display_path, entries_in, read_yaml};
use boj_judge::{Builder, Cases, Comparison, DefaultValidator, Flaw, Validation};
use boj_workspace::{MemoryLimit, ProblemSettings, TimeLimit};

use crate::grading::Grading;
use data::Data;
use metadata::{Metadata, Trait};
pub use words::Note;
use words::Refusal;

/// What the format calls the typical default.
const USUAL_MEMORY: MemoryLimit = MemoryLimit(2048);

/// The package to open, and what the user has given beside it.
pub struct Asked<'a> {
    pub root: &'a Path,
    pub source: Option<&'a Path>,
    /// These win over the package's, which then need not be assumed or measured.
    pub settings: &'a ProblemSettings,
    pub replaces_validator: bool,
    pub builder: &'a Builder,
    /// For measured times, and for copies of programs with their constants filled in.
    pub cache: &'a Path,
}

#[derive(Debug)]
pub struct Package {
    /// Its title and limits.
    pub settings: ProblemSettings,
    pub comparison: Comparison<PathBuf>,
    pub data_folder: PathBuf,
    pub cases: Cases,
    pub grading: Grading,
    /// What to build for [`Asked::source`].
    pub source: Option<PathBuf>,
    pub notes: Vec<Note>,
}

impl Package {
    pub fn open(asked: &Asked<'_>) -> Result<Self> {
        let (root, mut notes) = (asked.root, Vec::new());
        let (data_folder, path) = (root.join("data"), root.join("problem.yaml"));
        ensure!(data_folder.is_dir(), Refusal::NoPackage.at(root));
        let misnamed = path.with_extension("yml");
        ensure!(path.exists() || !misnamed.exists(), Refusal::Yml.at(&misnamed));
        let keys = read_yaml(&path, |text: String| text)?;
        let metadata = Metadata::new(&keys).with_context(|| display_path(&path))?;
        let checks_source = root.join("static_validator");
        ensure!(entries_in(&checks_source).is_empty(), Refusal::StaticValidator.at(&checks_source));

        let validators = match asked.replaces_validator {
            true => Vec::new(),
            false => programs::validators(&metadata, asked, &mut notes)?,
        };
        let Data { mut cases, flags, grading } =
            Data::read(&data_folder, &metadata, validators.len())?;
        if validators.is_empty() && !asked.replaces_validator {
            domjudge::refuse_validator(root)?;
            for (case, flags) in &flags {
                let place = || display_path(&data_folder.join(case));
                DefaultValidator::with_flags(flags).with_context(place)?;
            }
        }
        if cases.found.iter().all(|case| case.name.starts_with("sample/")) {
            notes.push(Note::OnlySamples);
            let beside = entries_in(root).into_iter().filter_map(|it| Flaw::of_leftover(&it));
            cases.faults.extend(beside.filter(|flaw| matches!(flaw, Flaw::Packed(_))));
        }
        let source = asked.source.map(|it| programs::solution(it, &metadata, asked, &mut notes));
        let source = source.transpose()?;
        if metadata.limits.memory.or(asked.settings.memory_limit).is_none() {
            notes.push(Note::AssumedMemory(USUAL_MEMORY));
        }
        let settings = ProblemSettings {
            title: metadata.title.clone(),
            memory_limit: Some(metadata.limits.memory.unwrap_or(USUAL_MEMORY)),
            // Kattis gives every language the same limits.
            extra_memory: Some(false),
            ..ProblemSettings::default()
        };
        let is_interactive = metadata.is(Trait::Interactive);
        let allowances = metadata.limits.allowances;
        let comparison =
            Comparison::Package(Validation { validators, is_interactive, flags, allowances });
        let mut package = Self { settings, comparison, data_folder, cases, grading, source, notes };
        if asked.settings.time_limit.is_none() {
            package.set_time_limit(&metadata, asked)?;
        }
        Ok(package)
    }

    fn set_time_limit(&mut self, metadata: &Metadata, asked: &Asked<'_>) -> Result<()> {
        let mut limit = metadata.limits.time;
        if limit.is_none() {
            limit = domjudge::time_limit(asked.root)?;
        }
        let lacks_partner = asked.replaces_validator && metadata.is(Trait::Interactive);
        if limit.is_none() && !lacks_partner {
            limit = timing::derive(self, metadata, asked)?;
        }
        self.notes.extend(limit.is_none().then_some(Note::AssumedTime(TimeLimit::default())));
        self.settings.time_limit = Some(limit.unwrap_or_default());
        self.settings.extra_time = Some(limit.is_none());
        Ok(())
    }
}
