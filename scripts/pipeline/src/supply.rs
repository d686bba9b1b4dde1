//! A plan's sources of cases. Cases that are no files yet are made when they are first wanted.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};
use boj_cases::sources::{Archive, Fixtures, Found, Generator, Validator};
use boj_cases::{Author, Case, Group, OnFailure, Oracle, Origin, Source, Store, build_all};
use boj_judge::{Comparison, Priority, Profile};

use crate::event::{Event, Observer};
use crate::plan::{self, Plan};
use crate::programs;
use crate::submission::Submission;
use crate::words::{Error, Note};

/// The seeded sources share this many small cases.
const HUNTED_CASES: u64 = 200;
/// One set of cases may fill this share of the cache, and this many bytes.
const ROOM: (u64, u64) = (4, 200 << 20);
/// A validator learns words and values from this many inputs, of this many bytes at most.
const EXAMPLES: (usize, u64) = (12, 16 << 10);

/// When it is dropped, it tells the observer what went wrong with the problem's programs.
pub struct CaseSupply<'a> {
    pub(crate) plan: &'a Arc<Plan>,
    pub(crate) observer: Observer<'a>,
    pub(crate) oracle: Oracle,
    pub(crate) is_background: bool,
    chosen: OnceLock<Vec<Box<dyn Source + Send>>>,
    validator: OnceLock<Option<Validator>>,
}

