//! Folders in the cache that stay while a command uses them, and that a later command removes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::{Lock, cannot_write};

const LOCK: &str = "in-use.lock";

/// A folder that nobody removes for as long as this lives.
#[derive(Debug)]
pub struct Lease {
    pub folder: PathBuf,
    _in_use: Lock,
}

impl Lease {
    /// The file that is locked while `folder` is leased or locked.
    pub fn lock_of(folder: &Path) -> PathBuf {
        folder.join(LOCK)
    }
}

/// A folder of folders. While this lives, no other command leases or removes any of them.
#[derive(Debug)]
pub struct LockedFolder {
    pub path: PathBuf,
    _lock: Lock,
}

impl LockedFolder {
    pub fn lock(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), _lock: Lock::exclusive(&path.join(LOCK))? })
    }

    /// Makes the folder `name` if need be.
    pub fn lease(&self, name: impl AsRef<Path>) -> Result<Lease> {
        let folder = self.path.join(name);
        Ok(Lease { _in_use: Lock::shared(&folder.join(LOCK))?, folder })
    }

    /// Makes an empty folder whose name starts with `prefix`.
    pub fn lease_new(&self, prefix: &str) -> Result<Lease> {
        let folder = tempfile::Builder::new().prefix(prefix).tempdir_in(&self.path);
        self.lease(folder.with_context(|| cannot_write(&self.path))?.keep())
    }

    /// Removes each folder that is neither leased nor `is_kept`.
    pub fn sweep(&self, is_kept: impl Fn(&Path) -> bool) {
        for folder in folders_in(&self.path).into_iter().filter(|folder| !is_kept(folder)) {
            // The lock is dropped first, since Windows keeps an open file.
            if Lock::try_exclusive(&folder.join(LOCK)).is_some() {
                _ = fs::remove_dir_all(folder);
            }
        }
    }
}

/// Removes a file or a folder, but for what is locked or leased. Returns whether all of it is gone.
pub fn remove_unused(path: &Path) -> bool {
    let Ok(entry) = fs::symlink_metadata(path) else { return true };
    if !entry.is_dir() {
        return fs::remove_file(path).is_ok();
    }
    let lock = path.join(LOCK);
    let held = match lock.exists().then(|| Lock::try_exclusive(&lock)) {
        Some(None) => return false,
        held => held,
    };
    let inside = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    if inside.filter(|entry| *entry != lock).filter(|entry| !remove_unused(entry)).count() > 0 {
        return false;
    }
    // Whoever waits for the lock finds that it is gone, and makes the folder anew.
    _ = fs::remove_file(&lock);
    drop(held);
    fs::remove_dir(path).is_ok()
}

pub fn folders_in(parent: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    folders.map(|entry| entry.path()).collect()
}
