//! Keeps each program's latest builds.
//!
//! ```text
//! files/ or texts/
//!   SLOT/             one program in one profile; locked while it is searched or built
//!     KEY-RANDOM/     one build; locked while a `Program` uses it
//!       build.json    written last, so a build that was killed is never found
//! ```

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use boj_files::{Fingerprint, Lock, write_atomic};
use serde::{Deserialize, Serialize};

use super::{BuildError, Profile};
use crate::cases::shown;
use crate::scratch::{IN_USE, folders_in, remove_unless_in_use};

const RECORD: &str = "build.json";
/// Holds the path of a slot's source.
const ORIGIN: &str = "origin.json";
/// Two, so that undoing an edit costs no build.
const KEPT_BUILDS: usize = 2;

/// What a compiler leaves beside its files.
#[derive(Default)]
pub(super) struct Compiled {
    pub warnings: String,
    pub inputs: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    warnings: String,
    inputs: Vec<PathBuf>,
    /// Of the key and the inputs' content.
    fingerprint: String,
    /// What the build made. Virus scanners and people delete such files.
    files: Vec<PathBuf>,
}

#[derive(Debug)]
pub(crate) struct Build {
    pub folder: PathBuf,
    pub fingerprint: Fingerprint,
    pub warnings: String,
    _in_use: Lock,
}

pub(super) struct Slot {
    folder: PathBuf,
    origin: Option<PathBuf>,
    _lock: Lock,
}

impl Slot {
    pub fn named(cache: &Path, name: &str, profile: Profile) -> Result<Self> {
        Self::lock(&cache.join("texts"), name.as_bytes(), profile, None)
    }

    pub fn of_file(cache: &Path, source: &Path, profile: Profile) -> Result<Self> {
        let name = source.as_os_str().as_encoded_bytes();
        Self::lock(&cache.join("files"), name, profile, Some(source.to_owned()))
    }

    fn lock(shelf: &Path, name: &[u8], profile: Profile, origin: Option<PathBuf>) -> Result<Self> {
        // Short, for the 260 characters that a path may have on Windows.
        let folder = shelf.join(short(Fingerprint::of(name).and([profile as u8])));
        Ok(Self { _lock: Lock::exclusive(&folder.join(IN_USE))?, folder, origin })
    }

    pub fn find(&self, key: Fingerprint) -> Option<Build> {
        folders_in(&self.folder).into_iter().find_map(|folder| {
            folder.file_name()?.to_str()?.strip_prefix(&short(key))?;
            let path = folder.join(RECORD);
            let record: Record = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
            let fingerprint = with_content(key, &record.inputs)?;
            let is_whole = record.files.iter().all(|file| folder.join(file).exists());
            if fingerprint.to_string() != record.fingerprint || !is_whole {
                return None;
            }
            _ = File::options()
                .write(true)
                .open(path)
                .and_then(|file| file.set_modified(SystemTime::now()));
            let _in_use = Lock::shared(&folder.join(IN_USE)).ok()?;
            Some(Build { folder, fingerprint, warnings: record.warnings, _in_use })
        })
    }

    pub fn fill(
        &self,
        key: Fingerprint,
        compile: impl FnOnce(&Path) -> Result<Compiled, BuildError>,
    ) -> Result<Build, BuildError> {
        self.tidy();
        let draft =
            tempfile::Builder::new().prefix(&format!("{}-", short(key))).tempdir_in(&self.folder);
        let draft = draft.with_context(|| format!("cannot write in {}", shown(&self.folder)))?;
        let started = SystemTime::now();
        let Compiled { warnings, inputs } = compile(draft.path())?;

        // A file saved during the build may not be what the compiler read. Such a build serves
        // this once, under a fingerprint of its own, and is not recorded.
        let fingerprint = with_content(key, &inputs).filter(|_| {
            let during = started..=SystemTime::now();
            !inputs.iter().any(|input| modified(input).is_some_and(|time| during.contains(&time)))
        });
        let folder = draft.keep();
        if let Some(fingerprint) = fingerprint {
            let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
            let files = entries.map(|entry| entry.file_name().into()).collect();
            let record = Record {
                warnings: warnings.clone(),
                inputs,
                fingerprint: fingerprint.to_string(),
                files,
            };
            if let Ok(json) = serde_json::to_vec(&record) {
                write_atomic(&folder.join(RECORD), json)?;
            }
        }
        let fingerprint = fingerprint.unwrap_or_else(|| key.and(format!("{started:?}")));
        Ok(Build { _in_use: Lock::shared(&folder.join(IN_USE))?, folder, fingerprint, warnings })
    }

    /// Makes room for one more build, and removes the builds of sources that are gone.
    fn tidy(&self) {
        let mut builds = Vec::from_iter(
            folders_in(&self.folder)
                .into_iter()
                .map(|build| (Reverse(modified(&build.join(RECORD))), build)),
        );
        builds.sort();
        for (rank, (Reverse(last_used), build)) in builds.iter().enumerate() {
            if rank + 1 >= KEPT_BUILDS || last_used.is_none() {
                remove_unless_in_use(build);
            }
        }
        let (Some(origin), Some(shelf)) = (&self.origin, self.folder.parent()) else { return };
        _ = serde_json::to_vec(origin).map(|json| write_atomic(&self.folder.join(ORIGIN), json));
        for slot in folders_in(shelf).into_iter().filter(|slot| is_abandoned(slot)) {
            if let Some(_lock) = Lock::try_exclusive(&slot.join(IN_USE)) {
                folders_in(&slot).iter().for_each(|build| remove_unless_in_use(build));
                if folders_in(&slot).is_empty() {
                    _ = fs::remove_dir_all(&slot);
                }
            }
        }
    }
}

fn is_abandoned(slot: &Path) -> bool {
    let origin = fs::read(slot.join(ORIGIN)).unwrap_or_default();
    serde_json::from_slice::<PathBuf>(&origin).is_ok_and(|source| !source.exists())
}

pub(super) fn short(fingerprint: Fingerprint) -> String {
    fingerprint.to_string()[..16].to_owned()
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

fn with_content(key: Fingerprint, inputs: &[PathBuf]) -> Option<Fingerprint> {
    inputs.iter().try_fold(key, |sum, input| Some(sum.join(Fingerprint::of_file(input).ok()?)))
}
