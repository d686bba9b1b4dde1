//! A stress test of a solution, on the programs of a `judge/` folder or their stand-ins.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Error, Result, anyhow};
use boj_files::display_path;
use boj_judge::{Answers, Comparison};
use boj_stress::{Effort, Finding, Helper, Helpers, Outcome, Progress, Stress};
use boj_workspace::Role;

use crate::report::relocated;
use crate::{Event, Exam, Report, Solution};

/// What the command line gives in place of the folder's programs.
#[derive(Clone, Debug, Default)]
pub struct StandIns {
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub validator: Option<PathBuf>,
}

/// The sources of all that an exam needs to make its own cases.
pub(crate) struct HelperSources {
    generator: PathBuf,
    reference: Option<PathBuf>,
    validator: Option<PathBuf>,
}

impl Exam<'_> {
    /// The inner error is the role that is needed and that no program fills.
    pub(crate) fn find_helpers(&self, stand_ins: &StandIns) -> Result<Result<HelperSources, Role>> {
        let find = |role: Role, given: &Option<PathBuf>| match (given, self.problem) {
            (None, Some(problem)) => self.workbench.helper_path(problem, role),
            _ => Ok(given.clone()),
        };
        let Some(generator) = find(Role::Generator, &stand_ins.generator)? else {
            return Ok(Err(Role::Generator));
        };
        let reference = match self.comparison {
            // The reference of an interactive problem would wait for a partner.
            Comparison::Interactor(..) | Comparison::InteractorAndChecker { .. } => {
                stand_ins.reference.clone()
            }
            _ => find(Role::Reference, &stand_ins.reference)?,
        };
        if reference.is_none() && self.comparison.answers() == Answers::Required {
            return Ok(Err(Role::Reference));
        }
        let validator = find(Role::Validator, &stand_ins.validator)?;
        Ok(Ok(HelperSources { generator, reference, validator }))
    }

    /// Builds the programs that stress needs, or says how to get the one that is missing.
    pub fn helpers(&self, stand_ins: &StandIns) -> Result<Helpers> {
        self.build_helpers(&self.find_helpers(stand_ins)?.map_err(|role| self.lack_of(role))?)
    }

    pub(crate) fn build_helpers(&self, sources: &HelperSources) -> Result<Helpers> {
        let build = |path: &Path| self.workbench.runnable_helper(self.problem, path);
        let optional = |path: &Option<PathBuf>| path.as_deref().map(build).transpose();
        thread::scope(|scope| {
            let others = [&sources.reference, &sources.validator];
            let others = others.map(|path| scope.spawn(move || optional(path)));
            let generator = build(&sources.generator);
            let [reference, validator]: [Result<Option<Helper>>; 2] =
                others.map(|built| built.join().expect("a build does not panic"));
            Ok(Helpers { generator: generator?, reference: reference?, validator: validator? })
        })
    }

    pub(crate) fn lack_of(&self, role: Role) -> Error {
        let option = if role == Role::Generator { "--gen" } else { "--reference" };
        let Some(problem) = self.problem else {
            return anyhow!("there is no {}; give {option} FILE", role.name());
        };
        match problem.unfilled(role) {
            Some(path) => {
                anyhow!("{} is not filled in yet; do what its `todo!` says", display_path(&path))
            }
            None => anyhow!(
                "{} has no {}; `boj stress {} --init` writes one to fill in, and {option} FILE \
                 names another",
                display_path(&problem.judge_folder()),
                role.name(),
                problem.id
            ),
        }
    }

    pub fn stress(
        &self,
        solution: &Solution,
        helpers: &Helpers,
        seed: u64,
        effort: Effort,
        jobs: NonZeroUsize,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Outcome> {
        let (solution, comparison) = (&solution.program, &self.comparison);
        let (limits, cache) = (self.limits(solution), &self.outputs().join("stress"));
        Stress { solution, limits, comparison, helpers, seed, effort, jobs, cache }.run(progress)
    }

    /// A finding as an exam of that one case.
    pub fn report_on(
        &self,
        solution: &Solution,
        finding: &Finding,
        notify: &(dyn Fn(Event<'_>) + Sync),
    ) -> Report {
        let result = relocated(&finding.result, solution);
        let panic = self.diagnose(solution, &finding.case, &result, notify);
        Report { results: vec![result], failed_case: Some(finding.case.clone()), panic }
    }
}
