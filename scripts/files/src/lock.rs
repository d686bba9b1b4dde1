//! Locks between commands.

use std::fs::{self, File};
use std::path::Path;
use std::{io, iter};

use anyhow::{Context, Result};
use fs4::fs_std::FileExt;

use crate::cannot_write;

const RETRIES: usize = 8;

/// An advisory lock on a file. The system releases it on drop, and when its holder is killed.
#[derive(Debug)]
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Waits until nobody else holds `path`.
    pub fn exclusive(path: &Path) -> Result<Self> {
        Self::wait(path, FileExt::lock_exclusive)
    }

    /// Waits until nobody holds `path` exclusively.
    pub fn shared(path: &Path) -> Result<Self> {
        Self::wait(path, FileExt::lock_shared)
    }

    /// Takes `path` only if nobody else holds it.
    pub fn try_exclusive(path: &Path) -> Option<Self> {
        let file = open(path).ok()?;
        (FileExt::try_lock_exclusive(&file).ok()? && is_at(&file, path))
            .then_some(Self { _file: file })
    }

    fn wait(path: &Path, lock: fn(&File) -> io::Result<()>) -> Result<Self> {
        let attempt = || {
            let file = open(path)?;
            lock(&file)?;
            is_at(&file, path).then_some(Self { _file: file }).ok_or(io::ErrorKind::NotFound.into())
        };
        // The last holder may have removed the file, with the folder that it guards.
        let is_gone = |error: &io::Error| error.kind() == io::ErrorKind::NotFound;
        let mut attempts = iter::repeat_with(attempt).take(RETRIES);
        let settled = attempts.find(|locked| !locked.as_ref().is_err_and(is_gone));
        settled.unwrap_or_else(attempt).with_context(|| cannot_write(path))
    }
}

#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let inode = |file: io::Result<fs::Metadata>| file.ok().map(|file| file.ino());
    inode(file.metadata()) == inode(fs::metadata(path))
}

#[cfg(not(unix))]
fn is_at(_: &File, path: &Path) -> bool {
    path.exists()
}

fn open(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_keeps_a_writer_out_until_it_leaves() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("deep/lock");
        let reader = Lock::shared(&path).unwrap();
        assert!(Lock::try_exclusive(&path).is_none());
        drop(reader);
        assert!(Lock::try_exclusive(&path).is_some());
    }
}
