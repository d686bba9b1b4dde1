//! Folders in the cache that stay while a command uses them, and go once a later one comes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use boj_files::Lock;

const IN_USE: &str = "in-use.lock";

#[derive(Debug)]
pub struct Lease {
    pub folder: PathBuf,
    _in_use: Lock,
}

/// Keeps other commands from taking or removing any folder in `parent`.
pub struct Gate<'a> {
    parent: &'a Path,
    _closed: Lock,
}

impl<'a> Gate<'a> {
    pub fn close(parent: &'a Path) -> Result<Self> {
        Ok(Self { parent, _closed: Lock::exclusive(&parent.join("gate.lock"))? })
    }

    /// Takes the folder `name`, making it if need be, and removes those that nobody holds.
    pub fn lease(&self, name: &str) -> Result<Lease> {
        let folder = self.parent.join(name);
        let in_use = Lock::shared(&folder.join(IN_USE))?;
        for other in fs::read_dir(self.parent)?.flatten().map(|entry| entry.path()) {
            if other != folder
                && other.is_dir()
                && Lock::try_exclusive(&other.join(IN_USE)).is_some()
            {
                _ = fs::remove_dir_all(other);
            }
        }
        Ok(Lease { folder, _in_use: in_use })
    }
}
