//! Room for the files of running cases. What a killed command leaves, the next one removes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result, ensure};
use boj_files::{Lease, LockedFolder, cannot_write, length_of};

use crate::disk::{self, ensure_room};
use crate::words::Fault;

/// A disk fills up in steps of a multiple of this.
const BLOCK: u64 = 512;

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    root: PathBuf,
    /// Made on first use. The lease is dropped first, since Windows keeps an open file.
    own: OnceLock<(Lease, Temporary)>,
    next: AtomicU64,
    was_full: AtomicBool,
    empty_folders: Mutex<Vec<Temporary>>,
}

impl Scratch {
    pub fn new(root: PathBuf) -> Self {
        Self { root, ..Self::default() }
    }

    /// A path where nothing is yet.
    pub fn path(&self) -> Result<Temporary> {
        let (_, folder) = match self.own.get() {
            Some(own) => own,
            None => self.claim().map(|own| self.own.get_or_init(|| own))?,
        };
        Ok(Temporary(folder.join(self.next.fetch_add(1, Ordering::Relaxed).to_string())))
    }

    pub fn file(&self) -> Result<(Temporary, File)> {
        let path = self.path()?;
        let file = File::create(&*path).with_context(|| cannot_write(&path))?;
        Ok((path, file))
    }

    /// An empty folder.
    pub fn folder(&self) -> Result<Temporary> {
        if let Some(folder) = self.empty_folders.lock().ok().and_then(|mut spare| spare.pop()) {
            return Ok(folder);
        }
        let path = self.path()?;
        fs::create_dir(&*path).with_context(|| cannot_write(&path))?;
        Ok(path)
    }

    /// Making and removing a folder can cost a tenth of a tiny case, so an empty one is used again.
    pub fn give_back(&self, folder: Temporary) {
        if fs::read_dir(&*folder).is_ok_and(|mut entries| entries.next().is_none()) {
            _ = self.empty_folders.lock().map(|mut spare| spare.push(folder));
        }
    }

    /// Fails if `output` may have been cut short for lack of room. Call it before the run's files
    /// are removed: then a run that makes room has first noticed that there was none.
    pub fn ensure_whole(&self, output: &Path, has_failed: bool) -> Result<()> {
        let length = length_of(output);
        // Trying a write costs a tenth of a tiny run, so most of those go without.
        let more = match length {
            _ if has_failed || length >= disk::MARGIN / 4 => disk::MARGIN,
            _ if length % BLOCK == 0 => 1,
            _ => 0,
        };
        if more > 0 {
            let room = ensure_room(&self.root, length, more);
            room.inspect_err(|_| self.was_full.store(true, Ordering::Relaxed))?;
        }
        ensure!(!self.was_full.load(Ordering::Relaxed), Fault::WasFull);
        Ok(())
    }

    fn claim(&self) -> Result<(Lease, Temporary)> {
        let root = LockedFolder::lock(&self.root)?;
        root.sweep(|_| false);
        let lease = root.lease_new("run-")?;
        let folder = Temporary(lease.folder.clone());
        Ok((lease, folder))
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
