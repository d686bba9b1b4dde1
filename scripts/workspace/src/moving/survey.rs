//! Goes through a folder of old solutions, and finds the problem of each file.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use boj_files::{cannot_read, is_editor_litter, name_within, tokens};
use boj_judge::{Case, find_cases};
use walkdir::{DirEntry, WalkDir};

use super::edition::edition_of_package;
use super::path::{self, Reading};
use super::source::{self, Legacy};
use super::standing::{Standing, standing};
use super::{Move, Program, Reason, Remark};
use crate::Fault;
use crate::id::ProblemId;

pub struct Found {
    pub number: u32,
    pub title: String,
    /// From the old folder.
    pub path: String,
    pub program: Program,
    pub standing: Standing,
    /// The problem that its first comment names.
    header: Option<u32>,
}

pub struct Survey {
    pub found: Vec<Found>,
    /// The pairs of files that lie with the solutions of each problem.
    pub cases: BTreeMap<u32, Vec<Case>>,
}

struct OldFolder {
    root: PathBuf,
    legacy: Legacy,
    /// Folders with a file or a folder that is named for another problem than they are.
    shelves: HashSet<PathBuf>,
    /// By the folder of each package.
    editions: HashMap<PathBuf, &'static str>,
}

/// `known` are the problems that the workspace at `home` has. `plan` gets the remarks.
pub fn survey(
    folder: &Path,
    home: &Path,
    known: &BTreeSet<u32>,
    legacy: Legacy,
    plan: &mut Move,
) -> Result<Survey> {
    let root = folder.canonicalize().with_context(|| cannot_read(folder))?;
    let home = home.canonicalize()?;
    ensure!(root != home, Fault::IsThisWorkspace(folder.to_owned()));
    let mut old = OldFolder { root, legacy, shelves: HashSet::new(), editions: HashMap::new() };
    let (mut found, mut failures) = (Vec::new(), Vec::new());
    for file in old.rust_files(&home, plan) {
        match old.examine(&file) {
            Ok(solution) => found.push(solution),
            Err(reason) => failures.push((file, reason)),
        }
    }
    let modules: HashSet<&PathBuf> = found.iter().flat_map(|it| &it.program.sources).collect();
    for (file, reason) in failures.into_iter().filter(|(file, _)| !modules.contains(file)) {
        plan.unplaced.push(Remark { path: old.name_of(&file), reason });
    }
    weigh_headers(&mut found, known, plan);
    plan.unplaced.sort_by(|left, right| left.path.cmp(&right.path));
    Ok(Survey { cases: old.take_cases(&found, &mut plan.others), found })
}

