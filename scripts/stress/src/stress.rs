//! The hunt for a failing input.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use boj_files::Fingerprint;
use boj_judge::{Case, CaseResult, Comparison, Judge, Limits, Program, Verdict};

use crate::generator::Generator;
use crate::lease::{Gate, Lease};
use crate::plan::{Plan, Recipe};
use crate::shrink::{Shrinker, Specimen};
use crate::trial::{Evidence, Trial, write_case};
use crate::{Helper, Helpers, cases, parallel};

/// An edited input that keeps a helper busy for longer is given up.
const PATIENCE_WHILE_SHRINKING: Duration = Duration::from_secs(2);
/// An interpreter needs about this long to start on a slow machine.
const SHORTEST_TIME_LIMIT: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The search ends after this many runs, or after `searching` if that comes first.
    pub runs: u64,
    pub searching: Option<Duration>,
    /// No attempt at a smaller input starts after this long.
    pub shrinking: Duration,
}

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    Searching {
        runs: u64,
    },
    /// The smallest failing input so far has this size.
    Shrinking {
        verdict: Verdict,
        bytes: usize,
    },
}

pub struct Stress<'a> {
    pub solution: &'a Program,
    pub limits: Limits,
    pub comparison: &'a Comparison,
    pub helpers: &'a Helpers,
    pub seed: u64,
    pub effort: Effort,
    pub jobs: NonZeroUsize,
    /// A folder for this solution's stress tests alone. The latest finding's files stay in it.
    pub cache: &'a Path,
}

#[derive(Debug)]
pub struct Outcome {
    /// The inputs that were drawn, up to and including a failing one.
    pub runs: u64,
    /// Those that were run. The others had come up before.
    pub distinct: u64,
    pub finding: Option<Finding>,
}

/// A valid input that the solution fails, as small as it could be made.
#[derive(Debug)]
pub struct Finding {
    pub case: Case,
    pub result: CaseResult,
    /// The size of the input that failed first.
    pub original_bytes: usize,
    /// False if the generator does not make the same input from the same seed.
    pub repeatable: bool,
    _lease: Lease,
}

/// How far the search has come.
struct Tally {
    /// The first run that drew each input.
    first_runs: Mutex<HashMap<Fingerprint, u64>>,
    done: AtomicU64,
    /// No run from here on is needed.
    end: AtomicU64,
}

/// What ends a search early.
enum Stop<'a> {
    Failure(Box<Specimen<'a, Evidence>>),
    Fault(anyhow::Error),
    OutOfTime,
}

