//! Notices when a file that a verdict depends on is saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use boj_files::is_editor_litter;
use boj_workspace::Problem;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::{History, Workbench};

/// One save is several events: an editor may write a copy, then rename it.
const SETTLE: Duration = Duration::from_millis(60);

/// Folders are watched, never files, because a save by renaming replaces the file.
pub struct Saves<'a> {
    workbench: &'a Workbench,
    problem: &'a Problem,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<notify::Event>>,
    /// Everything below these counts.
    trees: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
}

impl<'a> Saves<'a> {
    pub fn watch(workbench: &'a Workbench, problem: &'a Problem) -> Result<Self> {
        let workspace = workbench.workspace()?;
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender).context("cannot watch files")?;
        (watcher.watch(&problem.folder, RecursiveMode::Recursive))
            .with_context(|| format!("cannot watch {}", problem.folder.display()))?;
        let trees = [problem.folder.clone(), problem.fixtures.clone()].into();
        // The fixtures' parent counts too, since it may be removed and restored.
        let files = [workspace.manifest(), workspace.root.join("tests")].into();
        let mut saves = Self { workbench, problem, watcher, events, trees, files };
        saves.follow_sources();
        Ok(saves)
    }

    /// Also watches the libraries that the manifest names now, and whatever else the last bundle
    /// was made from.
    pub fn follow_sources(&mut self) {
        let problem = self.workbench.problem(Some(&self.problem.id));
        for library in problem.into_iter().flat_map(|problem| problem.libraries) {
            self.files.insert(library.join("Cargo.toml"));
            self.trees.insert(library.join("src"));
        }
        let last_run = History::new(self.workbench).last_run(self.problem);
        let sources = last_run.into_iter().flat_map(|run| run.sources);
        self.files.extend(sources.filter(|path| !path.ends_with("Cargo.lock")));
        let parents: BTreeSet<&Path> = (self.files.iter().chain(&self.trees))
            .filter_map(|path| path.parent())
            .filter(|parent| !self.trees.iter().any(|tree| parent.starts_with(tree)))
            .collect();
        // A folder that is missing now is picked up when its parent reports it.
        for parent in parents {
            let _ = self.watcher.watch(parent, RecursiveMode::NonRecursive);
        }
        for tree in &self.trees {
            let _ = self.watcher.watch(tree, RecursiveMode::Recursive);
        }
    }

    /// Whether something was saved within `patience`. Returns once the saving has settled.
    pub fn wait(&mut self, patience: Duration) -> bool {
        if !self.next_change(patience) {
            return false;
        }
        while self.next_change(SETTLE) {}
        self.follow_sources();
        true
    }

    fn next_change(&self, patience: Duration) -> bool {
        let start = Instant::now();
        while let Ok(event) = self.events.recv_timeout(patience.saturating_sub(start.elapsed())) {
            if event.is_ok_and(|event| self.matters(&event)) {
                return true;
            }
        }
        false
    }

    fn matters(&self, event: &notify::Event) -> bool {
        let is_watched = |path: &PathBuf| {
            let in_tree = self.trees.iter().any(|tree| path.starts_with(tree));
            let generated = path.starts_with(self.workbench.cache());
            self.files.contains(path) || in_tree && !generated && !is_editor_litter(path)
        };
        let is_read = matches!(event.kind, EventKind::Access(_));
        event.need_rescan() || !is_read && event.paths.iter().any(is_watched)
    }
}
