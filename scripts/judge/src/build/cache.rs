//! Keeps each program's latest builds.
//!
//! ```text
//! files/, texts/, debug/ or headers/
//!   SLOT/             one program in one profile; locked while it is searched or built
//!     attempt.json    what the latest build of a file depended on, even if it failed
//!     KEY-RANDOM/     one build; locked while a `Program` uses it
//!       build.json    written last, so a build that was killed is never found
//! ```

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Result;
use boj_files::{
    Fingerprint, Lease, LockedFolder, UsedEntries, files_under, folders_in, mark_used, read_record,
    remove_unused, write_atomic,
};
use serde::{Deserialize, Serialize};

use super::{BuildError, Inputs, Profile};
use crate::limits::MB;

const RECORD: &str = "build.json";
const ATTEMPT: &str = "attempt.json";
const FIRST_USER: &str = "first-user";
/// Line tables make a program ten times as large, so only this many keep their debug build.
const DEBUG_SLOTS: usize = 2;
/// How many slots a build examines for a source that is gone. The cache's limit sees to the rest.
const EXAMINED_SLOTS: usize = 32;
/// A larger product, such as a precompiled header, is checked by its size and time.
const LARGEST_READ: u64 = 16 * MB;

pub(super) struct Compiled {
    pub warnings: String,
    /// No input is known to have changed while it was built.
    pub is_settled: bool,
}

#[derive(Serialize, Deserialize)]
struct Record {
    warnings: String,
    inputs: Inputs,
    /// Of the key and the inputs.
    fingerprint: String,
    /// What the build made. Virus scanners delete such files, and a crash empties them.
    products: BTreeMap<PathBuf, String>,
}

#[derive(Debug)]
pub(crate) struct Build {
    pub lease: Lease,
    pub fingerprint: Fingerprint,
    pub warnings: String,
    pub inputs: Inputs,
}

#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    File(&'a Path, Profile),
    Text(&'a str, Profile),
    /// With the command that precompiles it.
    Header(&'a Path, &'a [OsString]),
}

#[derive(Debug)]
pub(super) struct Cache {
    pub root: PathBuf,
    pub used: Arc<UsedEntries>,
}

impl Cache {
    /// The build of `subject` with this `key`, made by `compile` unless its inputs are unchanged.
    pub fn get(
        &self,
        subject: Subject<'_>,
        key: Fingerprint,
        compile: impl FnOnce(&Path, &mut Inputs) -> Result<Compiled, BuildError>,
    ) -> Result<Build, BuildError> {
        let slot = LockedFolder::lock(&self.slot_of(subject))?;
        let found = find(&slot, key);
        let mut inputs = found.as_ref().map(|build| build.inputs.clone()).unwrap_or_default();
        let build = found.map(Ok).unwrap_or_else(|| {
            tidy(&slot, subject);
            fill(&slot, key, &mut inputs, compile)
        });
        self.used.note(&slot.path);
        if let Subject::File(source, _) = subject {
            inputs.system_files.clear();
            let (json, path) =
                (serde_json::to_vec(&(source, inputs)).ok(), slot.path.join(ATTEMPT));
            if json != fs::read(&path).ok() {
                _ = write_atomic(&path, json.unwrap_or_default());
            }
        }
        build
    }

    /// Whether any other folder than `user` has asked this about `subject`.
    pub fn is_shared(&self, subject: Subject<'_>, user: &Path) -> bool {
        let (slot, user) = (self.slot_of(subject), user.as_os_str().as_encoded_bytes());
        self.used.note(&slot);
        let Ok(first) = fs::read(slot.join(FIRST_USER)) else {
            _ = write_atomic(&slot.join(FIRST_USER), user);
            return false;
        };
        first != user || !folders_in(&slot).is_empty()
    }

    pub fn last_inputs(&self, subject: Subject<'_>) -> Inputs {
        read_attempt(&self.slot_of(subject)).unwrap_or_default().1
    }

    fn slot_of(&self, subject: Subject<'_>) -> PathBuf {
        let (shelf, name) = match subject {
            Subject::File(path, Profile::Debug) => ("debug", format!("{path:?}")),
            Subject::Text(name, Profile::Debug) => ("debug", name.to_owned()),
            Subject::File(path, profile) => ("files", format!("{path:?}{profile:?}")),
            Subject::Text(name, profile) => ("texts", format!("{name}{profile:?}")),
            Subject::Header(path, command) => ("headers", format!("{path:?}{command:?}")),
        };
        // Short, for the 260 characters that a path may have on Windows.
        self.root.join(shelf).join(format!("{:.16}", Fingerprint::of(name)))
    }
}

