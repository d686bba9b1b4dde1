//! What a problem is given to be tested with.

use std::path::Path;

use anyhow::Result;
use boj_files::create_together;

use super::Sample;
use super::fixture::add_samples;
use crate::{ArchivedProblem, JudgeFolder, Problem, ProblemSettings, Role};

#[derive(Clone, Debug, Default)]
pub struct Supplies {
    pub samples: Vec<Sample>,
    /// Its samples are added too, and its checker, without which they would reject right answers.
    pub archived: Option<ArchivedProblem>,
}

/// What the problem lacked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Supplied {
    pub samples: usize,
    pub has_checker: bool,
}

impl Supplies {
    pub(crate) fn add_to(&self, problem: &Problem) -> Result<Supplied> {
        self.add(&problem.settings, &problem.fixtures, &problem.judge_folder())
    }

    pub(super) fn add(
        &self,
        settings: &ProblemSettings,
        fixtures: &Path,
        judge: &JudgeFolder,
    ) -> Result<Supplied> {
        let has = |role: Role| !judge.programs(role, |_| false).is_empty();
        let is_interactive = settings.interactive || has(Role::Interactor);
        let archived = self.archived.as_ref().filter(|_| !is_interactive);
        let has_own_rule = settings.tolerance.is_some() || has(Role::Checker);
        let checker = archived.filter(|_| !has_own_rule).map(|it| it.checker_files(&judge.0));
        let checker = checker.transpose()?.unwrap_or_default();
        let more = archived.map(|it| it.samples(has_own_rule)).transpose()?.unwrap_or_default();

        create_together(&checker)?;
        let samples = add_samples(fixtures, &self.samples)? + add_samples(fixtures, &more)?;
        Ok(Supplied { samples, has_checker: !checker.is_empty() })
    }
}
