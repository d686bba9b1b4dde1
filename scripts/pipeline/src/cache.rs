//! Keeps the cache within its limit, and clears it.
//!
//! Measuring thousands of problems would take longer than judging one. So each command adds what
//! it wrote to a ledger, and the cache is measured only when that sum passes the limit, or is a
//! day old. Then the entries that were used longest ago go, until a quarter of the limit is free.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use boj_files::{
    Lease, Lock, UsedEntries, entries_in, mark_used, read_record, remove_unused, write_atomic,
    write_record,
};
use serde::{Deserialize, Serialize};

/// The folders whose entries can be removed one by one. Nothing that is not listed is ever removed.
const SHELVES: &[&str] = &[
    "audits",
    "builds/debug",
    "builds/files",
    "builds/headers",
    "builds/texts",
    "builds/tools",
    BUNDLES,
    "cases",
    "draw",
    "found",
    "kit",
    "outputs",
    "packages",
    "timeouts",
];
const BUNDLES: &str = "bundles/bundles";
/// The verdicts that `boj list` shows. They are small and cannot be made again, so they go last.
pub(crate) const HISTORY: &str = "history";
const SCRATCH: &str = "builds/scratch";
/// The bundler runs cargo in these, under that lock.
const CARGO_SHELF: &str = "bundles/resolved";
const CARGO_TARGET: &str = "bundles/target";
const CARGO_LOCK: &str = "bundles/cargo.lock";

/// An empty file that marks a folder as the cache.
const MARK: &str = ".boj-cache";
const LEDGER: &str = "ledger.json";
const LEDGER_LOCK: &str = "ledger.lock";
/// A command that is killed adds nothing to the ledger.
const LEDGER_LIFE: Duration = Duration::from_secs(24 * 60 * 60);
/// The bundler does not say which entry it wrote. This is more than one problem's usually take.
const BUNDLE_ALLOWANCE: u64 = 256 << 10;
const BLOCK: u64 = 4096;
/// A file's time may be this much earlier than the clock's.
const COARSEST_TICK: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
struct Ledger {
    /// Entries are named for full paths, so all are useless once the cache has moved.
    home: PathBuf,
    bytes: u64,
    measured: SystemTime,
}

pub struct Cache {
    pub root: PathBuf,
    pub limit_bytes: u64,
    pub(crate) used: Arc<UsedEntries>,
    started: SystemTime,
    /// What this command has added to the ledger for each entry.
    counted: Mutex<BTreeMap<PathBuf, u64>>,
}

/// In bytes of disk.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cleared {
    pub removed: u64,
    /// Other commands are using this much.
    pub in_use: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdicts {
    Keep,
    Forget,
}

struct Entry {
    path: PathBuf,
    bytes: u64,
    last_used: SystemTime,
    is_verdict: bool,
}

/// The cache's folder in `parent`, which may hold other things: `boj`, unless that is somebody's.
pub(crate) fn claim_folder(parent: &Path) -> PathBuf {
    let is_known = |entry: &PathBuf| {
        let mut names = SHELVES.iter().chain(&[HISTORY, LEDGER, LEDGER_LOCK, "submit"]);
        names.any(|name| name.split('/').next().is_some_and(|top| entry.ends_with(top)))
    };
    let is_free = |folder: &PathBuf| {
        let entries = entries_in(folder);
        // Version 0.1.0 left no mark.
        let is_unmarked = folder.join(LEDGER_LOCK).exists() && entries.iter().all(is_known);
        let is_cache = is_unmarked || entries.is_empty() || folder.join(MARK).exists();
        is_cache && !folder.is_file() && !folder.join("Cargo.toml").exists()
    };
    let others = (2..).map(|number: u32| parent.join(format!("boj-{number}")));
    let folder = [parent.join("boj")].into_iter().chain(others).find(is_free).unwrap_or_default();
    if !folder.join(MARK).exists() {
        // If this fails, so does whatever needs the cache.
        _ = write_atomic(&folder.join(MARK), "");
    }
    folder
}

impl Cache {
    pub(crate) fn new(root: PathBuf, limit_bytes: u64, used: Arc<UsedEntries>) -> Self {
        let started = SystemTime::now() - COARSEST_TICK;
        Self { root, limit_bytes, used, started, counted: Mutex::default() }
    }

    /// Work in the background goes on only as long as this file is there.
    pub fn head_start_mark(&self) -> PathBuf {
        self.root.join("head-start")
    }

    pub(crate) fn end_head_starts(&self) {
        _ = fs::remove_file(self.head_start_mark());
    }

    pub fn size(&self) -> u64 {
        self.entries(Cargo::Idle).iter().map(|entry| entry.bytes).sum()
    }

    pub fn clear(&self, verdicts: Verdicts) -> Cleared {
        let mut cleared = Cleared::default();
        if !self.root.exists() {
            return cleared;
        }
        self.end_head_starts();
        // It waits for cargo. On a disk too full to make the lock, nobody else can work either.
        let _alone = Lock::exclusive(&self.root.join(CARGO_LOCK));
        for entry in self.entries(Cargo::Idle) {
            if !entry.is_verdict || verdicts == Verdicts::Forget {
                let is_gone = remove_unused(&entry.path);
                *if is_gone { &mut cleared.removed } else { &mut cleared.in_use } += entry.bytes;
            }
        }
        // Its new date would be taken for a new bundle.
        _ = fs::remove_dir(self.root.join(BUNDLES));
        _ = fs::remove_file(self.root.join(LEDGER));
        cleared
    }

