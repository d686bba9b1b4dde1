//! The cases that a source makes, kept until one of the programs behind them changes.
//!
//! No failure is kept. Whatever a program failed on is tried again each time, because the machine
//! may have been at fault, and that brings its note back too.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use boj_files::{Fingerprint, Lease, LockedFolder, write_atomic};
use boj_judge::{Input, natural_order, parallel};
use serde::{Deserialize, Serialize};

use crate::case::{Answer, Case, Trust, write};
use crate::oracle::Oracle;
use crate::program::{build_all, cores};
use crate::source::{Fixed, Recipe, Source};

/// It is written last, so a set that has it is whole.
const INDEX: &str = "index.json";

pub struct Store<'a> {
    pub source: &'a dyn Source,
    pub oracle: &'a Oracle,
    /// A folder for this problem's cases alone.
    pub cache: &'a Path,
    /// Hears how many cases are done, and of how many.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

#[derive(Default, Serialize, Deserialize)]
struct Index {
    entries: Vec<Entry>,
    /// These gave no input, or an invalid one.
    failed: Vec<Recipe>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    recipe: Recipe,
    trust: Trust,
    /// Of the input and the answer, so that a damaged file shows.
    bytes: Vec<u64>,
}

impl Store<'_> {
    /// The source's fixed cases in natural order, each named for its stem, as in `largest_2`.
    /// When the cache has them all, no process is started.
    pub fn fixed(&self) -> Result<Vec<Case>> {
        let Self { source, oracle, .. } = *self;
        let programs = build_all(&[source.programs(), oracle.programs()].concat(), &oracle.notes)?;
        let key =
            programs.join(source.version()).join(oracle.version()).join(Fingerprint::of_tool());
        // Held throughout, so that a second command waits for the cases instead of making them too.
        let sets = LockedFolder::lock(&self.cache.join(format!("{:?}", source.origin())))?;
        let lease = Arc::new(sets.lease(format!("{key:.16}"))?);
        sets.sweep(|set| set == lease.folder);

        let path = lease.folder.join(INDEX);
        let stored = fs::read(&path).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let index = match stored {
            Some(index) if self.still_holds(&index, &lease)? => index,
            _ => {
                let Some(fixed) = oracle.notes.absorb(source.fixed())? else {
                    return Ok(Vec::new());
                };
                let index =
                    self.make(fixed.into_iter().filter(|it| !it.is_stored).collect(), &lease)?;
                write_atomic(&path, serde_json::to_vec(&index)?)?;
                index
            }
        };
        Ok(index.entries.iter().map(|entry| self.case(entry, &lease)).collect())
    }

    fn case(&self, entry: &Entry, lease: &Arc<Lease>) -> Case {
        Case::made(lease, &entry.name, self.source.origin(), entry.trust)
    }

    /// Whether its files are whole, and whatever failed fails again.
    fn still_holds(&self, index: &Index, lease: &Arc<Lease>) -> Result<bool> {
        for entry in &index.entries {
            let case = self.case(entry, lease);
            let is_answered_now = || {
                let label = self.source.label(entry.recipe);
                self.oracle
                    .answer(Input::File(&case.files.input), &label)
                    .map(|it| it.text.is_some())
            };
            let lacks_answer = entry.trust == Trust::Nobody && !self.oracle.references.is_empty();
            if sizes(&case) != entry.bytes || lacks_answer && is_answered_now()? {
                return Ok(false);
            }
        }
        for &recipe in &index.failed {
            let Some(input) = self.oracle.notes.absorb(self.source.make_one(recipe))? else {
                continue;
            };
            if self.is_valid(Input::Bytes(&input), recipe)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn make(&self, fixed: Vec<Fixed>, lease: &Arc<Lease>) -> Result<Index> {
        (self.progress)(0, fixed.len());
        // Inputs wait on disk for their names, since together they may not fit in memory.
        let draft = |at: usize| lease.folder.join(format!("{at}.draft"));
        let contents = parallel::try_map(fixed.len(), cores(), |at| {
            let input = self.oracle.notes.absorb(self.source.make_one(fixed[at].recipe))?;
            input.map(|it| write(&draft(at), &it).map(|()| Fingerprint::of(it))).transpose()
        })?;

        let (mut index, mut named) = (Index::default(), Vec::new());
        let (mut seen, mut counts) = (HashSet::new(), HashMap::new());
        for (at, fixed) in fixed.iter().enumerate() {
            match contents[at] {
                None => index.failed.push(fixed.recipe),
                Some(content) if !seen.insert(content) => fs::remove_file(draft(at))?,
                Some(_) => {
                    let name = next_name(fixed, &mut counts);
                    fs::rename(draft(at), lease.folder.join(format!("{name}.in")))?;
                    named.push((name, fixed));
                }
            }
        }

        let done = AtomicUsize::new(0);
        let entries = parallel::try_map(named.len(), cores(), |at| {
            let entry = self.complete(&named[at].0, named[at].1, lease);
            (self.progress)(done.fetch_add(1, Relaxed) + 1, named.len());
            entry
        })?;
        for (entry, (_, fixed)) in entries.into_iter().zip(&named) {
            match entry {
                Some(entry) => index.entries.push(entry),
                None => index.failed.push(fixed.recipe),
            }
        }
        index.entries.sort_by(|left, right| natural_order(&left.name, &right.name));
        Ok(index)
    }

    /// Validates the input `name` and writes its answer. `None` if it is left out, with a note.
    fn complete(&self, name: &str, fixed: &Fixed, lease: &Arc<Lease>) -> Result<Option<Entry>> {
        let (input, recipe) = (lease.folder.join(format!("{name}.in")), fixed.recipe);
        if !self.is_valid(Input::File(&input), recipe)? {
            return Ok(None);
        }
        let answer = match &fixed.answer {
            Some(path) => Answer { text: Some(fs::read(path)?), trust: Trust::ArchiveFile },
            None => self.oracle.answer(Input::File(&input), &self.source.label(recipe))?,
        };
        let case = Case::made(lease, name, self.source.origin(), answer.trust);
        case.write_answer(&answer)?;
        Ok(Some(Entry { name: name.to_owned(), recipe, trust: answer.trust, bytes: sizes(&case) }))
    }

    fn is_valid(&self, input: Input<'_>, recipe: Recipe) -> Result<bool> {
        self.oracle.is_valid(input, &self.source.label(recipe), self.source.on_invalid())
    }
}

fn next_name(fixed: &Fixed, counts: &mut HashMap<String, usize>) -> String {
    // Names that differ only in case are one file on Windows and macOS.
    let count = counts.entry(fixed.stem.to_lowercase()).or_default();
    *count += 1;
    if fixed.is_single && *count == 1 {
        fixed.stem.clone()
    } else {
        format!("{}_{count}", fixed.stem)
    }
}

fn sizes(case: &Case) -> Vec<u64> {
    let files = [&case.files.input].into_iter().chain(&case.files.expected);
    files.filter_map(|path| Some(path.metadata().ok()?.len())).collect()
}
