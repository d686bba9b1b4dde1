//! Walks a folder, and pairs its inputs with their answers.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use boj_files::{CleanText, Fingerprint, is_editor_litter};
use walkdir::{DirEntry, WalkDir};

use super::layout::{Kind, Layout, Role, twin_key};
use super::{Case, Cases, Check, Flaw, natural_order};

struct File {
    path: PathBuf,
    layout: Layout,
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
    let mut strays = Vec::from_iter(files.iter().filter(is_stray).map(|file| file.path.clone()));
    for group in &groups {
        add_case(group, &mut cases, &mut strays);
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
    let file_at = |path: &Path| {
        let parts = path.strip_prefix(folder).unwrap_or(path).iter();
        let relative = Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/");
        File { path: path.to_owned(), layout: Layout::of(&relative) }
    };
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_litter(entry)) {
        let path = entry.as_ref().map_or_else(|it| it.path().unwrap_or(folder), DirEntry::path);
        let file = file_at(path);
        let kind = entry.as_ref().err().and_then(walkdir::Error::io_error).map(io::Error::kind);
        let unreadable = Flaw::Unreadable(path.to_owned(), kind.unwrap_or(ErrorKind::Other));
        match &entry {
            Ok(entry) if entry.file_type().is_file() => files.push(file),
            Err(error) if error.depth() == 0 => {
                cases.faults.extend((kind != Some(ErrorKind::NotFound)).then_some(unreadable));
            }
            // An editor's lock file is a link to nothing.
            Err(_) if is_editor_litter(path) => {}
            _ if file.layout.is_plain() => cases.faults.push(Flaw::NoFile(file.path)),
            Ok(_) => {}
            Err(_) => cases.notes.push(unreadable),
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
    cases.notes.push(match error.downcast_ref::<io::Error>() {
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

fn add_case(group: &Group<'_>, cases: &mut Cases, strays: &mut Vec<PathBuf>) {
    let (input, answer) = (one_of(&group.inputs, cases), one_of(&group.answers, cases));
    match (input, answer) {
        (Some(input), _) => {
            let expected = answer.map(|answer| answer.path.clone());
            let case = Case::saved(input.layout.name.clone(), input.path.clone(), expected);
            if answer.is_some() || input.layout.is_plain() || case.check == Check::Unchecked {
                cases.found.push(case);
            } else if group.answers.is_empty() {
                cases.lone.push(case);
            } else {
                strays.push(case.input);
            }
        }
        (None, Some(answer)) if answer.layout.is_plain() => {
            cases.faults.push(Flaw::NoInput(answer.path.clone()));
        }
        (None, answer) => strays.extend(answer.map(|answer| answer.path.clone())),
    }
}

/// Copies count as one. Of files that differ, a plain one wins; otherwise there is no telling.
fn one_of<'a>(rivals: &[&'a File], cases: &mut Cases) -> Option<&'a File> {
    let chosen = *rivals.iter().find(|file| file.layout.is_plain()).or(rivals.first())?;
    let content = |file: &File| Fingerprint::of_file(&file.path).ok();
    let others = rivals.iter().filter(|rival| rival.path != chosen.path);
    let mut is_clear = true;
    for rival in others.filter(|rival| content(rival) != content(chosen)) {
        let (first, second) = (chosen.path.clone(), rival.path.clone());
        is_clear = chosen.layout.is_plain();
        match (chosen.layout.is_plain(), rival.layout.is_plain()) {
            (_, true) => cases.faults.push(Flaw::Rivals(first, second)),
            (true, false) => cases.notes.push(Flaw::Unused { file: second, chosen: first }),
            (false, false) => cases.notes.push(Flaw::Rivals(first, second)),
        }
    }
    is_clear.then_some(chosen)
}