impl OldFolder {
    fn rust_files(&mut self, home: &Path, plan: &mut Move) -> Vec<PathBuf> {
        let is_wanted = |entry: &DirEntry| {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
            let is_built = || name == "target" || path.join("CACHEDIR.TAG").exists();
            // `5000~` is a backup if it is a file, and a range of problems if it is a folder.
            let is_left_out = match entry.file_type().is_dir() {
                true => name.starts_with('.') || is_built() || path == home,
                false => is_editor_litter(path),
            };
            entry.depth() == 0 || !is_left_out
        };
        let mut files = Vec::new();
        for entry in
            WalkDir::new(&self.root).sort_by_file_name().into_iter().filter_entry(is_wanted)
        {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = self.name_of(error.path().unwrap_or(&self.root));
                    plan.unplaced.push(Remark { path, reason: Reason::Unreadable(error.into()) });
                    continue;
                }
            };
            let (file, name) = (entry.path(), self.name_of(entry.path()));
            let is_rust = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("rs"));
            let folder = file.parent().unwrap_or(file);
            let number = |name: Option<&std::ffi::OsStr>| path::number_in(&name?.to_string_lossy());
            let own = number(if is_rust { file.file_stem() } else { file.file_name() });
            if (is_rust || entry.file_type().is_dir())
                && own.is_some()
                && own != number(folder.file_name())
            {
                self.shelves.insert(folder.to_owned());
            }
            if entry.file_type().is_dir() {
                continue;
            } else if entry.path_is_symlink() && file.is_dir() {
                plan.unplaced.push(Remark { path: name, reason: Reason::LinkToFolder });
            } else if is_rust {
                files.push(file.to_owned());
            } else {
                if entry.file_name() == "Cargo.toml" {
                    self.editions
                        .extend(edition_of_package(folder).map(|it| (folder.to_owned(), it)));
                }
                plan.others.insert(name);
            }
        }
        files
    }

    fn name_of(&self, file: &Path) -> String {
        name_within(&self.root, file)
    }

    fn read_path(&self, folders: &[&str], stem: &str) -> Reading {
        let is_shelf = |at: usize| self.shelves.contains(&self.root.join(folders[..=at].join("/")));
        path::read(
            &self.root.file_name().unwrap_or_default().to_string_lossy(),
            folders,
            stem,
            is_shelf,
        )
    }

    /// A case belongs to the problem that its own name gives, or else the nearest folder's.
    fn take_cases(
        &self,
        found: &[Found],
        others: &mut BTreeSet<String>,
    ) -> BTreeMap<u32, Vec<Case>> {
        let solved = BTreeSet::from_iter(found.iter().map(|it| it.number));
        let owner = |name: &str| {
            let parts = Vec::from_iter(name.split('/'));
            let (stem, folders) = parts.split_last()?;
            let above = (1..parts.len()).rev().map(|end| self.read_path(&parts[..end], "main"));
            let own = path::number_in(stem).map(|_| self.read_path(folders, stem));
            own.into_iter().chain(above).find_map(|reading| match reading {
                Reading::Problem { number, .. } => Some(Some(number)),
                Reading::OtherJudge(_) => Some(None),
                _ => None,
            })?
        };
        let mut cases: BTreeMap<u32, Vec<Case>> = BTreeMap::new();
        for case in find_cases(&self.root).found {
            let Some(answer) = &case.expected else { continue };
            let Some(number) = owner(&case.name).filter(|it| solved.contains(it)) else { continue };
            // What the walk has passed over is not among the other files.
            if others.remove(&self.name_of(&case.input)) {
                others.remove(&self.name_of(answer));
                cases.entry(number).or_default().push(case);
            }
        }
        cases
    }

    fn examine(&self, file: &Path) -> Result<Found, Reason> {
        let name = self.name_of(file);
        let mut folders = Vec::from_iter(name.split('/'));
        let stem = folders.pop().and_then(|it| it.rsplit_once('.')).unwrap_or_default().0;
        let title = path::plain(stem);
        let reading = match (
            self.read_path(&folders, stem),
            file.parent().and_then(source::problem_in_readme),
        ) {
            (Reading::OtherJudge(folder), _) => Reading::OtherJudge(folder),
            (_, Some((number, heading))) if heading.ends_with(&format!("] {title} - {number}")) => {
                Reading::Problem { number, title }
            }
            (reading, _) => reading,
        };

        let text = source::read(file, self.legacy)?;
        if !source::has_main(&tokens(&text)) {
            return Err(if text.trim().is_empty() { Reason::Empty } else { Reason::NoMain });
        }
        let header = source::problem_in_header(&text);
        if let Some(id) = header.as_ref().filter(|id| id.number().is_none()) {
            return Err(Reason::OtherSite(id.clone()));
        }
        let header = header.as_ref().and_then(ProblemId::number);
        let (number, title) = match (reading, header) {
            (Reading::Problem { number, title }, _) => (number, title),
            (Reading::OtherJudge(folder), _) => return Err(Reason::OtherJudge(folder)),
            (Reading::Conflict(first, second), Some(it)) if it == first || it == second => {
                (it, String::new())
            }
            (Reading::Conflict(first, second), _) => return Err(Reason::TwoNumbers(first, second)),
            (Reading::Nothing, Some(number)) => (number, String::new()),
            (Reading::Nothing, None) => return Err(Reason::NoProblem),
        };
        let edition = file.ancestors().find_map(|folder| self.editions.get(folder)).copied();
        let program = Program::at(file, &text, edition, self.legacy)?;
        Ok(Found { number, title, standing: standing(file, &name), path: name, program, header })
    }
}

/// Where a path and a first comment disagree, one of them has a typing error, unless the comment
/// was copied from another solution.
fn weigh_headers(found: &mut Vec<Found>, known: &BTreeSet<u32>, plan: &mut Move) {
    let mut mentions: HashMap<u32, usize> = known.iter().map(|&number| (number, 1)).collect();
    for number in found.iter().flat_map(|it| it.header.into_iter().chain([it.number])) {
        *mentions.entry(number).or_default() += 1;
    }
    found.retain(|Found { number, header, path, .. }| {
        let Some(header) = header.filter(|header| header != number) else { return true };
        let is_copied = mentions[&header] > 1;
        let reason = Reason::HeaderDiffers(*number, header);
        let remarks = if is_copied { &mut plan.notes } else { &mut plan.unplaced };
        remarks.push(Remark { path: path.clone(), reason });
        is_copied
    });
}
