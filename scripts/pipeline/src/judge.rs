//! From a submission to its outcome: building, judging and verifying.

use std::sync::Arc;

use anyhow::{Result, bail};

use crate::build::Built;
use crate::event::{Event, Observer};
use crate::history::Recorder;
use crate::judging::{Judging, Order, Selection};
use crate::outcome::Outcome;
use crate::plan::{Plan, is_missing};
use crate::programs;
use crate::runner::Runner;
use crate::submission::Submission;
use crate::supply::CaseSupply;
use crate::words::{Caveat, Error};

/// Builds, and runs nothing.
pub fn build(submission: &Submission, observer: Observer<'_>) -> Result<Outcome> {
    submission.plan.notes.iter().for_each(|note| observer(Event::Note(note)));
    let built = submission.build()?;
    if let Built::Ready(solution) = &built {
        solution.notes.iter().for_each(|note| observer(Event::Note(note)));
    }
    Ok(Outcome::unjudged(built))
}

/// It is an error if there is no case to judge.
pub fn judge(
    submission: &Submission,
    judging: &Judging,
    observer: Observer<'_>,
) -> Result<Outcome> {
    let outcome = run_cases(submission, judging, observer)?;
    let has_run = !outcome.judged.is_empty() || outcome.caveats.iter().any(Caveat::is_warning);
    if outcome.solution().is_some() && !has_run {
        bail!(no_cases(&submission.plan));
    }
    Ok(outcome)
}

/// Judges every case up to the first failure. Where nothing can be judged, it only builds.
pub fn verify(submission: &Submission, observer: Observer<'_>) -> Result<Outcome> {
    if is_missing(&submission.plan.comparison) {
        return build(submission, observer);
    }
    let judging = Judging::new(Selection::All, Order::UntilFailure);
    run_cases(submission, &judging, observer)
}

/// Builds the problem's own programs and makes its cases, so that the next verdict comes sooner.
pub fn prepare(plan: &Arc<Plan>) -> Result<()> {
    // Whatever is wrong with it is for that verdict to say.
    _ = programs::comparison(plan);
    let mut supply = CaseSupply::new(plan, &|_| {});
    supply.is_background = true;
    supply.all().map(drop)
}

fn run_cases(
    submission: &Submission,
    judging: &Judging,
    observer: Observer<'_>,
) -> Result<Outcome> {
    let supply = &CaseSupply::new(&submission.plan, observer);
    let recorder = Recorder::begin(submission, &judging.cases);
    let outcome = match Runner::start(supply, submission, || Ok(()))? {
        Err(rejected) => Outcome::unjudged(rejected),
        Ok(runner) => runner.judge(judging, recorder.as_ref().and_then(Recorder::last_failure))?,
    };
    recorder.map(|recorder| recorder.record(supply.plan, &outcome)).transpose()?;
    Ok(outcome)
}

fn no_cases(plan: &Plan) -> Error {
    match (&plan.case_folder, plan.id.clone().filter(|_| plan.archive.is_some())) {
        (Some(folder), _) => match &plan.problem {
            Some(problem) => Error::NoFixtures(folder.clone(), problem.id.clone()),
            None => Error::NoCases(folder.clone()),
        },
        (None, Some(id)) => Error::ArchiveGaveNoCase(id),
        (None, None) => Error::NoCaseFolder,
    }
}
