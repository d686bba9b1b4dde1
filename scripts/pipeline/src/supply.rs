//! A plan's sources of cases. Cases that are no files yet are made when they are first wanted.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Result, bail};
use boj_cases::sources::{Archive, Fixtures, Generator};
use boj_cases::{Author, Case, OnFailure, Oracle, Source, Store};
use boj_judge::Priority;

use crate::environment::Environment;
use crate::event::{Event, Observer};
use crate::plan::Plan;
use crate::programs::Programs;
use crate::words::{Error, Note};

/// When it is dropped, it tells the observer what went wrong with the problem's programs.
pub struct CaseSupply<'a> {
    pub(crate) env: &'a Environment,
    pub(crate) plan: &'a Plan,
    pub(crate) observer: Observer<'a>,
    pub(crate) oracle: Oracle,
    programs: Programs,
    sources: OnceLock<Vec<Box<dyn Source + Send>>>,
}

impl<'a> CaseSupply<'a> {
    pub fn new(env: &'a Environment, plan: &'a Plan, observer: Observer<'a>) -> Self {
        let programs = Programs::new(env, plan);
        Self { env, plan, observer, oracle: programs.oracle(), programs, sources: OnceLock::new() }
    }

    /// Those beside the fixtures, in the order in which they are judged.
    pub(crate) fn sources(&self) -> Vec<&dyn Source> {
        let sources = self
            .sources
            .get_or_init(|| [self.generator(), self.archive()].into_iter().flatten().collect());
        sources.iter().map(|source| &**source as &dyn Source).collect()
    }

    fn generator(&self) -> Option<Box<dyn Source + Send>> {
        let mut program = self.programs.found(&self.plan.generator, Priority::RunTime)?;
        if let (false, Err(lack)) = (self.plan.can_answer(), &self.plan.reference) {
            // Such a generator may be a draft that was never run.
            program.on_failure = OnFailure::Note;
            self.note(&Note::GeneratedUnchecked(lack.clone()));
        }
        Some(Box::new(Generator::new(program, self.oracle.validator.clone())))
    }

    fn archive(&self) -> Option<Box<dyn Source + Send>> {
        let problem = self.plan.archive.as_ref().filter(|problem| problem.has_inputs())?;
        let helper = |path: &Path, it: Priority| self.programs.helper(path, Author::Archive, it);
        Some(Box::new(Archive::new(problem, &self.plan.fixtures, helper)))
    }

    fn saved(&self) -> Fixtures<'_> {
        let Plan { fixtures: cases, fixture_origin: origin, .. } = self.plan;
        Fixtures { cases, answers: self.plan.answers(), origin: *origin }
    }

    pub fn fixtures(&self) -> Result<Vec<Case>> {
        self.saved().stored()
    }

    /// What `source` always makes.
    pub(crate) fn fixed(&self, source: &dyn Source) -> Result<Vec<Case>> {
        let Self { env, plan, observer, oracle, .. } = self;
        observer(Event::BuildingHelpers);
        let progress = &|done: usize, total: usize| observer(Event::Generating { done, total });
        Store { source, oracle, cache: &env.cache_for("cases", plan.subject()), progress }.fixed()
    }

    /// The fixed cases of every source.
    pub(crate) fn made(&self) -> Result<Vec<Case>> {
        let sets = self.sources().into_iter().map(|source| self.fixed(source));
        Ok(sets.collect::<Result<Vec<Vec<Case>>>>()?.concat())
    }

    /// The case called `name`, whatever state the other fixtures are in.
    pub fn named(&self, name: &str) -> Result<Case> {
        let wanted = name.strip_suffix(".in").unwrap_or(name);
        let is_wanted = |case: &&Case| case.name() == name || case.name() == wanted;
        let mut cases = self.saved().found();
        if !cases.iter().any(|case| is_wanted(&case)) {
            cases.extend(self.sources().iter().flat_map(|source| source.stored()).flatten());
        }
        if !cases.iter().any(|case| is_wanted(&case)) {
            cases.extend(self.made()?);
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
