//! Reads the tree of cases and groups under a package's `data/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use boj_files::{cannot_read, display_path, entries_in};
use boj_judge::{Case, Cases, Check, Flaw};
use serde::Deserialize;
use serde_norway::Value;

use super::words::Refusal;
use super::yaml;
use crate::grading::{Group, Member, Rules};

/// Deeper folders can only come of a link that leads back up.
const DEEPEST: usize = 16;
/// These test the package's validators, not a solution.
const VALIDATORS_OWN: [&str; 4] = ["invalid_input", "invalid_output", "valid_output", "bad"];

pub(super) struct Data {
    /// In the format's order, which is that of their names' bytes.
    pub cases: Cases,
    /// The output validator's flags, by case.
    pub flags: BTreeMap<String, Vec<String>>,
    pub top: Group,
}

/// `testdata.yaml`, `test_group.yaml`, or a case's own YAML file.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map of settings")]
struct Config {
    #[serde(alias = "output_validator_args")]
    output_validator_flags: Value,
    args: Value,
    on_reject: Value,
    grading: Value,
    grader_flags: Value,
    accept_score: Value,
    reject_score: Value,
    range: Value,
    max_score: Value,
    score_aggregation: Value,
    require_pass: Value,
    /// Where drafts of 2023-07 had the last three.
    scoring: Value,
}

impl Data {
    pub fn read(folder: &Path) -> Result<Self> {
        let (cases, flags, top) = Default::default();
        let mut data = Self { cases, flags, top };
        data.top = data.group(folder, "", &Rules::default(), &[])?;
        ensure!(!data.cases.found.is_empty(), Flaw::NoCases(folder.to_owned()));
        Ok(data)
    }

    fn group(
        &mut self,
        folder: &Path,
        name: &str,
        above: &Rules,
        flags: &[String],
    ) -> Result<Group> {
        ensure!(name.matches('/').count() < DEEPEST, Refusal::TooDeep.at(folder));
        fs::read_dir(folder).with_context(|| cannot_read(folder))?;
        let files = ["test_group.yaml", "testdata.yaml"].map(|file| folder.join(file));
        let path = files.iter().find(|path| path.exists()).unwrap_or(&files[0]);
        let config = Config::read(path)?;
        let rules = config.rules(above).with_context(|| display_path(path))?;
        let flags = &config.flags(flags);

        let mut entries = entries_in(folder);
        entries
            .sort_by_key(|path| if path.is_dir() { path.clone() } else { path.with_extension("") });
        let mut members = Vec::new();
        for path in entries {
            let own = if path.is_dir() { path.file_name() } else { path.file_stem() };
            let own = own.unwrap_or_default().to_string_lossy();
            let inner = if name.is_empty() { own.into_owned() } else { format!("{name}/{own}") };
            let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            if !path.is_dir() {
                if extension == "in" {
                    self.case(&path, &inner, flags)?;
                    members.push(Member::Case(inner));
                } else if extension == "ans" && twin(&path, "in").is_none() {
                    self.cases.notes.push(Flaw::NoInput(path));
                }
            } else if VALIDATORS_OWN.contains(&inner.trim_end_matches('s')) {
                self.cases.notes.push(Flaw::NotForSolutions(path));
            } else {
                ensure!(extension != "files", Refusal::InputFiles.at(&path));
                let group = self.group(&path, &inner, &rules, flags)?;
                members.extend((!group.members.is_empty()).then_some(Member::Group(group)));
            }
        }
        Ok(Group { name: name.to_owned(), has_config: path.exists(), rules, members })
    }

    fn case(&mut self, input: &Path, name: &str, flags: &[String]) -> Result<()> {
        ensure!(input.is_file(), Flaw::NoFile(input.to_owned()));
        let flags = Config::read(&input.with_extension("yaml"))?.flags(flags);
        self.flags.insert(name.to_owned(), flags);
        let expected = twin(input, "ans").or_else(|| twin(input, "out"));
        let (name, input) = (name.to_owned(), input.to_owned());
        self.cases.found.push(Case { name, input, expected, check: Check::Full });
        Ok(())
    }
}

fn twin(path: &Path, extension: &str) -> Option<PathBuf> {
    let paths = [extension, &extension.to_uppercase()].map(|it| path.with_extension(it));
    paths.into_iter().find(|path| path.exists())
}

impl Config {
    fn read(path: &Path) -> Result<Self> {
        let config: Self = yaml::read(path)?;
        ensure!(yaml::words(&config.args).is_empty(), Refusal::Arguments.at(path));
        Ok(config)
    }

    fn flags(&self, above: &[String]) -> Vec<String> {
        words_or(&self.output_validator_flags, above)
    }

    /// A group inherits the legacy keys, and none of the later ones.
    fn rules(&self, above: &Rules) -> Result<Rules> {
        let is = |value: &Value, word: &str| value.as_str().map(|it| it == word);
        let or_draft = |value: &Value, key: &str| self.scoring.get(key).unwrap_or(value).clone();
        Ok(Rules {
            continues: is(&self.on_reject, "continue").unwrap_or(above.continues),
            has_own_grader: is(&self.grading, "custom").unwrap_or(above.has_own_grader),
            grader_flags: words_or(&self.grader_flags, &above.grader_flags),
            accept_score: yaml::number(&self.accept_score, "accept_score")?.or(above.accept_score),
            reject_score: yaml::number(&self.reject_score, "reject_score")?.or(above.reject_score),
            range_end: yaml::number(&self.range, "range")?,
            max_score: yaml::number(&or_draft(&self.max_score, "score"), "max_score")?,
            aggregation: yaml::words(&or_draft(&self.score_aggregation, "aggregation")).pop(),
            required: yaml::words(&or_draft(&self.require_pass, "require_pass")),
        })
    }
}

fn words_or(value: &Value, above: &[String]) -> Vec<String> {
    if value.is_null() { above.to_vec() } else { yaml::words(value) }
}