impl Stress<'_> {
    /// A helper's failure is an error. A checker's or an interactor's is a finding, with `JE`.
    pub fn run(&self, progress: &(dyn Fn(Progress) + Sync)) -> Result<Outcome> {
        let own = Fingerprint::of(format!("{} {:?}", std::process::id(), SystemTime::now()));
        let lease = Gate::close(self.cache)?.lease(&own.to_string()[..8])?;
        let generator = Generator::open(self.helpers)?;
        let plan = Plan::new(&generator.shapes);

        let tally =
            Tally { first_runs: Mutex::default(), done: 0.into(), end: self.effort.runs.into() };
        let trial = self.trial(self.helpers, self.limits.time, &lease);
        let stop = self.search(&generator, &plan, &trial, &tally, progress);
        let runs = match stop {
            None => self.effort.runs,
            Some((run, Stop::OutOfTime)) => run,
            Some((run, _)) => run + 1,
        };
        let first_runs = tally.first_runs.into_inner().unwrap();
        let distinct = first_runs.into_values().filter(|&run| run < runs).count() as u64;
        let found = match stop.map(|(_, stop)| stop) {
            None | Some(Stop::OutOfTime) => return Ok(Outcome { runs, distinct, finding: None }),
            Some(Stop::Fault(error)) => return Err(error),
            Some(Stop::Failure(found)) => *found,
        };

        let repeatable = generator.make_one(found.recipe).is_ok_and(|again| again == found.input);
        let original_bytes = found.input.len();
        let Specimen { input, failure, .. } =
            self.shrink(found, &generator, &plan, &lease, progress);
        let case = write_case(&lease.folder, "stress", &input, failure.expected.as_deref())?;
        let output = lease.folder.join("stress.out");
        cases::write(&output, &failure.output)?;
        let result = CaseResult { name: case.name.clone(), output: Some(output), ..failure.result };
        let finding = Finding { case, result, original_bytes, repeatable, _lease: lease };
        Ok(Outcome { runs, distinct, finding: Some(finding) })
    }

    /// Finds the first run that stops the search, whichever core gets to one first.
    fn search<'a>(
        &self,
        generator: &Generator,
        plan: &Plan<'a>,
        trial: &Trial,
        tally: &Tally,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Option<(u64, Stop<'a>)> {
        let start = Instant::now();
        let attempt = |run: u64, recipe: Recipe<'a>, input: Result<Vec<u8>>| -> Option<Stop<'a>> {
            if run > 0 && self.effort.searching.is_some_and(|time| start.elapsed() > time) {
                return Some(Stop::OutOfTime);
            }
            let input = match input {
                Ok(input) => input,
                Err(error) => return Some(Stop::Fault(error)),
            };
            let tried = if tally.is_new(&input, run) { trial.run(&input) } else { Ok(None) };
            progress(Progress::Searching { runs: tally.done.fetch_add(1, Relaxed) + 1 });
            match tried.transpose()? {
                Ok(failure) => Some(Stop::Failure(Box::new(Specimen { input, failure, recipe }))),
                Err(error) => Some(Stop::Fault(self.helpers.blame(error, recipe, &input))),
            }
        };

        let (runs, jobs) = (self.effort.runs, self.jobs.get());
        let batch = (runs / jobs as u64).clamp(1, generator.batch() as u64);
        let batches = usize::try_from(runs.div_ceil(batch)).unwrap_or(usize::MAX);
        let stops = Mutex::new(Vec::new());
        parallel::first(batches, jobs, |index| {
            let first = index as u64 * batch;
            let numbers = first..runs.min(first.saturating_add(batch));
            let recipes: Vec<Recipe> =
                numbers.clone().map(|run| plan.run(self.seed, run)).collect();
            let inputs = generator.make(&recipes);
            let wanted = numbers.take_while(|&run| run < tally.end.load(Relaxed));
            wanted.zip(recipes).zip(inputs).find_map(|((run, recipe), input)| {
                let stop = attempt(run, recipe, input)?;
                tally.end.fetch_min(run, Relaxed);
                stops.lock().unwrap().push((run, stop));
                Some(())
            })
        });
        // A failure counts even if time ran out before an earlier run.
        let stops = stops.into_inner().unwrap().into_iter();
        stops.min_by_key(|(run, stop)| (matches!(stop, Stop::OutOfTime), *run))
    }

    fn shrink<'a>(
        &self,
        found: Specimen<'a, Evidence>,
        generator: &Generator,
        plan: &Plan<'a>,
        lease: &Lease,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Specimen<'a, Evidence> {
        let verdict = found.failure.result.verdict;
        let on_smaller =
            |input: &[u8]| progress(Progress::Shrinking { verdict, bytes: input.len() });
        on_smaller(&found.input);
        let hurried = |helper: &Helper| helper.hurried(PATIENCE_WHILE_SHRINKING);
        let helpers = Helpers {
            generator: self.helpers.generator.clone(),
            reference: self.helpers.reference.as_ref().map(hurried),
            validator: self.helpers.validator.as_ref().map(hurried),
        };
        let generator = generator.hurried(PATIENCE_WHILE_SHRINKING);
        let size = if let Recipe::Plain { size, .. } = found.recipe { size } else { 1 };
        let fails = |input: &[u8], time: Duration| {
            let failure = self.trial(&helpers, time, lease).run(input).ok().flatten();
            failure.filter(|failure| failure.result.verdict == verdict)
        };
        let shrink = |found: Specimen<'a, Evidence>, time: Duration, deadline: Instant| {
            let fails = |input: &[u8]| fails(input, time);
            let smaller = |attempt: u64| plan.smaller(self.seed, attempt, size);
            let shrinker = Shrinker::new(found, &fails, &on_smaller, self.jobs.get(), deadline);
            shrinker.run(&generator, smaller, helpers.validator.is_some())
        };

        let (start, limit, allowed) = (Instant::now(), self.limits.time, self.effort.shrinking);
        let short_limit = (limit / 10).max(SHORTEST_TIME_LIMIT);
        if verdict == Verdict::Je {
            return found;
        }
        // Every step that keeps a time-out costs the whole limit. An endless loop shows as well
        // under a short one, but mere slowness does not, so the result has to be confirmed.
        if verdict == Verdict::Tle && short_limit < limit {
            let small = shrink(found.clone(), short_limit, start + allowed / 2);
            if small.input != found.input {
                if let Some(failure) = fails(&small.input, limit) {
                    return Specimen { failure, ..small };
                }
            } else if start.elapsed() < allowed / 4 {
                return found;
            }
        }
        shrink(found, limit, start + allowed)
    }

    fn trial<'a>(&'a self, helpers: &'a Helpers, time: Duration, lease: &'a Lease) -> Trial<'a> {
        let limits = Limits { time, ..self.limits };
        let judge = Judge::new(limits, self.comparison.clone(), &lease.folder);
        Trial { helpers, solution: self.solution, judge, folder: &lease.folder }
    }
}

impl Tally {
    /// Whether no earlier run drew `input`. A later run that got to it first does not count.
    fn is_new(&self, input: &[u8], run: u64) -> bool {
        let key = Fingerprint::of(input);
        let mut first_runs = self.first_runs.lock().unwrap();
        let first = first_runs.entry(key).or_insert(run);
        *first = run.min(*first);
        *first == run
    }
}
