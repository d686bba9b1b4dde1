//! What the tool notes in its cache, as JSON.

use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::write_atomic;

/// A record that cannot be read is as good as none.
pub fn read_record<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

pub fn write_record(path: &Path, record: &impl Serialize) -> Result<()> {
    write_atomic(path, serde_json::to_vec(record)?)
}
