//! The files in which DOMjudge and problemtools keep what the legacy format has no key for.

use std::path::Path;

use anyhow::{Context, Result, bail};
use boj_files::{display_path, read_text};
use boj_workspace::TimeLimit;

use super::words::Refusal;

const INI: &str = "domjudge-problem.ini";

pub(super) fn time_limit(root: &Path) -> Result<Option<TimeLimit>> {
    let (mut path, mut value) = (root.join(".timelimit"), read(&root.join(".timelimit"))?);
    if value.trim().is_empty() {
        (path, value) = (root.join(INI), setting(root, "timelimit")?);
    }
    let limit = Some(value.trim()).filter(|it| !it.is_empty()).map(str::parse::<TimeLimit>);
    limit.transpose().with_context(|| display_path(&path))
}

/// These keys name a program that is installed on the judge.
pub(super) fn refuse_validator(root: &Path) -> Result<()> {
    for key in ["special_compare", "special_run"] {
        let value = setting(root, key)?;
        if !["", "compare", "run"].contains(&value.as_str()) {
            bail!(Refusal::Value(key.to_owned(), value).at(&root.join(INI)));
        }
    }
    Ok(())
}

fn setting(root: &Path, key: &str) -> Result<String> {
    let text = read(&root.join(INI))?;
    let mut pairs = text.lines().filter_map(|line| line.split_once('='));
    let pair = pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case(key));
    Ok(pair.unwrap_or_default().1.trim().trim_matches(['\'', '"']).to_owned())
}

fn read(path: &Path) -> Result<String> {
    if path.exists() { read_text(path) } else { Ok(String::new()) }
}
