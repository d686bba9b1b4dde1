//! Moves a folder of old solutions into a workspace. It only ever reads that folder.

mod edition;
mod path;
mod program;
mod source;
mod standing;
mod survey;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use boj_files::{Fingerprint, display_path, read_manifest, read_source};
use boj_judge::Case;

pub(crate) use self::program::MOST_MODULES;
pub use self::program::Program;
pub(crate) use self::source::LARGEST_FILE;
pub use self::source::Legacy;
use self::standing::Standing;
use self::survey::{Found, Survey, survey};
use crate::address::{self, Key};
use crate::create::{NewProblem, Sample, Start, Supplied, Supplies};
pub use crate::words::Reason;
use crate::{Archive, ProblemId, ProblemSettings, Status, Workspace};

const LONGEST_SUFFIX: usize = 24;

/// What moving a folder in would do. Making one writes nothing.
#[derive(Default)]
pub struct Move {
    pub problems: Vec<Moving>,
    /// Files whose text is in the workspace already, or comes with another file.
    pub already_here: usize,
    pub unplaced: Vec<Remark>,
    /// What the user should know of files that do move in.
    pub notes: Vec<Remark>,
    /// Files that are neither Rust nor cases, by their paths.
    pub others: BTreeSet<String>,
}

pub struct Remark {
    /// From the old folder.
    pub path: String,
    pub reason: Reason,
}

/// What the old folder has for one problem.
pub struct Moving {
    id: ProblemId,
    pub arrivals: Vec<Arrival>,
    cases: Vec<Case>,
    legacy: Legacy,
}

/// A file that becomes a crate.
pub struct Arrival {
    pub id: ProblemId,
    pub path: String,
    pub status: Status,
    program: Program,
    title: String,
}

impl Move {
    pub fn of(folder: &Path, workspace: &Workspace, legacy: Legacy) -> Result<Self> {
        let mut present: BTreeMap<u32, Vec<ProblemId>> = BTreeMap::new();
        for id in workspace.problem_ids()? {
            id.number().into_iter().for_each(|it| present.entry(it).or_default().push(id.clone()));
        }
        let known = present.keys().copied().collect();
        let mut plan = Self::default();
        let Survey { found, mut cases } =
            survey(folder, &workspace.root, &known, legacy, &mut plan)?;
        let mut groups: BTreeMap<u32, Vec<Found>> = BTreeMap::new();
        found.into_iter().for_each(|it| groups.entry(it.number).or_default().push(it));
        for (number, files) in groups {
            let id = ProblemId::of(Key::Number(number));
            let arrivals =
                plan.place(&id, files, &present.remove(&number).unwrap_or_default(), workspace);
            let cases = cases.remove(&number).unwrap_or_default();
            plan.problems.push(Moving { id, arrivals, cases, legacy });
        }
        Ok(plan)
    }

    /// The try that fared best, or else the one with the shortest path, becomes the problem, and the
    /// others its variants.
    fn place(
        &mut self,
        original: &ProblemId,
        mut files: Vec<Found>,
        present: &[ProblemId],
        at: &Workspace,
    ) -> Vec<Arrival> {
        files.sort_by_key(|file| (file.standing, file.path.len()));
        let texts = present.iter().flat_map(|id| fingerprints(&at.folder_of(id)));
        let stored = BTreeSet::from_iter(texts);
        let mut arriving: BTreeMap<String, String> = BTreeMap::new();
        // Windows and macOS take names that differ only in case for one.
        let mut taken = BTreeSet::from_iter(present.iter().map(|id| id.to_string().to_lowercase()));
        let (usual_words, best) = (address::words(&files[0].title), files[0].standing);
        let mut arrivals = Vec::new();
        for Found { path, program, title, standing, .. } in files {
            let fingerprint = program.fingerprint.to_string();
            if stored.contains(&fingerprint) {
                self.already_here += 1;
                continue;
            }
            if let Some(twin) = arriving.get(&fingerprint) {
                self.notes.push(Remark { path, reason: Reason::SameText(twin.clone()) });
                self.already_here += 1;
                continue;
            }
            arriving.insert(fingerprint, path.clone());
            // `9663_naive.rs` keeps its name beside `9663.rs`.
            let mut words = address::words(&title);
            words.retain(|word| !usual_words.contains(word));
            let label = Some(words.join("_"))
                .filter(|it| title.is_ascii() && (1..=LONGEST_SUFFIX).contains(&it.len()));
            let suffixes = label.into_iter().chain((2_u32..).map(|count| count.to_string()));
            let variants = suffixes.map(|suffix| original.variant(&suffix));
            let mut ids = [original.clone()].into_iter().chain(variants);
            let id = ids.find(|id| taken.insert(id.to_string()) && !at.folder_of(id).exists());
            let has_failed =
                standing == Standing::Rejected || standing > best.max(Standing::Unknown);
            let status = if has_failed { Status::Unsolved } else { Status::Solved };
            arrivals.extend(id.map(|id| Arrival { id, path, status, program, title }));
        }
        arrivals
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

impl Moving {
    /// Makes the crates, and gives the problem the cases and the checker that it lacks, even if it
    /// came with an earlier move. A fault in those or in the archive stops nothing, and is noted.
    pub fn apply(
        &self,
        workspace: &Workspace,
        archive: Option<&Archive>,
        notes: &mut Vec<Remark>,
    ) -> Result<Supplied> {
        let mut note = |error: anyhow::Error| {
            notes.push(Remark { path: self.id.folder_name(), reason: Reason::Incomplete(error) });
        };
        let archived = archive.and_then(|it| it.problem(&self.id).map_err(&mut note).ok()?);
        for Arrival { id, path, status, program, title } in &self.arrivals {
            let mut settings = ProblemSettings { status: *status, ..ProblemSettings::default() };
            if *id == self.id {
                archived.iter().for_each(|archived| archived.complete(&mut settings));
                settings.title = settings.title.or(Some(title.clone()).filter(|it| !it.is_empty()));
            }
            let start = Start::Old(path.clone(), program.clone());
            NewProblem { id: id.clone(), start, settings }
                .create(workspace, &Supplies::default())?;
        }
        let samples = self.cases.iter().filter_map(|it| self.sample(it).map_err(&mut note).ok());
        let supplies = Supplies { samples: samples.collect(), archived };
        let supplied = workspace.problem(&self.id).and_then(|problem| supplies.add_to(&problem));
        Ok(supplied.map_err(note).unwrap_or_default())
    }

    fn sample(&self, case: &Case) -> Result<Sample> {
        let read =
            |path: &Path| source::read(path, self.legacy).with_context(|| display_path(path));
        let expected = case.expected.as_deref().map(read).transpose()?;
        Ok(Sample { input: read(&case.input)?, expected, check: case.check })
    }
}
