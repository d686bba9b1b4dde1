//! `problem.yaml`.

use anyhow::{Result, bail};

use super::constants::Constants;
use super::keys::{self, Keys};
use super::limits::Limits;
use super::words::Refusal;
use crate::grading::grader::Objective;

const KEYS: &[&str] =
    &["problem_format_version", "type", "limits", "validation", "validator_flags", "constants"];

/// A word of `type` or of `validation`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trait {
    PassFail,
    Scoring,
    Interactive,
    DefaultValidator,
    OwnValidator,
}

pub(super) struct Metadata {
    pub title: Option<String>,
    pub is_legacy: bool,
    traits: Vec<Trait>,
    /// Only a scoring problem has one.
    pub objective: Option<Objective>,
    pub validator_flags: Vec<String>,
    pub limits: Limits,
    pub constants: Constants,
    /// Empty if all are allowed.
    pub languages: Vec<String>,
}

impl Metadata {
    pub fn new(keys: &Keys) -> Result<Self> {
        keys.refuse_misspelled(KEYS)?;
        let version = keys.words("problem_format_version").concat();
        let is_legacy = match version.trim_end_matches("-draft") {
            "" | "legacy" | "legacy-icpc" => true,
            "2023-07" | "2025-09" | "draft" => false,
            _ => bail!(Refusal::Value("problem_format_version".into(), version)),
        };
        let words = [
            ("pass-fail", Trait::PassFail),
            ("scoring", Trait::Scoring),
            ("score", Trait::Scoring),
            ("interactive", Trait::Interactive),
            ("default", Trait::DefaultValidator),
            ("custom", Trait::OwnValidator),
        ];
        let traits = [keys.choices("type", &words)?, keys.choices("validation", &words)?].concat();
        // `grading` was renamed to `scoring` for a while.
        let grading =
            keys.map(if keys.get("scoring").is_some() { "scoring" } else { "grading" })?;
        let objectives = [("max", Objective::Max), ("min", Objective::Min)];
        let objective = grading.choices("objective", &objectives)?.pop().unwrap_or(Objective::Max);
        let title = keys.get("name").and_then(|name| match name.as_mapping() {
            Some(translations) => name.get("en").or(translations.values().next()),
            None => Some(name),
        });
        Ok(Self {
            title: title.map(keys::text),
            is_legacy,
            objective: traits.contains(&Trait::Scoring).then_some(objective),
            traits,
            validator_flags: keys.words("validator_flags"),
            limits: Limits::new(&keys.map("limits")?, is_legacy)?,
            constants: Constants::new(&keys.map("constants")?),
            languages: keys.words("languages").into_iter().filter(|it| it != "all").collect(),
        })
    }

    pub fn is(&self, asked: Trait) -> bool {
        self.traits.contains(&asked)
    }
}
