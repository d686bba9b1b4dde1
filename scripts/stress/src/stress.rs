//! A stress test from end to end: search, shrink, and keep the finding's files.

use std::fs;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use boj_cases::deadline::Deadline;
use boj_cases::{
    Basis, Case, Excuse, Helper, Judged, Label, Oracle, Referee, Source, Standing, build_all,
};
use boj_files::{Lease, LockedFolder, write_atomic};
use boj_judge::{CaseResult, Input, Limits, Verdict};

use crate::climb::climb;
use crate::schedule::{Pick, Schedule};
use crate::search::{Searched, eager_validator, search};
use crate::shrink::{Answered, Counterexample, HELPER_TIME, Made, Shrinker};
use crate::trial::{Evidence, Trial, Tried};

/// How often a finding is run again, to see whether it repeats.
const RERUNS: usize = 3;
/// An interpreter needs about this long to start on a slow machine.
const SHORTEST_TIME_LIMIT: Duration = Duration::from_millis(100);

/// On a busy machine each time may last up to four times as long.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The search ends after this many runs, or after `searching` if that comes first.
    pub runs: u64,
    pub searching: Option<Duration>,
    /// No attempt at a smaller input starts after this long.
    pub shrinking: Duration,
}

impl Effort {
    /// Exactly this many `runs`, or else the usual number, as far as the usual time allows.
    pub fn of(runs: Option<u64>) -> Self {
        Self {
            runs: runs.unwrap_or(2000),
            searching: runs.is_none().then_some(Duration::from_secs(20)),
            shrinking: Duration::from_secs(10),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    Searching {
        seed: u64,
        runs: u64,
        most: u64,
    },
    /// The smallest failing input so far has this size.
    Shrinking {
        verdict: Verdict,
        bytes: usize,
    },
    /// The solution took this long on the slowest input at the limits so far.
    Climbing {
        slowest: Duration,
    },
}

#[derive(Clone, Copy)]
pub struct Stress<'a> {
    /// The latest finding's files stay among its outputs.
    pub referee: Referee<'a>,
    pub sources: &'a [&'a dyn Source],
    pub seed: u64,
    pub effort: Effort,
    pub jobs: NonZeroUsize,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

#[derive(Debug)]
pub struct Summary {
    /// The inputs that were drawn, up to and including a failing one.
    pub runs: u64,
    /// Those that were run. The others had come up before.
    pub distinct: u64,
    pub basis: Basis,
    pub finding: Option<Finding>,
    /// A failure that does not count.
    pub excused: Option<(Label, Excuse)>,
    /// Of the inputs at the limits.
    pub slowest: Option<(Label, Duration)>,
}

/// A valid input that the solution fails, as small as it could be made.
#[derive(Debug)]
pub struct Finding {
    pub judged: Judged,
    /// The size of the input that failed first.
    pub original_bytes: u64,
    /// Whether a simpler one took its place, be it of the same size.
    pub was_shrunk: bool,
    /// False if the generator does not make the same input from the same seed.
    pub repeatable: bool,
    /// False if the solution did not fail in the same way when it was run again.
    pub fails_again: bool,
    /// Whether shrinking could edit the input, and not only draw others.
    pub was_edited: bool,
}

type Failing<'a> = Counterexample<'a, Evidence>;

impl<'a> Stress<'a> {
    /// Builds, side by side, the programs that the first runs need.
    pub fn prepare(sources: &[&dyn Source], oracle: &Oracle) -> Result<()> {
        let mut programs = Vec::from_iter(sources.iter().flat_map(|source| source.programs()));
        programs.extend(eager_validator(oracle).into_iter().chain(oracle.references.first()));
        build_all(&programs, &oracle.notes).map(drop)
    }

    /// A helper's failure is an error. A checker's or an interactor's is a finding, with `JE`.
    pub fn run(&self) -> Result<Summary> {
        (self.progress)(Progress::Searching { seed: self.seed, runs: 0, most: self.effort.runs });
        let (lease, schedule) = (self.new_folder()?, Schedule::new(self.sources)?);
        let trial = Trial { referee: self.referee, lease: &lease, standing: Standing::Firm };
        let searched = search(self, &schedule, trial)?;
        let distinct = (searched.basis.checked() + searched.basis.unchecked) as u64;
        if let (Some(source), None) = (self.sources.first(), &searched.failure) {
            let note = source.repetition(searched.runs, distinct);
            note.into_iter().for_each(|note| self.referee.oracle.notes.add(note));
        }
        let (Searched { runs, basis, failure, excused }, slowest) = match searched.failure {
            Some(_) => (searched, None),
            None => climb(self, &schedule, trial, searched)?,
        };
        let finding = failure.map(|found| self.finding(found, &schedule, trial)).transpose()?;
        Ok(Summary { runs, distinct, basis, finding, excused, slowest })
    }

    /// A smaller form of a failure on a case that one of the sources made.
    pub fn smaller(&self, failure: &Judged) -> Result<Option<Judged>> {
        let source = self.sources.iter().find(|source| source.origin() == failure.case.origin);
        let Some((&source, recipe)) = source.zip(failure.case.recipe) else { return Ok(None) };
        let (lease, schedule) = (self.new_folder()?, Schedule::new(self.sources)?);
        let trial = Trial { referee: self.referee, lease: &lease, standing: failure.case.standing };
        let (input, pick) = (fs::read(&failure.case.files.input)?, Pick { source, recipe });
        let found = Counterexample { input, failure: Evidence::of(failure)?, pick };
        let small =
            self.shrink(found.clone(), &schedule, trial, &self.hurried_oracle(&found.input));
        if small.input == found.input {
            return Ok(None);
        }
        let mut judged = keep(small, failure.case.name(), &lease)?;
        judged.case.group = failure.case.group.clone();
        Ok(Some(judged))
    }

