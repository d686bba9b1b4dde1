//! Room for the files of running cases. What a killed command leaves, the next one removes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result};
use boj_files::Lock;
use tempfile::TempDir;

use crate::cases::shown;

/// The file whose lock says that the folder around it is in use.
pub(crate) const IN_USE: &str = "in-use.lock";

#[derive(Debug)]
pub(crate) struct Scratch {
    root: PathBuf,
    /// Made on first use. The lock is dropped first, since Windows keeps an open file.
    own: OnceLock<(Lock, TempDir)>,
    next: AtomicU64,
    empty_folders: Mutex<Vec<Temporary>>,
}

impl Scratch {
    pub fn new(root: PathBuf) -> Self {
        Self {
            root,
            own: OnceLock::new(),
            next: AtomicU64::new(0),
            empty_folders: Mutex::default(),
        }
    }

    /// A path where nothing is yet.
    pub fn path(&self) -> Result<Temporary> {
        let (_, folder) = match self.own.get() {
            Some(own) => own,
            None => self.claim().map(|own| self.own.get_or_init(|| own))?,
        };
        Ok(Temporary(folder.path().join(self.next.fetch_add(1, Ordering::Relaxed).to_string())))
    }

    pub fn file(&self) -> Result<(Temporary, File)> {
        let path = self.path()?;
        let file =
            File::create(&*path).with_context(|| format!("cannot create {}", shown(&path)))?;
        Ok((path, file))
    }

    /// An empty folder.
    pub fn folder(&self) -> Result<Temporary> {
        if let Some(folder) = self.empty_folders.lock().ok().and_then(|mut spare| spare.pop()) {
            return Ok(folder);
        }
        let path = self.path()?;
        fs::create_dir(&*path).with_context(|| format!("cannot create {}", shown(&path)))?;
        Ok(path)
    }

    /// Making and removing a folder can cost a tenth of a tiny case, so an empty one is used again.
    pub fn give_back(&self, folder: Temporary) {
        if fs::read_dir(&*folder).is_ok_and(|mut entries| entries.next().is_none()) {
            _ = self.empty_folders.lock().map(|mut spare| spare.push(folder));
        }
    }

    fn claim(&self) -> Result<(Lock, TempDir)> {
        let _no_other_sweeper = Lock::exclusive(&self.root.join("sweep.lock"))?;
        folders_in(&self.root).iter().for_each(|folder| remove_unless_in_use(folder));
        let folder = tempfile::Builder::new().prefix("run-").tempdir_in(&self.root)?;
        Ok((Lock::shared(&folder.path().join(IN_USE))?, folder))
    }
}

pub(crate) fn folders_in(parent: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    folders.map(|entry| entry.path()).collect()
}

/// The caller keeps others from starting to use `folder` meanwhile.
pub(crate) fn remove_unless_in_use(folder: &Path) {
    if Lock::try_exclusive(&folder.join(IN_USE)).is_some() {
        _ = fs::remove_dir_all(folder);
    }
}

/// A file or folder that is removed on drop.
#[derive(Debug)]
pub(crate) struct Temporary(PathBuf);

impl std::ops::Deref for Temporary {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.0)
            .or_else(|_| fs::remove_dir(&self.0))
            .or_else(|_| fs::remove_dir_all(&self.0));
    }
}
