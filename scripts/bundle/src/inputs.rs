//! The local files and the variables that a result was made from, and whether they still read the same.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use boj_files::{Fingerprint, changed_at, entries_in};
use memchr::memmem;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inputs {
    /// The digest of each file or folder, or `None` for one whose absence mattered.
    files: BTreeMap<PathBuf, Option<String>>,
    /// The same for environment variables. Their values may be secrets, so they are not kept.
    variables: BTreeMap<String, Option<String>>,
}

impl Inputs {
    /// Records `path` and tells whether it is a file. Call it before reading, so that an edit in
    /// between makes the result stale.
    pub fn note(&mut self, path: &Path) -> bool {
        self.files.entry(path.to_owned()).or_insert_with(|| digest(path)).is_some()
            && !path.is_dir()
    }

    /// Records a file, or a folder with all that is in it.
    pub fn note_tree(&mut self, path: &Path) {
        self.note(path);
        for entry in sources_in(path) {
            // A link to a folder could lead in a circle.
            if entry.is_symlink() { _ = self.note(&entry) } else { self.note_tree(&entry) }
        }
    }

    pub fn note_variable(&mut self, name: &str) {
        self.variables.insert(name.to_owned(), variable_digest(name));
    }

    pub fn extend(&mut self, other: &Self) {
        for (path, digest) in &other.files {
            let known = self.files.entry(path.clone()).or_insert_with(|| digest.clone());
            if known != digest {
                *known = Some(UNSETTLED.to_owned());
            }
        }
        self.variables.extend(other.variables.clone());
    }

    /// Makes the result stale if a file was written after `start`. What was read of that file may
    /// not be what its digest stands for.
    pub fn distrust_writes_since(&mut self, start: SystemTime) {
        let meanwhile = start..=SystemTime::now();
        for (path, digest) in &mut self.files {
            let changed = fs::metadata(path).ok().and_then(|file| changed_at(&file));
            if changed.is_some_and(|time| meanwhile.contains(&time)) {
                *digest = Some(UNSETTLED.to_owned());
            }
        }
    }

    pub fn are_fresh(&self) -> bool {
        self.variables.iter().all(|(name, recorded)| variable_digest(name) == *recorded)
            && self.files.iter().all(|(path, recorded)| digest(path) == *recorded)
    }

    /// The files that were read or looked for.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.files.keys().cloned().collect()
    }
}

/// A digest that nothing has.
const UNSETTLED: &str = "unsettled";

/// A folder's digest is that of the names in it.
pub fn digest(path: &Path) -> Option<String> {
    let digest = match fs::read(path) {
        Ok(lock) if path.ends_with("Cargo.lock") => pinned_versions(&lock),
        Ok(bytes) => Fingerprint::of(bytes),
        Err(_) if path.is_dir() => Fingerprint::of(format!("{:?}", sources_in(path))),
        Err(_) => return None,
    };
    Some(digest.to_string())
}

fn variable_digest(name: &str) -> Option<String> {
    Some(Fingerprint::of(env::var_os(name)?.as_encoded_bytes()).to_string())
}

fn sources_in(folder: &Path) -> Vec<PathBuf> {
    entries_in(folder).into_iter().filter(|entry| !entry.ends_with("target")).collect()
}

/// Leaves out the workspace's own packages, so that a new problem voids no other's bundle.
fn pinned_versions(lock: &[u8]) -> Fingerprint {
    // Thousands of problems may be listed, so the search goes straight to the few other packages.
    const HEADER: &[u8] = b"[[package]]";
    memmem::find_iter(lock, "\nsource = ").fold(Fingerprint::default(), |digest, source| {
        let start = memmem::rfind(&lock[..source], HEADER).unwrap_or(0);
        let end =
            memmem::find(&lock[source..], HEADER).map_or(lock.len(), |length| source + length);
        digest.and(lock[start..end].trim_ascii())
    })
}
