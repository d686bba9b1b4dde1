//! Sitting an exam, and what comes of it.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Result, bail};
use boj_files::display_path;
use boj_judge::{Case, CaseResult, Source, Verdict};

use crate::{Exam, Order, Panic, Solution};

/// What a long run is doing.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    Generating {
        done: usize,
        total: usize,
    },
    /// These cases are about to be judged.
    Starting(&'a [Case]),
    Judged(&'a CaseResult),
    Diagnosing,
    /// Something that the user should know, and that changes no verdict.
    Note(&'a str),
}

#[derive(Debug)]
pub struct Report {
    pub results: Vec<CaseResult>,
    /// The case of [`Report::failure`].
    pub failed_case: Option<Case>,
    /// Where in the user's code that case goes wrong, if a panic tells.
    pub panic: Option<Panic>,
}

impl Report {
    pub fn failure(&self) -> Option<&CaseResult> {
        self.results.iter().find(|result| result.verdict != Verdict::Ac)
    }

    pub fn verdict(&self) -> Verdict {
        self.failure().map_or(Verdict::Ac, |failure| failure.verdict)
    }

    pub fn slowest(&self) -> Duration {
        self.results.iter().map(|result| result.cpu).max().unwrap_or_default()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum OnFailure {
    GoOn,
    Stop,
}

impl Exam<'_> {
    /// Judges `solution`. With no case at all the report is empty; see [`Exam::require_cases`].
    pub fn sit(
        &self,
        solution: &Solution,
        order: &Order,
        jobs: NonZeroUsize,
        notify: &(dyn Fn(Event<'_>) + Sync),
    ) -> Result<Report> {
        let outputs = match &solution.source {
            Source::File(path) => self.workbench.slot(path),
            Source::Rust { .. } => "last".to_owned(),
        };
        let judge = self.judge_into(&solution.program, &outputs);
        let mut report = Report { results: Vec::new(), failed_case: None, panic: None };
        let mut passes = |mut cases: Vec<Case>, on_failure: OnFailure| -> Result<bool> {
            cases.retain(|case| report.results.iter().all(|done| done.name != case.name));
            notify(Event::Starting(&cases));
            let results = judge.cases(&solution.program, &cases, jobs.get(), |result| {
                notify(Event::Judged(&relocated(result, solution)));
                match result.verdict != Verdict::Ac && on_failure == OnFailure::Stop {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            })?;
            let failed = results.iter().position(|result| result.verdict != Verdict::Ac);
            report.failed_case = failed.map(|index| cases.swap_remove(index));
            report.results.extend(results);
            Ok(failed.is_none())
        };

        if let Some(name) = &self.overrides.only_case {
            passes(vec![self.case(name, notify)?], OnFailure::Stop)?;
        } else {
            let (retried, on_failure) = match order {
                Order::Natural => (None, OnFailure::GoOn),
                // The case may have been deleted since it failed.
                Order::RetryFirst(name) => {
                    (name.as_ref().and_then(|name| self.case(name, notify).ok()), OnFailure::Stop)
                }
            };
            if passes(Vec::from_iter(retried), OnFailure::Stop)?
                && passes(self.fixtures()?, on_failure)?
            {
                passes(self.generated(notify)?, OnFailure::Stop)?;
            }
        }

        if let Some((case, result)) = report.failed_case.as_ref().zip(report.failure()) {
            report.panic = self.diagnose(solution, case, result, notify);
        }
        report.results = report.results.iter().map(|result| relocated(result, solution)).collect();
        Ok(report)
    }

    /// No case is no verdict.
    pub fn require_cases(&self, report: &Report) -> Result<()> {
        if report.results.is_empty() {
            let folder = self.folder().map(display_path).unwrap_or_default();
            let hint = self.problem.map(|problem| format!(" (`boj case {}` adds one)", problem.id));
            bail!(
                "no cases in {folder}: a case is NAME.in with NAME.out or NAME.ans{}",
                hint.unwrap_or_default()
            );
        }
        Ok(())
    }
}

pub(crate) fn relocated(result: &CaseResult, solution: &Solution) -> CaseResult {
    let (message, stderr) = (solution.relocate(&result.message), solution.relocate(&result.stderr));
    CaseResult { message, stderr, ..result.clone() }
}
