//! The keys of a package's YAML files, which have had several shapes over the format's versions.

use anyhow::{Context, Result, bail};
use boj_files::did_you_mean;
use serde::Deserialize;
use serde_norway::{Mapping, Value};

use super::words::Refusal;

#[derive(Default, Deserialize)]
pub(super) struct Keys(pub Mapping);

impl Keys {
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key).filter(|value| !value.is_null())
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.0.keys().map(text)
    }

    pub fn map(&self, key: &str) -> Result<Self> {
        match self.get(key) {
            None => Ok(Self::default()),
            Some(Value::Mapping(map)) => Ok(Self(map.clone())),
            Some(other) => bail!(Refusal::Value(key.to_owned(), text(other))),
        }
    }

    pub fn words(&self, key: &str) -> Vec<String> {
        self.get(key).map(words).unwrap_or_default()
    }

    /// It may be quoted.
    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        self.get(key).map(|value| number(key, &text(value))).transpose()
    }

    /// What each of the key's words means.
    pub fn choices<T: Copy>(&self, key: &str, known: &[(&str, T)]) -> Result<Vec<T>> {
        let meaning = |value: String| {
            let found = known.iter().find(|(word, _)| *word == value).map(|(_, meaning)| *meaning);
            found.context(Refusal::Value(key.to_owned(), value))
        };
        self.words(key).into_iter().map(meaning).collect()
    }

    /// Tools add keys of their own, so only one that looks like a key that `matters` is refused.
    pub fn refuse_misspelled(&self, matters: &'static [&'static str]) -> Result<()> {
        let is_misspelled = |key: &String| {
            let is_for_other_programs =
                ["input_", "static_", "visualizer"].iter().any(|it| key.contains(it));
            let is_near = key.contains("limit") || !did_you_mean(key, matters).is_empty();
            is_near && !is_for_other_programs && !matters.contains(&key.as_str())
        };
        self.names().find(is_misspelled).map_or(Ok(()), |key| bail!(Refusal::Key(key, matters)))
    }
}

/// A value as it was written.
pub(super) fn text(value: &Value) -> String {
    let written = || serde_norway::to_string(value).unwrap_or_default().trim_end().to_owned();
    value.as_str().map_or_else(written, str::to_owned)
}

/// `unbounded` is infinity.
pub(super) fn number(key: &str, value: &str) -> Result<f64> {
    let number = value.trim().replace("unbounded", "inf").replace(".inf", "inf").parse().ok();
    let refusal = Refusal::NoNumber(key.to_owned(), value.to_owned());
    number.filter(|it: &f64| !it.is_nan()).context(refusal)
}

/// A string's words, or a list's items. A map gives its `flags`, or else the keys that are true.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Sequence(items) => items.iter().map(text).collect(),
        Value::Mapping(map) => map.get("flags").map(words).unwrap_or_else(|| {
            let set = map.iter().filter(|(_, value)| value.as_bool() == Some(true));
            set.map(|(key, _)| text(key)).collect()
        }),
        Value::Null => Vec::new(),
        scalar => text(scalar).split_whitespace().map(str::to_owned).collect(),
    }
}
