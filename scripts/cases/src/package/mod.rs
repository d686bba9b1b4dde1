//! A problem in Kattis's problem package format (github.com/Kattis/problem-package-format): the
//! legacy version, and those from 2023-07 on. Nothing here writes to it.

mod data;
mod words;
mod yaml;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use boj_files::{display_path, entries_in};
use boj_judge::{Cases, Comparison, DefaultValidator, Validation};
use serde::Deserialize;
use serde_norway::Value;

use crate::grading::Grading;

use boj_workspace::{MemoryLimit, ProblemSettings, TimeLimit};
use data::Data;
pub use words::Note;
use words::Refusal;

/// What the format calls the typical default.
const USUAL_MEMORY: MemoryLimit = MemoryLimit(2048);

#[derive(Debug)]
pub struct Package {
    /// Its title and limits.
    pub settings: ProblemSettings,
    pub comparison: Comparison<PathBuf>,
    pub data_folder: PathBuf,
    pub cases: Cases,
    pub grading: Grading,
    pub notes: Vec<Note>,
}

/// `problem.yaml`.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map of settings")]
struct Metadata {
    problem_format_version: Value,
    name: Value,
    r#type: Value,
    validation: Value,
    validator_flags: Value,
    limits: Option<serde_norway::Mapping>,
}

impl Package {
    /// `given` are the settings that win over the package's, so they need not be assumed.
    pub fn open(
        root: &Path,
        given: &ProblemSettings,
        is_source: impl Fn(&Path) -> bool,
    ) -> Result<Self> {
        let data_folder = root.join("data");
        ensure!(data_folder.is_dir(), Refusal::NoPackage.at(root));
        let metadata: Metadata = yaml::read(&root.join("problem.yaml"))?;
        let kinds = [yaml::words(&metadata.r#type), yaml::words(&metadata.validation)].concat();
        let is = |kind: &str| kinds.iter().any(|it| it == kind);
        if let Some(kind) =
            ["multi-pass", "multipass", "submit-answer"].into_iter().find(|it| is(it))
        {
            return Err(Refusal::Kind(kind.to_owned()).at(root));
        }
        let version = yaml::words(&metadata.problem_format_version).concat();
        let is_legacy = version.is_empty() || version.starts_with("legacy");

        let mut notes = Vec::new();
        let settings = metadata.settings(root, given, &mut notes)?;
        let Data { cases, mut flags, top } = Data::read(&data_folder)?;
        for own in flags.values_mut() {
            own.splice(..0, yaml::words(&metadata.validator_flags));
        }
        let mut validators = validators_in(root, &is_source);
        let is_custom = is("custom") || is("interactive");
        let is_unasked = is("default") || is_legacy && !root.join("output_validator").exists();
        if !is_custom && is_unasked && !std::mem::take(&mut validators).is_empty() {
            notes.push(Note::UnaskedValidator);
        }
        ensure!(!is_custom || !validators.is_empty(), Refusal::NoValidator.at(root));
        ensure!(!is("interactive") || validators.len() == 1, Refusal::SeveralInteractors.at(root));
        for (case, flags) in flags.iter().filter(|_| validators.is_empty()) {
            DefaultValidator::with_flags(flags)
                .with_context(|| display_path(&data_folder.join(case)))?;
        }
        if root.join("include").is_dir() {
            notes.push(Note::Included);
        }
        let grading = Grading::new(top, is("scoring") || is("score"), is_legacy, &mut notes);
        let validation = Validation {
            validators,
            is_interactive: is("interactive"),
            flags,
            allowances: Default::default(),
        };
        let comparison = Comparison::Package(validation);
        Ok(Self { settings, comparison, data_folder, cases, grading, notes })
    }
}

impl Metadata {
    fn settings(
        &self,
        root: &Path,
        given: &ProblemSettings,
        notes: &mut Vec<Note>,
    ) -> Result<ProblemSettings> {
        let limit = |key: &'static str| {
            let value = self.limits.as_ref().and_then(|limits| limits.get(key));
            yaml::number(value.unwrap_or(&Value::Null), key)
        };
        let place = || display_path(&root.join("problem.yaml"));
        let time = limit("time_limit").and_then(|it| it.map(TimeLimit::try_from).transpose());
        let time_limit = match time.with_context(place)? {
            None => time_limit_beside(root)?,
            stated => stated,
        };
        let memory = limit("memory").and_then(|it| it.map(MemoryLimit::try_from).transpose());
        let memory_limit = memory.with_context(place)?;
        if time_limit.or(given.time_limit).is_none() {
            notes.push(Note::AssumedTime { seconds: TimeLimit::default().0.as_secs_f64() });
        }
        if memory_limit.or(given.memory_limit).is_none() {
            notes.push(Note::AssumedMemory { megabytes: USUAL_MEMORY.0 });
        }
        let translated =
            || self.name.get("en").or(self.name.as_mapping()?.values().next())?.as_str();
        Ok(ProblemSettings {
            title: self.name.as_str().or_else(translated).map(str::to_owned),
            time_limit: Some(time_limit.unwrap_or_default()),
            memory_limit: Some(memory_limit.unwrap_or(USUAL_MEMORY)),
            // Kattis gives every language the same limits.
            extra_time: Some(time_limit.is_none()),
            extra_memory: Some(false),
            ..ProblemSettings::default()
        })
    }
}

/// The legacy format has no key for it, so problemtools and DOMjudge each keep it in a file.
fn time_limit_beside(root: &Path) -> Result<Option<TimeLimit>> {
    for name in [".timelimit", "domjudge-problem.ini"] {
        let (path, is_ini) = (root.join(name), name.ends_with(".ini"));
        let text = yaml::text_of(&path)?;
        let value = text.lines().map(str::trim).find_map(|line| match is_ini {
            true => line.strip_prefix("timelimit")?.trim_start().strip_prefix('='),
            false => Some(line).filter(|line| !line.is_empty()),
        });
        if let Some(value) = value {
            let limit = value.trim().trim_matches(['\'', '"']).parse::<TimeLimit>();
            return limit.map(Some).with_context(|| display_path(&path));
        }
    }
    Ok(None)
}

/// `output_validator/` is one program. In the legacy `output_validators/`, each entry is one.
fn validators_in(root: &Path, is_source: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let is_script = |path: &PathBuf| path.ends_with("build") || path.ends_with("run");
    let programs_in = |name: &str| {
        let folder = root.join(name);
        let entries = entries_in(&folder);
        let has_code = |path: &PathBuf| path.is_file() && (is_source(path) || is_script(path));
        if name == "output_validator" && entries.iter().any(has_code) {
            return vec![folder];
        }
        // A folder of headers, or a compiled copy, may lie beside a validator.
        let is_program = |path: &&PathBuf| has_code(path) || entries_in(path).iter().any(has_code);
        let known = Vec::from_iter(entries.iter().filter(is_program).cloned());
        // One in an unknown language is an error when it is built.
        if known.is_empty() { entries } else { known }
    };
    let mut found = ["output_validator", "output_validators"].into_iter().map(programs_in);
    found.find(|programs| !programs.is_empty()).unwrap_or_default()
}
