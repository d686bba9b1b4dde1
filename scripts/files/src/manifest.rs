//! Reads a TOML file.

use std::path::Path;

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;

use crate::read_source;

#[derive(Debug)]
pub struct TomlFault {
    line: usize,
    /// serde says "unknown field `typed`, expected one of `a`, `b`", and has no structured form of it.
    pub(crate) message: String,
}

impl TomlFault {
    pub fn is_unknown_key(&self) -> bool {
        self.message.starts_with("unknown field")
    }
}

/// An error names the file and the line, and suggests a spelling for an unknown name.
pub fn read_manifest<T: DeserializeOwned>(path: &Path) -> Result<T> {
    parse_toml(&read_source(path)?)
        .map_err(|fault: TomlFault| anyhow!("{}:{}: {fault}", path.display(), fault.line))
}

pub fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, TomlFault> {
    toml::from_str(text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        TomlFault { line: before.matches('\n').count() + 1, message: error.message().to_owned() }
    })
}