    /// A validator that is broken would turn down every edit, so it must pass the `failing` input.
    fn hurried_oracle(&self, failing: &[u8]) -> Oracle {
        let works = |validator: &Helper| validator.validate(Input::Bytes(failing)).is_ok();
        let mut oracle = self.referee.oracle.hurried(HELPER_TIME);
        oracle.validator.take_if(|_| !self.referee.oracle.validator.iter().any(works));
        oracle
    }

    fn new_folder(&self) -> Result<Arc<Lease>> {
        let findings = LockedFolder::lock(&self.referee.outputs.join("stress"))?;
        findings.sweep(|_| false);
        findings.lease_new("").map(Arc::new)
    }

    fn finding(
        &self,
        found: Failing<'a>,
        schedule: &Schedule<'a>,
        trial: Trial,
    ) -> Result<Finding> {
        let verdict = found.failure.result.verdict;
        let oracle = self.hurried_oracle(&found.input);
        let small = self.shrink(found.clone(), schedule, trial, &oracle);

        let fails_again = (0..if verdict == Verdict::Tle { 1 } else { RERUNS }).all(|_| {
            matches!(trial.run(&small.input, small.pick), Ok(Tried::Failed(it)) if it.result.verdict == verdict)
        });
        Ok(Finding {
            original_bytes: found.input.len() as u64,
            was_shrunk: small.input != found.input,
            repeatable: found.pick.make().is_ok_and(|again| again == found.input),
            fails_again,
            was_edited: oracle.validator.is_some() || found.pick.source.kit().is_some(),
            judged: keep(small, "stress", trial.lease)?,
        })
    }

    fn shrink(
        &self,
        found: Failing<'a>,
        schedule: &Schedule<'a>,
        trial: Trial,
        oracle: &Oracle,
    ) -> Failing<'a> {
        let (verdict, first) = (found.failure.result.verdict, found.pick);
        let on_smaller =
            |input: &[u8]| (self.progress)(Progress::Shrinking { verdict, bytes: input.len() });
        on_smaller(&found.input);
        let validator = oracle.validator.as_ref();
        let has_answer = found.failure.answer.text.is_some();
        let fails = |input: &[u8], made: Made, time: Duration| {
            let is_valid = || validator.iter().all(|it| it.validate(Input::Bytes(input)).is_ok());
            if made == Made::Edited && !is_valid() {
                return None;
            }
            let limits = Limits { time, ..self.referee.limits };
            let referee = Referee { limits, oracle, ..self.referee };
            let Ok(Tried::Failed(failure)) = Trial { referee, ..trial }.run(input, first) else {
                return None;
            };
            Some(*failure)
                .filter(|it| it.result.verdict == verdict)
                .filter(|it| !has_answer || it.answer.text.is_some())
                .filter(|_| made == Made::Edited || is_valid())
        };
        let shrink = |found: Failing<'a>, time: Duration, allowed: Duration| {
            let fails = |input: &[u8], made: Made| fails(input, made, time);
            let smaller = |attempt: u64| schedule.smaller(self.seed, attempt, first);
            let (jobs, deadline) = (self.jobs.get(), Deadline::after(allowed));
            let shrinker = Shrinker::new(found, &fails, &on_smaller, jobs, deadline);
            shrinker.run(schedule.batch(), smaller, validator.is_some())
        };

        let (limit, allowed) = (self.referee.limits.time, self.effort.shrinking);
        let short_limit = (limit / 10).max(SHORTEST_TIME_LIMIT);
        if verdict == Verdict::Je {
            return found;
        }
        // Every step that keeps a time-out costs the whole limit. An endless loop shows as well
        // under a short one, but mere slowness does not, so the result has to be confirmed.
        if verdict != Verdict::Tle || short_limit >= limit {
            return shrink(found, limit, allowed);
        }
        let small = shrink(found.clone(), short_limit, allowed / 2);
        if small.input == found.input {
            return found;
        }
        match fails(&small.input, Made::Generated, limit) {
            Some(failure) => Counterexample { failure, ..small },
            None => shrink(found, limit, allowed / 2),
        }
    }
}

/// Writes a failure's files into the leased folder.
fn keep(
    Counterexample { input, failure, pick }: Failing,
    name: &str,
    lease: &Arc<Lease>,
) -> Result<Judged> {
    let mut case = Case::write(lease, "stress", pick.source.origin(), &input, &failure.answer)?;
    (case.files.name, case.standing) = (name.to_owned(), failure.standing);
    let output = lease.folder.join("stress.out");
    write_atomic(&output, &failure.output)?;
    let result = CaseResult { name: name.to_owned(), output: Some(output), ..failure.result };
    Ok(Judged { case, result, excuse: None })
}

impl Answered for Evidence {
    fn answer(&self) -> Option<&[u8]> {
        self.answer.text.as_deref()
    }
}
