//! The cases that a source makes, kept until one of the programs behind them changes.
//!
//! Of the failures, only a reference's time-out is kept. Whatever else a program failed on is tried
//! again each time, because the machine may have been at fault, and that brings its note back too.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use boj_files::{Fingerprint, Lease, LockedFolder, read_record, write_record};
use boj_judge::{Input, natural_order, parallel};
use serde::{Deserialize, Serialize};

use crate::case::{Answer, Case, Group, Standing, Trust, write};
use crate::deadline::Deadline;
use crate::notes::{Fault, OnFailure};
use crate::oracle::{Oracle, Question};
use crate::program::{build_all, cores};
use crate::rng::Rng;
use crate::source::{Fixed, Recipe, Source};
use crate::words::Note;

/// It is written last, so a set that has it is whole.
const INDEX: &str = "index.json";
/// A hunt takes no larger input, and the archive's other references see no larger one in advance.
const SMALL_BYTES: u64 = 64 << 10;
/// Slow programs get fewer cases, so that the first verdict is not long in coming.
const HUNT_TIME: Duration = Duration::from_secs(2);
const LARGEST_TIME: Duration = Duration::from_secs(15);

pub struct Store<'a> {
    pub source: &'a dyn Source,
    pub oracle: &'a Oracle,
    /// A folder for this problem's cases alone.
    pub cache: &'a Path,
    /// No further input at the limits is made once a set takes this many bytes.
    pub room: u64,
    /// Nobody waits for the cases, so a set that other work has cut short is not worth keeping.
    pub is_background: bool,
    /// Hears how many cases are done, and of how many.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

#[derive(Default, Serialize, Deserialize)]
struct Index {
    entries: Vec<Entry>,
    /// These gave no input, or an invalid one.
    failed: Vec<Recipe>,
    /// How many inputs were left out because they had come up before.
    repeats: usize,
    /// Other work on the machine cut it short.
    #[serde(skip)]
    is_starved: bool,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    recipe: Recipe,
    trust: Trust,
    /// Of the input and the answer, so that a damaged file shows.
    bytes: Vec<u64>,
}

/// A set in its folder.
struct Set<'a> {
    store: &'a Store<'a>,
    lease: Arc<Lease>,
    group: Group,
    standing: Standing,
    on_invalid: OnFailure,
    failed: Mutex<Vec<Recipe>>,
}

impl Store<'_> {
    /// The source's fixed cases, each named for its stem, as in `largest_2`. When the cache has
    /// them all, no process is started.
    pub fn fixed(&self) -> Result<Vec<Case>> {
        let wanted = || Ok(self.source.fixed()?.into_iter().filter(|it| !it.is_stored).collect());
        let (mut cases, _) = self.set(Group::Rest, 0, &[], &wanted)?;
        // Cases at the limits come in the order in which they are likely to hurt.
        if self.source.standing() == Standing::Firm {
            cases.sort_by(|left, right| natural_order(left.name(), right.name()));
        }
        Ok(cases)
    }

    /// Up to `count` small cases from fixed seeds, the smallest first. None repeats a `known` one.
    pub fn hunt(&self, count: u64, known: &[&Case]) -> Result<Vec<Case>> {
        let small = |turn: u64| {
            let recipe = self.source.drawn(&mut Rng::named("hunt", turn), turn);
            Fixed { stem: "hunt".to_owned(), recipe, ..Fixed::default() }
        };
        let wanted = || Ok((0..count).map(small).collect());
        let (cases, repeats) = self.set(Group::Hunt, count, known, &wanted)?;
        let fixed = known.iter().filter(|case| case.origin == self.source.origin()).count();
        let (runs, distinct) = (cases.len() + repeats, cases.len() + fixed);
        let note = self.source.repetition(runs as u64, distinct as u64);
        note.into_iter().for_each(|note| self.oracle.notes.add(note));
        Ok(cases)
    }

    /// The cases, which all differ, and how many inputs were repeats.
    fn set(
        &self,
        group: Group,
        count: u64,
        known: &[&Case],
        wanted: &dyn Fn() -> Result<Vec<Fixed>>,
    ) -> Result<(Vec<Case>, usize)> {
        let Self { source, oracle, .. } = *self;
        let programs = build_all(&[source.programs(), oracle.programs()].concat(), &oracle.notes)?;
        let key = programs.join(source.version()).join(oracle.version());
        let key = key.join(Fingerprint::of_tool()).and(format!("{count} {}", self.room));
        // Held throughout, so that a second command waits for the cases instead of making them too.
        let sets =
            LockedFolder::lock(&self.cache.join(format!("{:?}-{group:?}", source.origin())))?;
        let lease = Arc::new(sets.lease(format!("{key:.16}"))?);
        sets.sweep(|set| set == lease.folder);

        // Nobody asked for a hunt's inputs, so they stop nothing and prove less.
        let (standing, on_invalid) = match group {
            Group::Hunt => (Standing::Tentative, OnFailure::Note),
            _ => (Standing::Firm, OnFailure::Stop),
        };
        let (standing, on_invalid) =
            (source.standing().max(standing), source.on_invalid().max(on_invalid));
        let path = lease.folder.join(INDEX);
        let set = Set { store: self, lease, group, standing, on_invalid, failed: Mutex::default() };
        let index = match read_record(&path) {
            Some(index) if set.still_holds(&index)? => index,
            _ => {
                let Some(wanted) = oracle.notes.absorb(wanted())? else {
                    return Ok(Default::default());
                };
                let index = set.make(&wanted, known)?;
                if !(index.is_starved && self.is_background) {
                    write_record(&path, &index)?;
                }
                index
            }
        };
        let cases =
            index.entries.iter().map(|entry| set.case(&entry.name, entry.recipe, entry.trust));
        Ok((cases.collect(), index.repeats))
    }
}

