//! Notices when a file that a verdict depends on is saved.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use boj_files::{is_editor_litter, tidy_path};
use boj_judge::Inputs;
use notify::event::ModifyKind;
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::build::inputs_of_helpers;
use crate::submission::Submission;
use crate::words::Error;

/// One save is several events: an editor may write a copy, then rename it.
const SETTLE: Duration = Duration::from_millis(60);

/// Folders are watched, never files, because a save by renaming replaces the file.
pub struct Saves<'a> {
    submission: &'a Submission,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<notify::Event>>,
    /// Everything below these counts.
    trees: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
}

impl<'a> Saves<'a> {
    pub fn watch(submission: &'a Submission) -> Result<Self> {
        let (plan, (sender, events)) = (&submission.plan, mpsc::channel());
        let mut watcher = notify::recommended_watcher(sender).context(Error::CannotWatch)?;
        let mut trees = BTreeSet::from_iter(plan.case_folder.clone());
        if let Some(problem) = &plan.problem {
            watcher.watch(&problem.folder, RecursiveMode::Recursive).context(Error::CannotWatch)?;
            trees.insert(problem.folder.clone());
            trees.extend(problem.original.iter().map(|original| original.folder.clone()));
        }
        // The fixtures' parent counts too, since it may be removed and restored.
        let files =
            plan.case_folder.iter().filter_map(|it| Some(it.parent()?.to_owned())).collect();
        let mut saves = Self { submission, watcher, events, trees, files };
        saves.follow_sources();
        Ok(saves)
    }

    /// Also watches the files that a run's builds turned out to read. Returns whether one of
    /// them was saved unseen, after the run had `started`.
    pub fn catch_up(&mut self, started: SystemTime) -> bool {
        let known = self.files.clone();
        self.follow_sources();
        let mut new = Inputs::default();
        new.files.extend(self.files.difference(&known).cloned());
        new.have_changed_since(started)
    }

    /// Also watches whatever the build depends on now.
    fn follow_sources(&mut self) {
        let helpers = inputs_of_helpers(&self.submission.plan).files;
        for path in self.submission.inputs().into_iter().chain(helpers) {
            // A save is reported under the name of the folder that really holds the file.
            if path.is_symlink() || path.components().any(|part| part == Component::ParentDir) {
                self.files.extend(path.canonicalize());
            }
            self.files.insert(tidy_path(path));
        }
        let parents: BTreeSet<&Path> = (self.files.iter().chain(&self.trees))
            .filter_map(|path| path.ancestors().skip(1).find(|folder| folder.is_dir()))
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

    /// Whether something was saved within `timeout`. Returns once the saving has settled.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        if !self.next_change(timeout) {
            return false;
        }
        while self.next_change(SETTLE) {}
        self.follow_sources();
        true
    }

    fn next_change(&self, timeout: Duration) -> bool {
        let start = Instant::now();
        while let Ok(event) = self.events.recv_timeout(timeout.saturating_sub(start.elapsed())) {
            if event.is_ok_and(|event| self.matters(&event)) {
                return true;
            }
        }
        false
    }

    fn matters(&self, event: &notify::Event) -> bool {
        let is_watched = |path: &PathBuf| {
            let in_tree = self.trees.iter().any(|tree| path.starts_with(tree));
            let generated = path.starts_with(self.submission.plan.env.cache());
            let has_appeared =
                matches!(event.kind, EventKind::Create(_) | EventKind::Modify(ModifyKind::Name(_)));
            let is_new_folder =
                has_appeared && self.files.iter().any(|file| file.starts_with(path));
            self.files.contains(path)
                || is_new_folder
                || in_tree && !generated && !is_editor_litter(path)
        };
        let is_read = matches!(event.kind, EventKind::Access(_));
        event.need_rescan() || !is_read && event.paths.iter().any(is_watched)
    }
}
