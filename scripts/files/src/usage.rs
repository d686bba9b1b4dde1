//! Which entries of the cache were used, and when. The oldest go first when it is full.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

/// The files and folders that a command has read or written.
#[derive(Debug, Default)]
pub struct UsedEntries(Mutex<BTreeSet<PathBuf>>);

impl UsedEntries {
    pub fn note(&self, entry: &Path) {
        self.0.lock().unwrap().insert(entry.to_owned());
    }

    /// Those noted since the last call.
    pub fn take(&self) -> BTreeSet<PathBuf> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

/// Gives `file` the present time, if it exists.
pub fn mark_used(file: &Path) {
    _ = File::options().write(true).open(file).and_then(|it| it.set_modified(SystemTime::now()));
}
