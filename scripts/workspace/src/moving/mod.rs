//! Moves a folder of old solutions into a workspace. It only ever reads that folder.

mod path;
mod remark;
mod source;
mod survey;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use boj_files::{Edition, Fingerprint, read_manifest, read_source};

pub use self::remark::{Reason, Remark};
pub use self::source::Legacy;
pub(crate) use self::source::{LARGEST_FILE, MOST_MODULES};
use self::survey::Found;
use crate::address::{self, Key};
use crate::create::{NewProblem, OldSolution, Start};
use crate::{Archive, ProblemId, ProblemSettings, Workspace};

const LONGEST_SUFFIX: usize = 24;

/// What moving a folder in would do. Making one writes nothing.
#[derive(Debug, Default)]
pub struct Move {
    pub arrivals: Vec<Arrival>,
    /// Files whose text is in the workspace already, or comes with another file.
    pub already_here: usize,
    pub unplaced: Vec<Remark>,
    /// What the user should know of files that do move in.
    pub notes: Vec<Remark>,
    /// Files that are no Rust source, by their paths.
    pub others: Vec<String>,
}

/// A file that becomes a crate.
#[derive(Debug)]
pub struct Arrival {
    pub id: ProblemId,
    pub solution: OldSolution,
    title: String,
}

impl Move {
    pub fn of(folder: &Path, workspace: &Workspace, legacy: Legacy) -> Result<Self> {
        let mut present: BTreeMap<u32, Vec<ProblemId>> = BTreeMap::new();
        for id in workspace.problem_ids()? {
            id.number().into_iter().for_each(|it| present.entry(it).or_default().push(id.clone()));
        }
        let known = present.keys().copied().collect();
        let survey = survey::survey(folder, &workspace.root, &known, legacy)?;
        let (unplaced, notes, others) = (survey.unplaced, survey.notes, survey.others);
        let mut plan = Self { unplaced, notes, others, ..Self::default() };
        let mut groups: BTreeMap<u32, Vec<Found>> = BTreeMap::new();
        survey.found.into_iter().for_each(|it| groups.entry(it.number).or_default().push(it));
        for (number, files) in groups {
            plan.place(number, files, &present.remove(&number).unwrap_or_default(), workspace);
        }
        Ok(plan)
    }

    /// The file with the shortest path becomes the problem, and the others its variants.
    fn place(&mut self, number: u32, mut files: Vec<Found>, present: &[ProblemId], at: &Workspace) {
        files.sort_by_key(|file| file.solution.path.len());
        let texts = present.iter().flat_map(|id| fingerprints(&at.folder_of(id)));
        let stored = BTreeSet::from_iter(texts);
        let mut arriving: BTreeMap<String, String> = BTreeMap::new();
        // Windows and macOS take names that differ only in case for one.
        let mut taken = BTreeSet::from_iter(present.iter().map(|id| id.to_string().to_lowercase()));
        let usual_words = address::words(&files[0].title);
        let original = ProblemId::of(Key::Number(number));
        for Found { solution, title, .. } in files {
            let fingerprint = solution.fingerprint().to_string();
            if stored.contains(&fingerprint) {
                self.already_here += 1;
                continue;
            }
            if let Some(twin) = arriving.get(&fingerprint) {
                let reason = Reason::SameText { twin: twin.clone() };
                self.notes.push(Remark { path: solution.path, reason });
                self.already_here += 1;
                continue;
            }
            arriving.insert(fingerprint, solution.path.clone());
            // `9663_naive.rs` keeps its name beside `9663.rs`.
            let mut words = address::words(&title);
            words.retain(|word| !usual_words.contains(word));
            let label = Some(words.join("_"))
                .filter(|it| title.is_ascii() && (1..=LONGEST_SUFFIX).contains(&it.len()));
            let suffixes = label.into_iter().chain((2_u32..).map(|count| count.to_string()));
            let variants = suffixes.map(|suffix| original.variant(&suffix));
            let mut ids = [original.clone()].into_iter().chain(variants);
            let id = ids.find(|id| taken.insert(id.to_string()) && !at.folder_of(id).exists());
            self.arrivals.extend(id.map(|id| Arrival { id, solution, title }));
        }
    }
}

/// Of the crate's solution as it is now, and as it was when it moved in.
fn fingerprints(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let recorded = || {
        let manifest: toml::Table = read_manifest(&folder.join("Cargo.toml")).ok()?;
        let record = manifest.get("package")?.get("metadata")?.get("moved-from")?;
        Some(record.get("fingerprint")?.as_str()?.to_owned())
    };
    let text = read_source(&folder.join("src").join("main.rs")).ok();
    text.map(|text| Fingerprint::of(text).to_string()).into_iter().chain(recorded())
}

impl Arrival {
    /// Makes the crate, with the archive's title, limits and samples if it has the problem. What
    /// goes wrong with the archive stops nothing, and is returned.
    pub fn create(
        &self,
        workspace: &Workspace,
        archive: Option<&Archive>,
    ) -> Result<Option<Remark>> {
        let is_original = self.id.original().is_none();
        let archived = archive.filter(|_| is_original).map(|archive| archive.problem(&self.id));
        let archived = archived.transpose().map(Option::flatten);
        let mut settings = ProblemSettings::default();
        archived.iter().flatten().for_each(|archived| archived.complete(&mut settings));
        if is_original && !self.title.is_empty() {
            settings.title.get_or_insert_with(|| self.title.clone());
        }
        // What only edition 2024 can say, such as a `let` chain, cannot be adapted to 2021.
        if source::edition_of_style(&source::tokens(&self.solution.text)) == Some("2024") {
            settings.edition = Some(Edition::E2024);
        }
        let start = Start::Old(self.solution.clone());
        let problem = NewProblem { id: self.id.clone(), start, settings }.create(workspace)?;
        let copied = archived.and_then(|it| it.map(|it| it.copy_samples(&problem)).transpose());
        let path = self.solution.path.clone();
        Ok(copied.err().map(|error| Remark { path, reason: Reason::Archive(error) }))
    }
}