    /// Accounts for what was used since the last call, which stays whatever its size.
    pub(crate) fn keep_within_limit(&self) {
        let used = self.used.take();
        if !used.is_empty() {
            self.account(&used, &used);
        }
    }

    /// A cache that cannot be trimmed still works, so nothing here is an error.
    fn account(&self, entries: &BTreeSet<PathBuf>, spared: &BTreeSet<PathBuf>) {
        let mut counted = self.counted.lock().unwrap_or_else(PoisonError::into_inner);
        let has_bundled = modified(&self.root.join(BUNDLES)).is_some_and(|it| it >= self.started);
        if entries.is_empty() && !has_bundled {
            return;
        }
        let mut written = if has_bundled { BUNDLE_ALLOWANCE } else { 0 };
        for entry in entries {
            let bytes = measure(entry, self.started).0;
            written += bytes.saturating_sub(counted.insert(entry.clone(), bytes).unwrap_or(0));
        }
        spared.iter().for_each(|entry| mark_used(&Lease::lock_of(entry)));
        let Ok(_alone) = Lock::exclusive(&self.root.join(LEDGER_LOCK)) else { return };
        let (path, Ok(home)) = (self.root.join(LEDGER), self.root.canonicalize()) else { return };
        let old = read_record(&path);
        let has_moved = old.as_ref().is_some_and(|old: &Ledger| old.home != home);
        let current = old.filter(|old| {
            let is_fresh = old.measured.elapsed().is_ok_and(|age| age < LEDGER_LIFE);
            !has_moved && is_fresh && old.bytes.saturating_add(written) <= self.limit_bytes
        });
        let ledger = match current {
            Some(_) if written == 0 => return,
            Some(old) => Ledger { bytes: old.bytes + written, ..old },
            None => {
                Ledger { home, bytes: self.trim(spared, has_moved), measured: SystemTime::now() }
            }
        };
        _ = write_record(&path, &ledger);
    }

    /// Returns the size that is left.
    fn trim(&self, spared: &BTreeSet<PathBuf>, has_moved: bool) -> u64 {
        let alone = Lock::try_exclusive(&self.root.join(CARGO_LOCK));
        let mut entries = self.entries(if alone.is_some() { Cargo::Idle } else { Cargo::Busy });
        entries.sort_by_key(|entry| (entry.is_verdict, entry.last_used));
        let mut bytes: u64 = entries.iter().map(|entry| entry.bytes).sum();
        // The ledger counts too much, so without some slack every command would measure again.
        let goal = if has_moved { 0 } else { self.limit_bytes / 4 * 3 };
        let verdicts = entries.iter().filter(|entry| entry.is_verdict);
        let mut verdict_bytes: u64 = verdicts.map(|entry| entry.bytes).sum();
        for entry in entries.iter().filter(|entry| !spared.contains(&entry.path)) {
            // Verdicts never make room for one problem's large files.
            let must_go = !entry.is_verdict || verdict_bytes > self.limit_bytes / 2;
            if bytes > goal && must_go && remove_unused(&entry.path) {
                bytes -= entry.bytes;
                verdict_bytes -= if entry.is_verdict { entry.bytes } else { 0 };
            }
        }
        bytes
    }

    fn entries(&self, cargo: Cargo) -> Vec<Entry> {
        let if_idle = |name: &'static str| (cargo == Cargo::Idle).then_some(name);
        let shelves = SHELVES.iter().copied().chain([HISTORY]).chain(if_idle(CARGO_SHELF));
        let shelved = shelves.flat_map(|shelf| fs::read_dir(self.root.join(shelf))).flatten();
        let whole = [SCRATCH].into_iter().chain(if_idle(CARGO_TARGET));
        let history = self.root.join(HISTORY);
        let entry = |path: PathBuf| {
            let (bytes, last_used) = measure(&path, SystemTime::UNIX_EPOCH);
            Entry { is_verdict: path.starts_with(&history), path, bytes, last_used }
        };
        (shelved.flatten().map(|entry| entry.path()))
            .chain(whole.map(|name| self.root.join(name)))
            .map(entry)
            .collect()
    }
}

impl Drop for Cache {
    /// An entry may have grown since it was counted, if problems were judged side by side.
    fn drop(&mut self) {
        let last = self.used.take();
        let counted = self.counted.get_mut().unwrap_or_else(PoisonError::into_inner);
        let all = counted.keys().chain(&last).cloned().collect();
        self.account(&all, &last);
    }
}

/// Whether another command may be running cargo in the cache.
#[derive(Clone, Copy, PartialEq)]
enum Cargo {
    Idle,
    Busy,
}

/// The disk taken by what was written under `path` from `since` on, and the latest file's time.
fn measure(path: &Path, since: SystemTime) -> (u64, SystemTime) {
    let Ok(file) = fs::symlink_metadata(path) else { return (0, SystemTime::UNIX_EPOCH) };
    let time = file.modified().unwrap_or(since);
    let bytes = if time >= since { file.len().next_multiple_of(BLOCK) } else { 0 };
    if !file.is_dir() {
        return (bytes, time);
    }
    let inside = fs::read_dir(path).into_iter().flatten().flatten();
    (inside.map(|entry| measure(&entry.path(), since)))
        .fold((bytes, SystemTime::UNIX_EPOCH), |sum, part| (sum.0 + part.0, sum.1.max(part.1)))
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}
