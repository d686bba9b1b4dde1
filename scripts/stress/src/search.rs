//! Tries the schedule's inputs on all cores, and finds the first that fails, whichever core meets one
//! first.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Error, Result};
use boj_cases::deadline::Deadline;
use boj_cases::{Author, Basis, Excuse, Helper, Label, Oracle, Origin, kit};
use boj_files::Fingerprint;
use boj_judge::parallel;

use crate::schedule::{Pick, Schedule};
use crate::shrink::Counterexample;
use crate::trial::{Evidence, Trial, Tried};
use crate::{Progress, Stress};

pub struct Searched<'a> {
    pub runs: u64,
    pub basis: Basis,
    pub failure: Option<Counterexample<'a, Evidence>>,
    /// A failure that does not count.
    pub excused: Option<(Label, Excuse)>,
}

/// What ends a search early.
enum Stop<'a> {
    Failure(Box<Counterexample<'a, Evidence>>),
    Fault(Error),
    OutOfTime,
}

/// An input that came up.
struct Seen {
    first_run: u64,
    bytes: u64,
    /// Its origin, once its output was judged.
    checked: Option<Origin>,
}

struct Search<'a, 'b> {
    stress: &'b Stress<'b>,
    schedule: &'b Schedule<'a>,
    trial: Trial<'b>,
    deadline: Option<Deadline>,
    seen: Mutex<HashMap<Fingerprint, Seen>>,
    excused: Mutex<Option<(Label, Excuse)>>,
    done: AtomicU64,
    /// No run from here on is needed.
    end: AtomicU64,
}

/// The user's validator sees every input, since it is there to find faults in the generator.
/// An archive's is only built and asked before the solution is blamed.
pub fn eager_validator(oracle: &Oracle) -> Option<&Helper> {
    oracle.validator.as_ref().filter(|validator| validator.author == Author::User)
}

pub fn search<'a>(stress: &Stress, schedule: &Schedule<'a>, trial: Trial) -> Result<Searched<'a>> {
    let (runs, jobs) = (stress.effort.runs.min(schedule.length()), stress.jobs.get());
    let deadline = stress.effort.searching.map(Deadline::after);
    let (seen, done, end) = (Mutex::default(), 0.into(), runs.into());
    let search =
        Search { stress, schedule, trial, deadline, seen, excused: Mutex::default(), done, end };

    let width = (runs / jobs as u64).clamp(1, schedule.batch() as u64);
    let stops = Mutex::new(Vec::new());
    parallel::first(usize::try_from(runs.div_ceil(width)).unwrap_or(usize::MAX), jobs, |index| {
        let first = index as u64 * width;
        let stop = search.batch(first..runs.min(first.saturating_add(width)))?;
        search.end.fetch_min(stop.0, Relaxed);
        stops.lock().unwrap().push(stop);
        Some(())
    });

    // A failure counts even if time ran out before an earlier run.
    let stops = stops.into_inner().unwrap().into_iter();
    let (runs, failure) =
        match stops.min_by_key(|(run, stop)| (matches!(stop, Stop::OutOfTime), *run)) {
            None => (runs, None),
            Some((run, Stop::OutOfTime)) => (run, None),
            Some((run, Stop::Failure(failure))) => (run + 1, Some(*failure)),
            Some((_, Stop::Fault(error))) => return Err(error),
        };
    let mut basis = Basis::default();
    for seen in search.seen.into_inner().unwrap().values().filter(|it| it.first_run < runs) {
        basis.count(seen.checked, seen.bytes);
    }
    Ok(Searched { runs, basis, failure, excused: search.excused.into_inner().unwrap() })
}

impl<'a> Search<'a, '_> {
    /// Runs that share a process of the generator and of the validator, if those are on the kit.
    fn batch(&self, runs: Range<u64>) -> Option<(u64, Stop<'a>)> {
        let picks =
            Vec::from_iter(runs.clone().map(|run| self.schedule.run(self.stress.seed, run)));
        let inputs = Pick::make_all(&picks, None);
        let made: Vec<&[u8]> = inputs.iter().flatten().map(Vec::as_slice).collect();
        let validator = eager_validator(self.trial.referee.oracle);
        let all_valid = made.len() > 1 && validator.is_some_and(|it| kit::accepts_all(it, &made));

        let wanted = runs.take_while(|&run| run < self.end.load(Relaxed));
        wanted.zip(picks).zip(inputs).find_map(|((run, pick), input)| {
            let stop = match input {
                _ if run > 0 && self.deadline.is_some_and(Deadline::has_passed) => Stop::OutOfTime,
                input => self
                    .attempt(run, pick, input, all_valid)
                    .unwrap_or_else(|error| Some(Stop::Fault(error)))?,
            };
            Some((run, stop))
        })
    }

    fn attempt(
        &self,
        run: u64,
        pick: Pick<'a>,
        input: Result<Vec<u8>>,
        is_known_valid: bool,
    ) -> Result<Option<Stop<'a>>> {
        let Stress { seed, effort, progress, referee, .. } = *self.stress;
        let runs = self.done.fetch_add(1, Relaxed) + 1;
        progress(Progress::Searching { seed, runs, most: effort.runs });
        let oracle = referee.oracle;
        let Some(input) = oracle.notes.absorb(input)? else { return Ok(None) };
        let key = Fingerprint::of(&input);
        if !self.is_new(key, input.len() as u64, run) {
            return Ok(None);
        }
        let is_valid = || self.trial.is_valid(&input, pick);
        let is_eager = eager_validator(oracle).is_some();
        if is_eager && !is_known_valid && !is_valid()? {
            return Ok(None);
        }
        let tried = self.trial.run(&input, pick)?;
        if !is_eager && !matches!(tried, Tried::Passed { .. }) && !is_valid()? {
            return Ok(None);
        }
        let checked = tried.is_checked().then(|| pick.source.origin());
        self.seen.lock().unwrap().entry(key).and_modify(|seen| seen.checked = checked);
        match tried {
            Tried::Failed(failure) => {
                return Ok(Some(Stop::Failure(Box::new(Counterexample {
                    input,
                    failure: *failure,
                    pick,
                }))));
            }
            Tried::Excused(excuse) => {
                _ = self.excused.lock().unwrap().get_or_insert((pick.label(), excuse))
            }
            Tried::Passed { .. } => {}
        }
        Ok(None)
    }

    /// Whether no earlier run drew this input. A later run that got to it first does not count.
    fn is_new(&self, key: Fingerprint, bytes: u64, run: u64) -> bool {
        let mut all = self.seen.lock().unwrap();
        let seen = all.entry(key).or_insert(Seen { first_run: run, bytes, checked: None });
        seen.first_run = run.min(seen.first_run);
        seen.first_run == run
    }
}
