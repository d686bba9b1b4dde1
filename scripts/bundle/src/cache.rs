//! Results kept on disk, each with the inputs that it depends on.

use std::path::{self, Path, PathBuf};

use anyhow::Result;
use boj_files::{Fingerprint, read_record, write_record};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Request;
use crate::inputs::Inputs;

#[derive(Serialize, Deserialize)]
struct Record<T> {
    tool: String,
    inputs: Inputs,
    value: T,
}

/// The value stored at `path`, if this build of the tool made it from the files as they are now.
pub fn recall<T: DeserializeOwned>(path: &Path) -> Option<(T, Inputs)> {
    let record: Record<T> = read_record(path)?;
    (record.tool == Fingerprint::of_tool().to_string() && record.inputs.are_fresh())
        .then_some((record.value, record.inputs))
}

/// A value that cannot be stored is merely made again next time.
pub fn store<T: Serialize>(path: &Path, value: &T, inputs: Inputs) {
    _ = write_record(path, &Record { tool: Fingerprint::of_tool().to_string(), inputs, value });
}

/// The place of one program's latest bundle with one set of options.
pub fn path_of(request: &Request<'_>) -> Result<PathBuf> {
    let Request { manifest, entry, edition, pruning, layout, cache } = request;
    let key = (path::absolute(manifest)?, entry, edition, pruning, layout);
    Ok(cache.join("bundles").join(format!("{}.json", Fingerprint::of(format!("{key:?}")))))
}
