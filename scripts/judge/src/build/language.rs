//! A row of the table of languages, and the settings that change or add one.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::Target;
use crate::Limits;
use crate::words::{Fault, Install};

#[derive(Clone, Debug, Default)]
pub(crate) struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    /// Empty where nothing is to be built. The first word may list choices, as `g++|clang++`.
    pub build: Vec<String>,
    /// Added to every build: what the local judge needs, and BOJ's command lacks.
    pub local_flags: Vec<String>,
    pub debug_flags: Vec<String>,
    pub run: Vec<String>,
    pub install: Install,
    pub time_factor: f64,
    pub extra_time: f64,
    pub memory_factor: f64,
    pub extra_memory: u64,
    /// Written into the build's folder first: each file's path and text.
    pub support: &'static [(&'static str, &'static str)],
    /// Written there too: the files of a program that is a folder.
    pub companions: Vec<(PathBuf, Vec<u8>)>,
    /// A program that is right. If it does not build either, the compiler is at fault.
    pub canary: Option<&'static str>,
    /// How the site builds, if this is a solution.
    pub target: Target,
}

impl Language {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            run: vec!["{binary}".to_owned()],
            time_factor: 1.0,
            memory_factor: 1.0,
            ..Self::default()
        }
    }

    pub fn is_rust(&self) -> bool {
        self.name == "rust"
    }

    pub fn is_cpp(&self) -> bool {
        self.extensions.iter().any(|known| ["cpp", "cc", "cxx", "c++"].contains(&known.as_str()))
    }

    /// Whether it is built by GCC, Clang or the like.
    pub fn takes_gcc_flags(&self) -> bool {
        self.build.iter().chain(&self.local_flags).any(|word| word.starts_with("-MF"))
    }

    /// A compiler that lists the files it read can be given the user's own file, with its
    /// neighbours. Any other gets a copy, so nothing that the cache cannot see goes into a build.
    pub fn builds_in_place(&self) -> bool {
        self.build.iter().chain(&self.local_flags).any(|word| word.contains("{deps}"))
    }

    pub fn extend(&self, base: Limits) -> Limits {
        let seconds = base.time.as_secs_f64() * self.time_factor + self.extra_time;
        let memory_mb = (base.memory_mb as f64 * self.memory_factor) as u64;
        Limits {
            time: Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
            memory_mb: memory_mb.saturating_add(self.extra_memory),
            stack_mb: base.stack_mb,
        }
    }

    fn validate(&self) -> Result<()> {
        let is_positive = |factor: f64| factor.is_finite() && factor > 0.0;
        ensure!(!self.extensions.is_empty(), Fault::NoExtensions);
        ensure!(!self.run.is_empty(), Fault::EmptyRun);
        ensure!(!self.build.is_empty() || self.run[0] != "{binary}", Fault::NoCommand);
        ensure!(is_positive(self.time_factor), Fault::NotPositive("time-factor"));
        ensure!(is_positive(self.memory_factor), Fault::NotPositive("memory-factor"));
        ensure!(self.extra_time.is_finite() && self.extra_time >= 0.0, Fault::NegativeTime);
        Ok(())
    }
}

/// Changes to the table, by language: a known name changes that row, and another adds one.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct LanguageSettings(BTreeMap<String, Changes>);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Changes {
    extensions: Option<Vec<String>>,
    build: Option<Vec<String>>,
    local_flags: Option<Vec<String>>,
    debug_flags: Option<Vec<String>>,
    run: Option<Vec<String>>,
    install: Option<String>,
    time_factor: Option<f64>,
    extra_time: Option<f64>,
    memory_factor: Option<f64>,
    extra_memory: Option<u64>,
}

impl LanguageSettings {
    /// Changed rows come first, so that they can take over an extension.
    pub(super) fn apply(&self, mut table: Vec<Language>) -> Result<Vec<Language>> {
        let built_in = Vec::from_iter(table.iter().map(|row| row.name.clone()));
        for (name, changes) in &self.0 {
            let known = table.iter().position(|row| row.name == *name);
            let row = changes
                .clone()
                .onto(known.map_or_else(|| Language::named(name), |at| table.remove(at)));
            row.validate().with_context(|| Fault::BadLanguage(name.clone(), built_in.clone()))?;
            table.insert(0, row);
        }
        Ok(table)
    }
}

impl Changes {
    fn onto(self, row: Language) -> Language {
        let undotted = |extension: &String| extension.trim_start_matches('.').to_owned();
        Language {
            extensions: self.extensions.unwrap_or(row.extensions).iter().map(undotted).collect(),
            build: self.build.unwrap_or(row.build),
            local_flags: self.local_flags.unwrap_or(row.local_flags),
            debug_flags: self.debug_flags.unwrap_or(row.debug_flags),
            run: self.run.unwrap_or(row.run),
            install: self.install.map_or(row.install, Install::AsSet),
            time_factor: self.time_factor.unwrap_or(row.time_factor),
            extra_time: self.extra_time.unwrap_or(row.extra_time),
            memory_factor: self.memory_factor.unwrap_or(row.memory_factor),
            extra_memory: self.extra_memory.unwrap_or(row.extra_memory),
            ..row
        }
    }
}
