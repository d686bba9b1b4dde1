//! What a build depended on, beside its source text, its command and its compiler.

use std::collections::BTreeSet;
use std::fs::{self, Metadata};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use boj_files::{Fingerprint, changed_at};
use serde::{Deserialize, Serialize};

/// A file may be missing: then the compiler looked for it, or would take it if it were there.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inputs {
    /// These count by content.
    pub files: BTreeSet<PathBuf>,
    /// The hundreds of headers behind the compiler's own count by size and time.
    pub(super) system_files: BTreeSet<PathBuf>,
}

impl Inputs {
    pub fn extend(&mut self, other: &Self) {
        self.files.extend(other.files.iter().cloned());
        self.system_files.extend(other.system_files.iter().cloned());
    }

    /// Of all of them, as they are now.
    pub(super) fn fingerprint(&self) -> Fingerprint {
        let content = |path: &PathBuf| path.is_file().then(|| Fingerprint::of_file(path).ok())?;
        (self.files.iter().map(|path| content(path).unwrap_or_default()))
            .chain(self.system_files.iter().map(|path| Fingerprint::of_stamp(path)))
            .fold(Fingerprint::default(), Fingerprint::join)
    }

    /// Whether a file was written or replaced since `start`, even by one with an older date.
    pub fn have_changed_since(&self, start: SystemTime) -> bool {
        let period = start..=SystemTime::now();
        let was_written = |path: &PathBuf| {
            let file = fs::metadata(path).ok().filter(Metadata::is_file);
            file.and_then(|file| changed_at(&file)).is_some_and(|time| period.contains(&time))
        };
        self.files.iter().chain(&self.system_files).any(was_written)
            || self.files.iter().any(|path| path.is_file() && was_moved(path, &period))
    }
}

/// Whether a folder or a link on the way to `file` was renamed into its place.
#[cfg(unix)]
fn was_moved(file: &Path, period: &RangeInclusive<SystemTime>) -> bool {
    file.ancestors().filter_map(|step| fs::symlink_metadata(step).ok()).any(|step| {
        // A new entry sets both of a folder's times, and a rename of the folder only one.
        let changed = changed_at(&step).filter(|time| period.contains(time));
        changed.is_some() && (step.is_symlink() || changed != step.modified().ok())
    })
}

/// Here a rename leaves its mark only on the folder that the file is in.
#[cfg(not(unix))]
fn was_moved(file: &Path, period: &RangeInclusive<SystemTime>) -> bool {
    let folder = file.parent().and_then(|folder| fs::metadata(folder).ok());
    folder.and_then(|folder| folder.modified().ok()).is_some_and(|time| period.contains(&time))
}