/// Cases that are found or made together, and only if all before them pass.
#[derive(Clone, Copy)]
pub(crate) enum Batch<'a> {
    Named(&'a str),
    /// The same, but it may have been deleted since it failed.
    LastFailure(&'a str),
    Found(&'a Submission),
    Fixtures,
    Stored(&'a dyn Source),
    Fixed(&'a dyn Source),
    Hunt(&'a dyn Source),
}

impl<'a> CaseSupply<'a> {
    pub fn new(plan: &'a Arc<Plan>, observer: Observer<'a>) -> Self {
        let (chosen, validator, is_background) = Default::default();
        Self { plan, observer, oracle: programs::oracle(plan), is_background, chosen, validator }
    }

    /// The sources beside the fixtures whose inputs a person has designed.
    pub(crate) fn chosen(&self) -> Vec<&dyn Source> {
        let make = || [self.generator(), self.archive()].into_iter().flatten().collect();
        self.chosen.get_or_init(make).iter().map(|source| &**source as &dyn Source).collect()
    }

    /// Those, and then the validator.
    pub(crate) fn sources(&self) -> Vec<&dyn Source> {
        self.chosen().into_iter().chain(self.validator().map(|it| it as &dyn Source)).collect()
    }

    fn generator(&self) -> Option<Box<dyn Source + Send>> {
        let mut program = programs::found(self.plan, &self.plan.generator, Priority::RunTime)?;
        if let (false, Err(lack)) = (self.plan.can_answer(), &self.plan.reference) {
            // Such a generator may be a draft that was never run.
            program.on_failure = OnFailure::Note;
            self.note(&Note::GeneratedUnchecked(lack.clone()));
        }
        Some(Box::new(Generator::new(program, self.oracle.validator.clone())))
    }

    fn archive(&self) -> Option<Box<dyn Source + Send>> {
        let problem = self.plan.archive.as_ref().filter(|problem| problem.has_inputs())?;
        let helper =
            |path: &Path, it: Priority| programs::helper(self.plan, path, Author::Archive, it);
        Some(Box::new(Archive::new(problem, &self.plan.fixtures, helper)))
    }

    /// The validator as a source of inputs. Nothing is built until one is asked for.
    pub(crate) fn validator(&self) -> Option<&Validator> {
        let plan = self.plan;
        let make = || {
            let given = plan.validator.as_ref().ok().filter(|_| plan.draws_from_validator)?;
            let archived = plan.archive.iter().filter(|_| given.origin.author() == Author::Archive);
            let samples = self.saved().found().into_iter().filter(|it| it.group == Group::Samples);
            let mut examples = Vec::from_iter(archived.flat_map(|it| it.fixed.clone()));
            if examples.is_empty() {
                examples.extend(samples.map(|case| case.files));
            }
            let is_short = |path: &Path| path.metadata().is_ok_and(|it| it.len() <= EXAMPLES.1);
            let examples = examples.into_iter().map(|it| it.input).filter(|it| is_short(it));
            let mut validator =
                programs::backwards(plan, &given.value, examples.take(EXAMPLES.0).collect());
            validator.has_generator = plan.has_generator();
            validator.memory = plan.cached("cases").join("bounds");
            validator.notes = self.oracle.notes.clone();
            Some(validator)
        };
        self.validator.get_or_init(make).as_ref()
    }

    pub(crate) fn found(&self, submission: &Submission) -> Found<'_> {
        let plan = self.plan;
        let build =
            move |it: &Comparison<PathBuf>| programs::build_comparison(plan, it, Author::User);
        let build = plan.comparison_of(plan::Origin::Workspace).map(|_| Box::new(build) as _);
        Found { folder: plan.cached("found").join(submission.slot()), oracle: &self.oracle, build }
    }

    fn saved(&self) -> Fixtures<'_> {
        let Plan { fixtures: cases, fixture_origin: origin, .. } = &**self.plan;
        Fixtures { cases, answers: self.plan.answers(), origin: *origin }
    }

    pub fn fixtures(&self) -> Result<Vec<Case>> {
        self.saved().stored()
    }

    /// What follows the fixtures, from the cheapest to the dearest. A small failure is also the
    /// easiest to understand.
    pub(crate) fn later_batches(&self) -> Vec<Batch<'_>> {
        let stored = self.chosen().into_iter().map(Batch::Stored);
        let fixed = self.chosen().into_iter().map(Batch::Fixed);
        let hunts = self.sources().into_iter().map(Batch::Hunt);
        let largest = self.validator().map(|validator| Batch::Fixed(validator));
        stored.chain(fixed).chain(hunts).chain(largest).collect()
    }

    /// `earlier` holds the cases of the batches before it.
    pub(crate) fn cases(&self, batch: Batch<'_>, earlier: &[&Case]) -> Result<Vec<Case>> {
        let Self { plan, observer, oracle, .. } = self;
        let source = match batch {
            Batch::Named(name) => return Ok(vec![self.named(name)?]),
            Batch::LastFailure(name) => return Ok(Vec::from_iter(self.named(name))),
            Batch::Found(submission) => return self.found(submission).stored(),
            Batch::Fixtures => return self.fixtures(),
            Batch::Stored(source) => return source.stored(),
            Batch::Fixed(source) | Batch::Hunt(source) => source,
        };
        observer(Event::BuildingHelpers);
        let progress = &|done: usize, total: usize| observer(Event::Generating { done, total });
        let cache = &plan.cached("cases");
        let room = (plan.env.cache_store().limit_bytes / ROOM.0).min(ROOM.1);
        let store =
            Store { source, oracle, cache, room, is_background: self.is_background, progress };
        let is_seeded = |source: &&dyn Source| source.tiny_runs().is_some();
        match batch {
            Batch::Hunt(_) if is_seeded(&source) => {
                let seeded = self.sources().into_iter().filter(is_seeded).count();
                store.hunt(HUNTED_CASES / seeded as u64, earlier)
            }
            Batch::Fixed(_) if source.adds_to(earlier) => store.fixed(),
            _ => Ok(Vec::new()),
        }
    }

    /// Builds side by side whatever the later batches need.
    pub(crate) fn build_programs(&self) -> Result<()> {
        // The validator's search follows its build, so it starts first.
        let mut programs = Vec::from_iter(self.sources().iter().rev().flat_map(|it| it.programs()));
        if !programs.is_empty() {
            (self.observer)(Event::BuildingHelpers);
            programs.extend(self.oracle.programs());
        }
        build_all(&programs, &self.oracle.notes).map(drop)
    }

    /// Adds the cases of each batch to `cases`.
    fn gather(&self, batches: &[Batch<'_>], mut cases: Vec<Case>) -> Result<Vec<Case>> {
        for &batch in batches {
            cases.extend(self.cases(batch, &Vec::from_iter(&cases))?);
        }
        Ok(cases)
    }

    /// The fixtures, and the cases of the later batches.
    pub(crate) fn all(&self) -> Result<Vec<Case>> {
        self.build_programs()?;
        self.gather(&self.later_batches(), self.saved().found())
    }

    /// The fixed cases of the sources that a person has designed.
    pub(crate) fn designed(&self) -> Result<Vec<Case>> {
        self.gather(&Vec::from_iter(self.chosen().into_iter().map(Batch::Fixed)), Vec::new())
    }

    /// The case called `name`, whatever state the other fixtures are in.
    pub fn named(&self, name: &str) -> Result<Case> {
        let wanted = name.strip_suffix(".in").unwrap_or(name);
        let is_wanted = |case: &&Case| case.name() == name || case.name() == wanted;
        let usual = Submission::new(self.plan, self.plan.source.clone(), Profile::Judge);
        let found = wanted.starts_with(Origin::Found.prefix()).then_some(Batch::Found(&usual));
        let mut cases = self.saved().found();
        if !cases.iter().any(|case| is_wanted(&case)) {
            for batch in found.into_iter().chain(self.later_batches()) {
                cases = self.gather(&[batch], cases)?;
                if cases.iter().any(|case| is_wanted(&case)) {
                    break;
                }
            }
        }
        let is_meant =
            |case: &&Case| case.name().strip_prefix(case.origin.prefix()) == Some(wanted);
        match cases.iter().find(is_wanted).or(cases.iter().find(is_meant)) {
            Some(case) => Ok(case.clone()),
            None => {
                let known = cases.into_iter().map(|case| case.files.name).collect();
                bail!(Error::NoSuchCase(name.to_owned(), known))
            }
        }
    }

    pub(crate) fn note(&self, note: &impl ToString) {
        (self.observer)(Event::Note(&note.to_string()));
    }
}

impl Drop for CaseSupply<'_> {
    fn drop(&mut self) {
        self.oracle.notes.take().iter().for_each(|note| self.note(note));
    }
}
