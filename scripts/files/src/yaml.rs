//! Reads a YAML file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

use crate::words::Fault;
use crate::{cannot_read, decode_text, display_path, read_start};

/// The parser's time grows as the size times the depth of brackets, so both are bounded.
pub(crate) const MOST_KILOBYTES: usize = 256;
pub(crate) const MOST_BRACKETS: usize = 500;

/// A file that is missing or empty says nothing. `edit` changes the text before it is parsed.
pub fn read_yaml<T: DeserializeOwned + Default>(
    path: &Path,
    edit: impl FnOnce(String) -> String,
) -> Result<T> {
    if !path.exists() && !path.is_symlink() {
        return Ok(T::default());
    }
    let most = MOST_KILOBYTES << 10;
    let bytes = read_start(path, most as u64 + 1).with_context(|| cannot_read(path))?;
    let too_much = || Fault::TooMuchYaml(path.to_owned());
    ensure!(bytes.len() <= most, too_much());
    let text = edit(decode_text(&bytes, &display_path(path))?);
    ensure!(text.len() <= most && text.matches(['[', '{']).count() <= MOST_BRACKETS, too_much());
    let parsed = serde_norway::from_str::<Option<T>>(&text);
    Ok(parsed.with_context(|| display_path(path))?.unwrap_or_default())
}