fn find(slot: &LockedFolder, key: Fingerprint) -> Option<Build> {
    folders_in(&slot.path).into_iter().find_map(|folder| {
        folder.file_name()?.to_str()?.strip_prefix(&format!("{key:.16}"))?;
        let path = folder.join(RECORD);
        let record: Record = read_record(&path)?;
        let fingerprint = key.join(record.inputs.fingerprint());
        let is_whole = |(name, seal): (&PathBuf, &String)| seal_of(&folder.join(name)) == *seal;
        if fingerprint.to_string() != record.fingerprint || !record.products.iter().all(is_whole) {
            return None;
        }
        mark_used(&path);
        let Record { warnings, inputs, .. } = record;
        Some(Build { lease: slot.lease(folder).ok()?, fingerprint, warnings, inputs })
    })
}

fn fill(
    slot: &LockedFolder,
    key: Fingerprint,
    inputs: &mut Inputs,
    compile: impl FnOnce(&Path, &mut Inputs) -> Result<Compiled, BuildError>,
) -> Result<Build, BuildError> {
    let lease = slot.lease_new(&format!("{key:.16}-"))?;
    let (folder, started) = (lease.folder.clone(), SystemTime::now());
    let Compiled { warnings, is_settled } = match compile(&folder, inputs) {
        Ok(compiled) => compiled,
        Err(error) => {
            drop(lease);
            _ = fs::remove_dir_all(folder);
            return Err(error);
        }
    };
    let (fingerprint, inputs) = (key.join(inputs.fingerprint()), inputs.clone());
    // A file saved during the build may not be what the compiler read. Such a build serves this
    // once, under a fingerprint of its own, and is not recorded.
    if !is_settled || inputs.have_changed_since(started) {
        return Ok(Build { lease, fingerprint: key.and(format!("{started:?}")), warnings, inputs });
    }
    let product = |path: PathBuf| Some((path.strip_prefix(&folder).ok()?.into(), seal_of(&path)));
    let files = files_under(&folder).into_iter().filter(|path| *path != Lease::lock_of(&folder));
    let products = files.filter_map(product).collect();
    let record = Record { warnings, inputs, fingerprint: fingerprint.to_string(), products };
    if let Ok(json) = serde_json::to_vec(&record) {
        write_atomic(&folder.join(RECORD), json)?;
    }
    Ok(Build { lease, fingerprint, warnings: record.warnings, inputs: record.inputs })
}

/// Changes if a product is damaged in any way.
fn seal_of(path: &Path) -> String {
    let Ok(file) = fs::metadata(path) else { return String::new() };
    let content = (file.len() <= LARGEST_READ).then(|| Fingerprint::of_file(path).ok());
    let content = content.unwrap_or_else(|| Some(Fingerprint::of_stamp(path)));
    format!("{:.16}", content.unwrap_or_default().and(format!("{:?}", file.permissions())))
}

/// Makes room for a new build in `slot`.
fn tidy(slot: &LockedFolder, subject: Subject<'_>) {
    let last_used =
        |build: PathBuf| Some((fs::metadata(build.join(RECORD)).ok()?.modified().ok()?, build));
    let latest_in = |slot: &Path| folders_in(slot).into_iter().filter_map(last_used).max();
    let mut others = slot.path.parent().map(folders_in).unwrap_or_default();
    others.retain(|other| *other != slot.path);
    let mut kept = None;
    match subject {
        Subject::File(_, Profile::Debug) | Subject::Text(_, Profile::Debug) => {
            others.sort_by_cached_key(|other| latest_in(other));
            others.iter().rev().skip(DEBUG_SLOTS - 1).for_each(|old| _ = remove_unused(old));
        }
        // The build that was used last stays, so that undoing an edit costs no build.
        Subject::File(..) | Subject::Text(..) => kept = latest_in(&slot.path).map(|it| it.1),
        Subject::Header(..) => {}
    }
    slot.sweep(|build| kept.as_deref() == Some(build));
    let is_orphan = |slot: &&PathBuf| read_attempt(slot).is_some_and(|it| !it.0.exists());
    others.iter().take(EXAMINED_SLOTS).filter(is_orphan).for_each(|it| _ = remove_unused(it));
}

/// The file whose builds lie in `slot`, and what the latest one depended on.
fn read_attempt(slot: &Path) -> Option<(PathBuf, Inputs)> {
    read_record(&slot.join(ATTEMPT))
}
