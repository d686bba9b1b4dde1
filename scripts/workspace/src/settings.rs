//! What users may set in a manifest. `docs/commands.md` describes each key.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use boj_files::{Edition, Locale};
use boj_judge::{LanguageSettings, LetterCase, Protocol, RustVersion};
use serde::Deserialize;

use crate::{Fault, MemoryLimit, Points, TimeLimit, Tolerance};

pub(crate) const LONGEST_TITLE: usize = 500;

#[derive(Default, Deserialize)]
pub(crate) struct Metadata<T> {
    #[serde(alias = "BOJ", alias = "Boj")]
    pub boj: Option<T>,
}

/// `[workspace.metadata.boj]`: what is known of the judge, and the user's preferences.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub edition: Edition,
    pub toolchain: Option<String>,
    pub source_limit_kb: u32,
    pub stack_limit: Option<MemoryLimit>,
    pub rust_version: RustVersion,
    pub cfg: Vec<String>,
    pub static_link: bool,
    pub spacing: Spacing,
    pub letter_case: LetterCase,
    pub protocol: Protocol,
    pub submit_url: String,
    pub sites: BTreeMap<String, SiteSettings>,
    pub languages: LanguageSettings,
    pub locale: Option<Locale>,
    pub template: String,
    pub dependencies: Vec<String>,
    pub cache_limit: MemoryLimit,
    pub archive: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            edition: Edition::E2021,
            toolchain: None,
            source_limit_kb: 512,
            stack_limit: None,
            rust_version: RustVersion(90),
            cfg: Vec::new(),
            static_link: true,
            spacing: Spacing::Boj,
            letter_case: LetterCase::Exact,
            protocol: Protocol::Boj,
            submit_url: "https://www.acmicpc.net/submit/{number}".to_owned(),
            sites: BTreeMap::new(),
            languages: LanguageSettings::default(),
            locale: None,
            template: "shared".to_owned(),
            dependencies: ["itertools", "proconio", "shared"].map(String::from).into(),
            cache_limit: MemoryLimit(1024),
            archive: None,
        }
    }
}

/// `[workspace.metadata.boj.sites.NAME]`: changes to a site's built-in row.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct SiteSettings {
    pub edition: Option<Edition>,
    pub source_limit_kb: Option<u32>,
    pub stack_limit: Option<MemoryLimit>,
    pub rust_version: Option<RustVersion>,
    pub cfg: Option<Vec<String>>,
    pub static_link: Option<bool>,
    pub spacing: Option<Spacing>,
    pub letter_case: Option<LetterCase>,
    pub extra_time: Option<bool>,
    pub extra_memory: Option<bool>,
    pub submit_url: Option<String>,
}

/// `[package.metadata.boj]`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ProblemSettings {
    pub title: Option<String>,
    /// The page of a problem that has no BOJ number.
    pub url: Option<String>,
    pub time_limit: Option<TimeLimit>,
    pub memory_limit: Option<MemoryLimit>,
    pub extra_time: Option<bool>,
    pub extra_memory: Option<bool>,
    pub tolerance: Option<Tolerance>,
    pub edition: Option<Edition>,
    pub spacing: Option<Spacing>,
    pub letter_case: Option<LetterCase>,
    pub protocol: Option<Protocol>,
    /// For a checker whose protocol is not the interactor's.
    pub checker_protocol: Option<Protocol>,
    pub interactive: bool,
    pub status: Status,
    /// The points that each folder of fixtures earns.
    pub subtasks: BTreeMap<String, Points>,
    /// The partial score that the solution is meant to get.
    pub intended_score: Option<Points>,
}

impl ProblemSettings {
    /// What a problem's page says, as the browser extension and an archive give it. Both give 0 for
    /// a limit that they do not know.
    pub(crate) fn of_page(
        title: Option<String>,
        milliseconds: Option<f64>,
        megabytes: Option<f64>,
    ) -> Result<Self> {
        let [time, memory] = [milliseconds, megabytes].map(|it| it.filter(|&limit| limit != 0.0));
        Ok(Self {
            title: title.filter(|title| !title.is_empty()),
            time_limit: time.map(|it| TimeLimit::try_from(it / 1000.0)).transpose()?,
            memory_limit: memory.map(|it| MemoryLimit::try_from(it.ceil())).transpose()?,
            ..Self::default()
        })
    }

    pub(crate) fn check_title(&self) -> Result<()> {
        let length = self.title.as_ref().map_or(0, |title| title.chars().count());
        ensure!(length <= LONGEST_TITLE, Fault::LongTitle);
        Ok(())
    }
}

/// How the white space between the right tokens is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spacing {
    Boj,
    Any,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Solved,
    Unsolved,
}
