//! A stress test of a submission, and a look at its inputs.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use boj_cases::Source;
use boj_cases::sources::Validator;
use boj_files::{LockedFolder, write_atomic};
use boj_judge::{Input, Verdict};
use boj_stress::{Effort, Finding, Pick, Progress, Schedule, Stress, Summary};

use crate::caveats;
use crate::event::{Event, Observer};
use crate::outcome::Outcome;
use crate::plan::{Origin, Plan, required};
use crate::runner::Runner;
use crate::submission::Submission;
use crate::supply::CaseSupply;

/// Inputs grow during a stress test, so these runs show its start, its middle and its end.
const PREVIEWED_RUNS: [u64; 3] = [0, 201, 1994];

#[derive(Clone, Copy, Debug)]
pub struct StressOptions {
    pub seed: u64,
    /// Without a number, the usual effort is made.
    pub runs: Option<u64>,
    pub jobs: NonZeroUsize,
    /// Whether a finding becomes a fixture. Otherwise the cache keeps it until it passes.
    pub will_save: bool,
}

/// After a compile error there is no summary.
pub fn stress(
    submission: &Submission,
    StressOptions { seed, runs, jobs, will_save }: StressOptions,
    observer: Observer<'_>,
) -> Result<(Outcome, Option<Summary>)> {
    let plan = &submission.plan;
    let supply = &CaseSupply::new(plan, observer);
    // An archive or a validator gives inputs unasked, so those are run even without answers.
    if !plan.can_answer() && (plan.has_generator() || supply.sources().is_empty()) {
        required(&plan.generator).and(required(&plan.reference))?;
    }
    let sources = &sources(supply)?;
    let runner =
        match Runner::start(supply, submission, || Stress::prepare(sources, &supply.oracle))? {
            Ok(runner) => runner,
            Err(rejected) => return Ok((Outcome::unjudged(rejected), None)),
        };
    let (effort, progress) = (Effort::of(runs), &|it: Progress| observer(Event::Stress(it)));
    let summary =
        Stress { referee: runner.referee(), sources, seed, effort, jobs, progress }.run()?;
    let found = Vec::from_iter(summary.finding.iter().map(|finding| finding.judged.clone()));
    let stands = |it: &&Finding| it.fails_again && it.judged.result.verdict != Verdict::Je;
    // A fixture with no answer would not show that arithmetic wraps.
    let is_unsaved = |it: &&Finding| !will_save || it.judged.case.files.expected.is_none();
    if let Some(finding) = summary.finding.as_ref().filter(stands).filter(is_unsaved) {
        supply
            .found(submission)
            .keep(&finding.judged.case, plan.comparison_of(Origin::CommandLine))?;
    }
    let mut outcome = runner.conclude(found, summary.basis, true);
    let excused =
        summary.excused.iter().map(|(label, it)| caveats::excused(label.to_string(), *it));
    outcome.caveats.extend(excused);
    Ok((outcome, Some(summary)))
}

fn sources<'a>(supply: &'a CaseSupply<'_>) -> Result<Vec<&'a dyn Source>> {
    let draws = || supply.validator().and_then(Validator::drawer).is_some();
    match (supply.sources(), &supply.plan.generator) {
        (_, Err(lack)) if supply.chosen().is_empty() && !draws() => bail!(lack.clone()),
        (sources, _) => Ok(sources),
    }
}

#[derive(Debug)]
pub struct Preview {
    pub of: Previewed,
    pub input: PathBuf,
    /// Why the validator rejects it.
    pub objection: Option<String>,
}

#[derive(Debug)]
pub enum Previewed {
    /// Counted from 1.
    Run(u64),
    HiddenCase(String),
}

/// Inputs of the stress test with `seed`, then the first hidden case of each shape. They replace
/// those of the last preview. It needs no solution and no reference.
pub fn preview(plan: &Arc<Plan>, seed: u64, observer: Observer<'_>) -> Result<Vec<Preview>> {
    let supply = &CaseSupply::new(plan, observer);
    observer(Event::BuildingHelpers);
    let schedule = Schedule::new(&sources(supply)?)?;
    let runs = PREVIEWED_RUNS.into_iter().filter(|_| schedule.length() == u64::MAX);
    let runs = runs.map(|run| (Previewed::Run(run + 1), schedule.run(seed, run)));
    let mut stems = HashSet::new();
    let hidden = schedule.fixed.iter().filter(|(_, it)| !it.is_stored && stems.insert(&it.stem));
    let hidden = hidden.map(|&(source, ref fixed)| {
        (Previewed::HiddenCase(fixed.stem.clone()), Pick { source, recipe: fixed.recipe })
    });

    let largest =
        schedule.largest.first().map(|&pick| (Previewed::HiddenCase("limits".into()), pick));
    let hidden = hidden.chain(largest.filter(|_| !plan.has_generator()));

    let folders = LockedFolder::lock(&plan.cached("outputs").join("preview"))?;
    folders.sweep(|_| false);
    let (lease, validator) = (folders.lease_new("")?, supply.oracle.working_validator()?);
    let mut previews = Vec::new();
    for (index, (of, pick)) in runs.chain(hidden).enumerate() {
        let Some(text) = supply.oracle.notes.absorb(pick.make())? else { continue };
        let input = lease.folder.join(format!("{}.in", index + 1));
        write_atomic(&input, &text)?;
        let objection = validator.and_then(|it| it.validate(Input::Bytes(&text)).err());
        previews.push(Preview { of, input, objection: objection.map(|it| format!("{it:#}")) });
    }
    Ok(previews)
}