impl Set<'_> {
    fn case(&self, name: &str, recipe: Recipe, trust: Trust) -> Case {
        let case = Case::made(&self.lease, name, self.store.source.origin(), trust);
        Case { group: self.group.clone(), standing: self.standing, recipe: Some(recipe), ..case }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.lease.folder.join(format!("{name}.in"))
    }

    /// Whether its files are whole, and whatever failed fails again.
    fn still_holds(&self, index: &Index) -> Result<bool> {
        let Oracle { references, notes, .. } = self.store.oracle;
        for &Entry { ref name, recipe, trust, ref bytes } in &index.entries {
            let has_failed = trust == Trust::Nobody && !references.is_empty();
            let is_answered_now = || self.answer(name, recipe, false).map(|it| it.text.is_some());
            if sizes(&self.case(name, recipe, trust)) != *bytes || has_failed && is_answered_now()?
            {
                return Ok(false);
            }
            let slow = references.iter().filter(|_| trust == Trust::TooSlow);
            slow.for_each(|reference| notes.add(Note::OverLimits(reference.name.clone())));
        }
        for &recipe in &index.failed {
            let written = self.store.source.write(recipe, &self.path("again"));
            if self.went_well(recipe, written)? && self.is_valid("again", recipe)? {
                self.failed.lock().unwrap().clear();
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn make(&self, wanted: &[Fixed], known: &[&Case]) -> Result<Index> {
        let Store { source, room, progress, .. } = *self.store;
        let (allowed, step) = match (&self.group, self.standing) {
            (Group::Hunt, _) => (Some(HUNT_TIME), source.batch().max(4 * cores().get())),
            (_, Standing::Firm) => (None, wanted.len().max(1)),
            _ => (Some(LARGEST_TIME), cores().get()),
        };
        let deadline = allowed.map(Deadline::after);
        let is_late = || deadline.is_some_and(Deadline::has_passed);
        let known = known.iter().filter(|case| case.input_bytes() <= SMALL_BYTES);
        let mut seen = HashSet::<Fingerprint>::from_iter(
            known.flat_map(|it| Fingerprint::of_file(&it.files.input)),
        );
        let (mut index, mut counts) = (Index::default(), HashMap::new());
        for (number, part) in wanted.chunks(step).enumerate() {
            progress(number * step, wanted.len());
            let mut named = Vec::new();
            for (at, content) in self.draft(part)?.into_iter().enumerate() {
                let draft = self.path(&format!(".{at}"));
                match content.map(|content| seen.insert(content)) {
                    Some(true) => {
                        let name = next_name(&part[at], &mut counts);
                        fs::rename(draft, self.path(&name))?;
                        named.push((name, &part[at]));
                    }
                    Some(false) => index.repeats += fs::remove_file(draft).map(|()| 1)?,
                    None => {}
                }
            }
            let entries = parallel::try_map(named.len(), cores().get(), |at| match &named[at] {
                _ if at >= cores().get() && is_late() => Ok(None),
                (name, fixed) => self.complete(name, fixed),
            })?;
            index.entries.extend(entries.into_iter().flatten());
            index.is_starved = is_late() && deadline.is_some_and(Deadline::is_starved);
            if is_late() || index.entries.iter().flat_map(|it| &it.bytes).sum::<u64>() > room {
                break;
            }
        }
        Ok(Index { failed: self.failed.lock().unwrap().clone(), ..index })
    }

    /// Writes the inputs of `part` as `.0.in` and so on, since together they may not fit in memory.
    fn draft(&self, part: &[Fixed]) -> Result<Vec<Option<Fingerprint>>> {
        let (source, is_hunt) = (self.store.source, self.group == Group::Hunt);
        let recipes = Vec::from_iter(part.iter().map(|fixed| fixed.recipe));
        let together = (is_hunt && source.batch() > 1).then(|| source.make(&recipes, None));
        parallel::try_map(part.len(), cores().get(), |at| {
            let path = self.path(&format!(".{at}"));
            let written = match together.as_ref().map(|inputs| &inputs[at]) {
                Some(Ok(input)) => write(&path, input),
                Some(Err(error)) if Fault::is_ignored(error) => return Ok(None),
                _ => source.write(recipes[at], &path),
            };
            if !self.went_well(recipes[at], written)?
                || is_hunt && path.metadata()?.len() > SMALL_BYTES
            {
                _ = fs::remove_file(path);
                return Ok(None);
            }
            Fingerprint::of_file(&path).map(Some)
        })
    }

    /// Validates the input `name` and writes its answer. `None` if it is left out.
    fn complete(&self, name: &str, fixed: &Fixed) -> Result<Option<Entry>> {
        let recipe = fixed.recipe;
        if !self.is_valid(name, recipe)? {
            return Ok(fs::remove_file(self.path(name)).map(|()| None)?);
        }
        let answer = match self.store.source.answer_file(recipe) {
            Some(path) => Answer { text: Some(fs::read(path)?), trust: Trust::ArchiveFile },
            None => self.answer(name, recipe, fixed.is_largest)?,
        };
        let case = self.case(name, recipe, answer.trust);
        case.write_answer(&answer)?;
        Ok(Some(Entry { name: name.to_owned(), recipe, trust: answer.trust, bytes: sizes(&case) }))
    }

    fn answer(&self, name: &str, recipe: Recipe, is_largest: bool) -> Result<Answer> {
        let (Store { source, oracle, .. }, path) = (self.store, self.path(name));
        let (input, label) = (Input::File(&path), &source.label(recipe));
        let question = Question::new(input, label, self.standing).largest_if(is_largest);
        let answer = oracle.answer(question)?;
        if self.standing == Standing::Firm && path.metadata()?.len() <= SMALL_BYTES {
            return oracle.second_opinion(question, answer);
        }
        Ok(answer)
    }

    fn is_valid(&self, name: &str, recipe: Recipe) -> Result<bool> {
        let (Store { source, oracle, .. }, path) = (self.store, self.path(name));
        let checked = oracle.validate(Input::File(&path), &source.label(recipe), self.on_invalid);
        self.went_well(recipe, checked)
    }

    /// False after a fault that stops nothing. Unless that was expected, `recipe` is tried again next time.
    fn went_well(&self, recipe: Recipe, result: Result<()>) -> Result<bool> {
        if result.as_ref().is_err_and(|error| !Fault::is_ignored(error)) {
            self.failed.lock().unwrap().push(recipe);
        }
        let at_most = if self.group == Group::Hunt { OnFailure::Note } else { OnFailure::Stop };
        let result = result.map_err(|error| Fault::lessened(error, at_most));
        Ok(self.store.oracle.notes.absorb(result)?.is_some())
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
