//! Walks a folder, and pairs its inputs with their answers.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use boj_files::{CleanText, Fingerprint, is_editor_litter, name_within};
use walkdir::{DirEntry, WalkDir};

use super::layout::{Kind, Layout, Role, is_not_for_solutions, twin_key};
use super::{Case, Cases, Check, Flaw, natural_order, packed};

struct File {
    path: PathBuf,
    layout: Layout,
}

impl File {
    /// Its folder, and whether a word gives its role, if no extension does.
    fn way(&self) -> Option<(&Path, bool)> {
        let has_role = self.layout.role().is_some();
        let has_no_extension = matches!(self.layout.kind, Kind::ByWord(_) | Kind::Data);
        self.path.parent().filter(|_| has_no_extension).map(|folder| (folder, has_role))
    }

    fn unpaired(&self) -> Flaw {
        match self.path.extension().is_some_and(|it| it == "out" || it == "ans") {
            true => Flaw::NoInput(self.path.clone()),
            false => Flaw::Misnamed(self.path.clone()),
        }
    }
}

impl Flaw {
    /// What is wrong with a package's file that belongs to no case, if it may be test data.
    pub fn of_leftover(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy();
        let file = File { path: path.to_owned(), layout: Layout::of(&format!("data/{name}")) };
        match file.layout.kind {
            _ if !path.exists() => Some(Self::NoFile(file.path)),
            Kind::Packed => packed::flaw(path),
            _ => file.layout.is_meant.then(|| file.unpaired()),
        }
    }
}

/// The files that share a name.
#[derive(Default)]
struct Group<'a> {
    inputs: Vec<&'a File>,
    answers: Vec<&'a File>,
}

/// Reads every layout that docs/judging.md lists. An empty or missing folder has no cases.
pub fn find_cases(folder: &Path) -> Cases {
    let mut cases = Cases::default();
    let mut files = files_in(folder, &mut cases);
    files.retain(|file| {
        file.layout.is_plain() || file.layout.role().is_none() || is_readable(file, &mut cases)
    });

    let mut by_name: BTreeMap<&str, Group<'_>> = BTreeMap::new();
    for file in &files {
        match file.layout.role() {
            Some(Role::Input) => by_name.entry(&file.layout.name).or_default().inputs.push(file),
            Some(Role::Answer) => by_name.entry(&file.layout.name).or_default().answers.push(file),
            None => {}
        }
    }
    let (mut groups, halves): (Vec<_>, Vec<_>) =
        by_name.into_values().partition(|it| !it.inputs.is_empty() && !it.answers.is_empty());
    groups.extend(join_twins(halves, &files, &mut cases));

    let grouped = groups.iter().flat_map(|group| group.inputs.iter().chain(&group.answers));
    let grouped = BTreeSet::from_iter(grouped.map(|file| &file.path));
    let is_stray = |file: &&File| file.layout.looks_like_a_case() && !grouped.contains(&file.path);
    let mut leftovers = Vec::from_iter(files.iter().filter(is_stray));
    // A name that is doubtful by itself is not, beside pairs that are named in the same way.
    let pairs = groups.iter().filter(|group| !group.answers.is_empty());
    let ways = Vec::from_iter(pairs.flat_map(|group| group.inputs.first()).map(|it| it.way()));
    let ways = BTreeSet::from_iter(ways.into_iter().flatten());
    let is_meant =
        |it: &File| it.layout.is_meant || it.way().is_some_and(|way| ways.contains(&way));
    for group in &groups {
        leftovers.extend(add_case(group, &mut cases, is_meant));
    }
    let mut strays = Vec::new();
    for file in leftovers {
        match file.layout.kind {
            Kind::Packed => cases.faults.extend(packed::flaw(&file.path)),
            _ if is_meant(file) => cases.faults.push(file.unpaired()),
            _ => strays.push(file.path.clone()),
        }
    }
    cases.notes.extend((!strays.is_empty()).then_some(Flaw::Strays(strays)));
    for list in [&mut cases.found, &mut cases.lone] {
        list.sort_by(|left, right| natural_order(&left.name, &right.name));
    }
    cases
}

/// Whether a new case called `name` would clash with a file in `folder`, in any layout.
pub fn is_case_name_taken(folder: &Path, name: &str) -> bool {
    let (lower, key) = (name.to_lowercase(), twin_key(name));
    let mut layouts = files_in(folder, &mut Cases::default()).into_iter().map(|file| file.layout);
    layouts.any(|it| {
        it.role().is_some()
            && (it.name.to_lowercase() == lower || !it.is_plain() && it.twin_key == key)
    })
}

