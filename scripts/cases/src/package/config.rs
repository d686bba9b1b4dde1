//! `test_group.yaml`, `testdata.yaml`, or a case's own YAML file.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use boj_files::{display_path, read_yaml};

use super::constants::Constants;
use super::keys::{self, Keys};
use super::words::Refusal;
use crate::grading::grader::{Flag, Grader};
use crate::grading::points::{Aggregation, Worth};

const KEYS: &[&str] = &[
    "output_validator_flags",
    "output_validator_args",
    "on_reject",
    "grading",
    "grader_flags",
    "accept_score",
    "reject_score",
    "max_score",
    "score_aggregation",
    "require_pass",
];
const GRADER_FLAGS: [(&str, Flag); 10] = [
    ("worst_error", Flag::WorstError),
    ("no_errors", Flag::WorstError),
    ("first_error", Flag::FirstError),
    ("always_accept", Flag::AlwaysAccept),
    ("sum", Flag::Sum),
    ("avg", Flag::Avg),
    ("min", Flag::Min),
    ("max", Flag::Max),
    ("ignore_sample", Flag::IgnoreSample),
    ("accept_if_any_accepted", Flag::AcceptIfAnyAccepted),
];
const AGGREGATIONS: [(&str, Aggregation); 3] =
    [("pass-fail", Aggregation::PassFail), ("sum", Aggregation::Sum), ("min", Aggregation::Min)];

/// What a group or a case takes from the group above it, unless it has its own.
#[derive(Clone, Default)]
pub(super) struct Config {
    pub validator_flags: Vec<String>,
    pub grader: Grader,
    /// These three are not inherited.
    most: Option<f64>,
    aggregation: Option<Aggregation>,
    required: Vec<String>,
}

impl Config {
    /// `validators` is how many the package has.
    pub fn below(&self, path: &Path, constants: &Constants, validators: usize) -> Result<Self> {
        let keys = read_yaml(path, |text: String| constants.fill(&text))?;
        self.changed_by(&keys, validators).with_context(|| display_path(path))
    }

    fn changed_by(&self, keys: &Keys, validators: usize) -> Result<Self> {
        keys.refuse_misspelled(KEYS)?;
        ensure!(keys.words("args").is_empty(), Refusal::Arguments);
        ensure!(keys.words("grading") != ["custom"], Refusal::OwnGrader);
        ensure!(keys.get("static_validation_score").is_none(), Refusal::StaticValidator);
        let flags_key = KEYS[..2].iter().find(|key| keys.get(key).is_some());
        let names_one = flags_key.and_then(|key| keys.get(key)?.get("name")).is_some();
        ensure!(!names_one || validators < 2, Refusal::NamedValidator);
        // Drafts of 2023-07 had the keys for points in a map of their own.
        let draft = keys.map("scoring")?;
        let mut aggregations = keys.choices("score_aggregation", &AGGREGATIONS)?;
        aggregations.extend(draft.choices("aggregation", &AGGREGATIONS)?);
        Ok(Self {
            validator_flags: flags_key.map_or(self.validator_flags.clone(), |key| keys.words(key)),
            grader: self.grader_with(keys)?,
            most: keys
                .number("max_score")?
                .or(draft.number("max_score")?)
                .or(draft.number("score")?),
            aggregation: aggregations.pop(),
            required: [keys.words("require_pass"), draft.words("require_pass")].concat(),
        })
    }

    fn grader_with(&self, keys: &Keys) -> Result<Grader> {
        let above = &self.grader;
        let on_reject = keys.choices("on_reject", &[("break", false), ("continue", true)])?;
        let range = match &keys.words("range")[..] {
            [] => None,
            [least, most] => Some((keys::number("range", least)?, keys::number("range", most)?)),
            words => bail!(Refusal::Value("range".to_owned(), words.join(" "))),
        };
        Ok(Grader {
            continues: on_reject.last().copied().unwrap_or(above.continues),
            flags: match keys.get("grader_flags") {
                Some(_) => keys.choices("grader_flags", &GRADER_FLAGS)?,
                None => above.flags.clone(),
            },
            accept_score: keys.number("accept_score")?.or(above.accept_score),
            reject_score: keys.number("reject_score")?.or(above.reject_score),
            range,
        })
    }

    /// With the defaults of `secret`, or of a group inside it.
    pub fn worth(&self, is_secret: bool) -> Worth {
        let (most, aggregation) = match is_secret {
            true => (100.0, Aggregation::Sum),
            false => (f64::INFINITY, Aggregation::PassFail),
        };
        let worth = Worth::new(self.most.unwrap_or(most), self.aggregation.unwrap_or(aggregation));
        Worth { required: self.required.clone(), ..worth }
    }
}
