//! Reads a package's YAML files, whose keys have had several shapes over the format's versions.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use boj_files::{cannot_read, decode_text, display_path};
use serde::de::DeserializeOwned;
use serde_norway::Value;

use super::words::Refusal;

/// A file that is missing or empty says nothing.
pub(super) fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    boj_files::read_yaml(path, |text: String| text)
}

pub(super) fn text_of(path: &Path) -> Result<String> {
    if !path.exists() {
        return Ok(String::new());
    }
    decode_text(&fs::read(path).with_context(|| cannot_read(path))?, &display_path(path))
}

/// A string's words, or a list's items. A map gives its `flags`, or else the keys that are true.
pub(super) fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => text.split_whitespace().map(str::to_owned).collect(),
        Value::Number(number) => vec![number.to_string()],
        Value::Bool(truth) => vec![truth.to_string()],
        Value::Sequence(items) => {
            let item = |it: &Value| it.as_str().map_or_else(|| words(it), |it| vec![it.to_owned()]);
            items.iter().flat_map(item).collect()
        }
        Value::Mapping(map) => map.get("flags").map(words).unwrap_or_else(|| {
            let set = map.iter().filter(|(_, value)| value.as_bool() == Some(true));
            set.flat_map(|(key, _)| words(key)).collect()
        }),
        Value::Null | Value::Tagged(_) => Vec::new(),
    }
}

/// The last word, as a number. It may be quoted, and `unbounded` is infinity.
pub(super) fn number(value: &Value, key: &'static str) -> Result<Option<f64>> {
    let parse = |word: String| {
        let number = word.replace("unbounded", "inf").replace(".inf", "inf").parse().ok();
        number.filter(|it: &f64| !it.is_nan()).context(Refusal::NoNumber { key, value: word })
    };
    words(value).pop().map(parse).transpose()
}