fn files_in(folder: &Path, cases: &mut Cases) -> Vec<File> {
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name();
    let name_of = |path: &Path| name_within(folder, path);
    let is_package = folder.join("../problem.yaml").is_file();
    let is_kept = |entry: &DirEntry| {
        let is_foreign = is_package && is_not_for_solutions(&name_of(entry.path()));
        cases.notes.extend(is_foreign.then(|| Flaw::NotForSolutions(entry.path().to_owned())));
        !is_foreign && !is_litter(entry)
    };
    let mut files = Vec::new();
    for entry in Vec::from_iter(walk.into_iter().filter_entry(is_kept)) {
        let path = entry.as_ref().map_or_else(|it| it.path().unwrap_or(folder), DirEntry::path);
        let file = File { path: path.to_owned(), layout: Layout::of(&name_of(path)) };
        match entry.as_ref().map_err(|error| error.io_error().map(io::Error::kind)) {
            Ok(entry) if entry.file_type().is_file() => files.push(file),
            Ok(entry) if entry.file_type().is_dir() && !file.layout.is_plain() => {}
            Ok(_) => cases.faults.extend(file.layout.is_meant.then_some(Flaw::NoFile(file.path))),
            // A link that leads back up hides nothing, and an editor's lock file leads nowhere.
            Err(None) => {}
            Err(_) if is_editor_litter(path) && path != folder => {}
            Err(Some(ErrorKind::NotFound)) if !path.is_symlink() => {}
            Err(_) if file.layout.kind == Kind::Other && !path.is_dir() => {
                cases.notes.push(Flaw::Strays(vec![file.path]));
            }
            Err(Some(ErrorKind::NotFound)) => cases.faults.push(Flaw::NoFile(file.path)),
            Err(Some(kind)) => cases.faults.push(Flaw::Unreadable(file.path, kind)),
        }
    }
    files
}

/// What editors, archivers and builds leave behind.
fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let holds = |inner: &str| entry.path().join(inner).exists();
    if entry.file_type().is_dir() {
        let is_cache = holds("CACHEDIR.TAG") || name == "target" && holds("boj");
        return is_cache || name.starts_with('.') || name == "__MACOSX";
    }
    name.starts_with('.') || is_editor_litter(entry.path()) && !Layout::of(&name).is_plain()
}

fn is_readable(file: &File, cases: &mut Cases) -> bool {
    let Err(error) = CleanText::open(&file.path) else { return true };
    let flaws = if file.layout.is_meant { &mut cases.faults } else { &mut cases.notes };
    flaws.push(match error.downcast_ref::<io::Error>() {
        Some(error) => Flaw::Unreadable(file.path.clone(), error.kind()),
        None => Flaw::NotText(file.path.clone()),
    });
    false
}

/// Joins each input that has no answer of its own name to the answer of its twin's name.
fn join_twins<'a>(halves: Vec<Group<'a>>, files: &'a [File], cases: &mut Cases) -> Vec<Group<'a>> {
    let mut by_key: BTreeMap<&str, Vec<Group<'a>>> = BTreeMap::new();
    for half in halves {
        let first: Option<&'a File> = half.inputs.first().or(half.answers.first()).copied();
        by_key.entry(first.map_or("", |file| &file.layout.twin_key)).or_default().push(half);
    }
    let inputs = files.iter().filter(|file| file.layout.role() == Some(Role::Input));
    let taken = BTreeSet::from_iter(inputs.map(|file| &file.layout.name));
    for file in files.iter().filter(|it| it.layout.kind == Kind::Data) {
        let Some(twins) = by_key.get_mut(&*file.layout.twin_key) else { continue };
        let lacks_input = twins.iter().all(|half| half.inputs.is_empty());
        if lacks_input && !taken.contains(&file.layout.name) && is_readable(file, cases) {
            twins.push(Group { inputs: vec![file], answers: Vec::new() });
        }
    }
    let join = |twins: Vec<Group<'a>>| {
        if twins.iter().filter(|half| !half.inputs.is_empty()).count() != 1 {
            return twins;
        }
        let inputs = twins.iter().flat_map(|half| half.inputs.clone()).collect();
        vec![Group { inputs, answers: twins.into_iter().flat_map(|half| half.answers).collect() }]
    };
    by_key.into_values().flat_map(join).collect()
}

/// Returns an answer that is left over.
fn add_case<'a>(
    group: &Group<'a>,
    cases: &mut Cases,
    is_meant: impl Fn(&File) -> bool,
) -> Option<&'a File> {
    let (input, answer) = (one_of(&group.inputs, cases), one_of(&group.answers, cases));
    let Some(input) = input else { return answer };
    let expected = answer.map(|answer| answer.path.clone());
    let case = Case::saved(input.layout.name.clone(), input.path.clone(), expected);
    if answer.is_some() || input.layout.is_plain() || case.check == Check::Unchecked {
        cases.found.push(case);
    } else if is_meant(input) {
        cases.lone.push(case);
    } else {
        cases.scratch.push(case);
    }
    None
}

/// Copies count as one. A plain answer wins over another, such as `1.res`, which a run may have left.
fn one_of<'a>(rivals: &[&'a File], cases: &mut Cases) -> Option<&'a File> {
    let chosen = *rivals.iter().find(|file| file.layout.is_plain()).or(rivals.first())?;
    let content = |file: &File| Fingerprint::of_file(&file.path).ok();
    let others = rivals.iter().filter(|rival| rival.path != chosen.path);
    for rival in others.filter(|rival| content(rival) != content(chosen)) {
        let (first, second) = (chosen.path.clone(), rival.path.clone());
        match chosen.layout.kind == Kind::Plain(Role::Answer) && !rival.layout.is_plain() {
            true => cases.notes.push(Flaw::Unused(second, first)),
            false => cases.faults.push(Flaw::Rivals(first, second)),
        }
    }
    Some(chosen)
}
