//! Reads the parts of a `Cargo.toml` that concern the tool.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use boj_files::{printable, tidy_path};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{ProblemSettings, Settings, did_you_mean};

pub(crate) type Dependencies = BTreeMap<String, toml::Value>;

#[derive(Deserialize)]
pub(crate) struct RootManifest {
    pub workspace: Option<WorkspaceTable>,
}

#[derive(Deserialize)]
pub(crate) struct WorkspaceTable {
    #[serde(default)]
    pub members: Vec<String>,
    #[serde(default)]
    pub dependencies: Dependencies,
    #[serde(default)]
    pub metadata: Metadata<Settings>,
}

#[derive(Deserialize)]
pub(crate) struct ProblemManifest {
    pub package: PackageTable,
    #[serde(default)]
    pub dependencies: Dependencies,
    #[serde(default, rename = "dev-dependencies")]
    pub dev_dependencies: Dependencies,
}

#[derive(Deserialize)]
pub(crate) struct PackageTable {
    #[serde(default)]
    pub metadata: Metadata<ProblemSettings>,
}

#[derive(Default, Deserialize)]
pub(crate) struct Metadata<T> {
    #[serde(alias = "BOJ", alias = "Boj")]
    pub boj: Option<T>,
}

/// The folder of a path dependency of the manifest in `base`, with `..` resolved as cargo does.
pub(crate) fn library(base: &Path, dependency: &toml::Value) -> Option<PathBuf> {
    Some(tidy_path(&base.join(dependency.get("path")?.as_str()?)))
}

/// An error names the file and the line, and suggests a spelling for an unknown name.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        anyhow!("{}:{line}: {}", path.display(), explain(error.message()))
    })
}

/// serde says "unknown field `typed`, expected one of `a`, `b`", and has no structured form of it.
fn explain(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let suggestion = match quoted.next() {
        Some(typed) if message.starts_with("unknown ") => did_you_mean(typed, quoted),
        _ => String::new(),
    };
    let message = message
        .replace("unknown field", "unknown setting")
        .replace("unknown variant", "unknown value")
        .replace("expected f64", "expected a number without quotes or unit");
    printable(message.trim_end()) + &suggestion
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error_of(setting: &str) -> String {
        let text = format!("[package]\nname = \"a\"\n[package.metadata.boj]\n{setting}\n");
        parse::<ProblemManifest>(&text, Path::new("Cargo.toml")).err().unwrap().to_string()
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
