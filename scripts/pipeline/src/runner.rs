//! Runs a built solution on cases.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use boj_cases::sources::Found;
use boj_cases::{Authority, Basis, Case, Helper, Judged, Label, Origin, Referee, Standing, cores};
use boj_files::display_path;
use boj_judge::{CaseResult, Comparison, Profile, Protocol, Verdict, parallel};
use boj_stress::{Effort, Progress, Stress};

use crate::build::{Built, Solution};
use crate::diagnose::Subject;
use crate::event::Event;
use crate::judging::{Judging, Order, Selection};
use crate::outcome::Outcome;
use crate::submission::Submission;
use crate::supply::{Batch, CaseSupply};
use crate::{caveats, programs};

/// A solution that is slow to start gets fewer of a source's small cases.
const HUNTING: Duration = Duration::from_secs(4);
/// A verdict does not wait as long for a small failure as a stress test does.
const SHRINKING: Duration = Duration::from_secs(2);

/// A built solution, with all that running it takes.
pub(crate) struct Runner<'a> {
    supply: &'a CaseSupply<'a>,
    submission: &'a Submission,
    solution: Arc<Solution>,
    comparison: Comparison,
    authority: Authority,
    with_checks: Option<Helper>,
    /// Where failing outputs are kept.
    outputs: PathBuf,
}

impl<'a> Runner<'a> {
    /// Builds the solution and the checker, and does the work `beside` them, all at once.
    /// A solution that does not compile is the inner error.
    pub fn start(
        supply: &'a CaseSupply<'a>,
        submission: &'a Submission,
        beside: impl FnOnce() -> Result<()> + Send,
    ) -> Result<Result<Self, Built>> {
        let plan = supply.plan;
        plan.env.cache_store().end_head_starts();
        plan.notes.iter().for_each(|note| supply.note(note));
        let (comparison, beside, built) = thread::scope(|scope| {
            let (comparison, beside) = (scope.spawn(|| comparison(supply)), scope.spawn(beside));
            let built = submission.build();
            let no_panic = "a build does not panic";
            (comparison.join().expect(no_panic), beside.join().expect(no_panic), built)
        });
        // A fault in the problem's own programs is reported before one in the solution.
        let (comparison, authority) = comparison?;
        let solution = match beside.and(built)? {
            Built::Ready(solution) => solution,
            rejected => return Ok(Err(rejected)),
        };
        solution.notes.iter().for_each(|note| supply.note(note));
        let outputs = plan.cached("outputs").join(submission.slot());
        let is_unchecked_rust = solution.program.is_rust() && solution.profile == Profile::Judge;
        let with_checks = (is_unchecked_rust && !plan.can_answer())
            .then(|| programs::with_checks(plan, &solution));
        Ok(Ok(Self { supply, submission, solution, comparison, authority, with_checks, outputs }))
    }

    pub fn referee(&self) -> Referee<'_> {
        let Self { supply, comparison, authority, outputs, .. } = self;
        let (solution, oracle) = (&self.solution.program, &supply.oracle);
        let limits = supply.plan.limits_for(solution);
        let with_checks = self.with_checks.as_ref();
        Referee { solution, limits, comparison, authority, oracle, with_checks, outputs }
    }

    fn referee_of<'b>(&'b self, case: Option<&'b Case>) -> Referee<'b> {
        match case.and_then(|case| case.comparison.as_ref()) {
            Some(comparison) => {
                Referee { comparison, authority: &Authority::Final, ..self.referee() }
            }
            None => self.referee(),
        }
    }

    pub fn judge(&self, judging: &Judging, last_failure: Option<&str>) -> Result<Outcome> {
        let judged = self.run_batches(judging, last_failure)?;
        let (mut judged, excused): (Vec<Judged>, Vec<Judged>) =
            judged.into_iter().partition(|it| it.excuse.is_none());
        if !judged.iter().any(has_failed) {
            let found = judged.iter().filter(|it| it.case.origin == Origin::Found);
            found.for_each(|it| Found::forget(&it.case));
        }
        let (basis, cases) = (Basis::of(&judged), Vec::from_iter(judged.iter().map(|it| &it.case)));
        let bounds = self.supply.validator().map(|it| it.bounds(&cases)).transpose()?;
        let failure = judged.iter_mut().find(|it| has_failed(it)).filter(|_| judging.diagnose);
        let shrunk_from = failure.and_then(|failure| self.shrink(failure));

        let mut outcome = self.conclude(judged, basis, judging.diagnose);
        let warning = |it: &Judged| Some(caveats::excused(it.case.name().to_owned(), it.excuse?));
        outcome.caveats.extend(excused.first().and_then(warning));
        Ok(Outcome { bounds: bounds.unwrap_or_default(), shrunk_from, ..outcome })
    }

    fn run_batches(&self, judging: &Judging, last_failure: Option<&str>) -> Result<Vec<Judged>> {
        let mut judged = Vec::new();
        thread::scope(|scope| {
            for batch in self.batches(judging, last_failure) {
                if let (Batch::Hunt(_), Some(with_checks)) = (batch, &self.with_checks) {
                    scope.spawn(|| with_checks.program().is_ok());
                }
                self.run_batch(batch, judging, &mut judged)?;
                if judged.iter().any(has_failed) {
                    return Ok(());
                }
            }
            self.find_wrap(&mut judged)
        })?;
        Ok(judged)
    }

    /// Runs the made cases that passed unchecked once more, with overflow checks and on all cores.
    fn find_wrap(&self, judged: &mut [Judged]) -> Result<()> {
        let referee = self.referee();
        let wraps = |at: usize| {
            (judged[at].excuse.is_none() && referee.wraps(&judged[at].case)).then_some(at)
        };
        if let Some((_, at)) = parallel::first(judged.len(), cores().get(), wraps) {
            let Judged { case, result, .. } = judged[at].clone();
            let label = Label::Named(case.name().into());
            judged[at] = referee.review(case, result, &label)?;
        }
        Ok(())
    }

    fn batches<'b>(
        &'b self,
        judging: &'b Judging,
        last_failure: Option<&'b str>,
    ) -> Vec<Batch<'b>> {
        let last_failure = last_failure.filter(|_| judging.order == Order::LastFailureFirst);
        // A score takes every fixture, whatever fails.
        let graded = self.supply.plan.grading.iter().map(|_| Batch::Fixtures);
        let first = graded.chain(last_failure.map(Batch::LastFailure));
        match &judging.cases {
            Selection::Named(name) => vec![Batch::Named(name)],
            Selection::Generated => self.supply.chosen().into_iter().map(Batch::Fixed).collect(),
            Selection::Fixtures => first.chain([Batch::Fixtures]).collect(),
            Selection::All => (first.chain([Batch::Found(self.submission), Batch::Fixtures]))
                .chain(self.supply.later_batches())
                .collect(),
        }
    }

    /// Adds the cases of `batch` that have not been `judged` yet.
    fn run_batch(
        &self,
        batch: Batch<'_>,
        judging: &Judging,
        judged: &mut Vec<Judged>,
    ) -> Result<()> {
        if judging.cases == Selection::All && matches!(batch, Batch::Fixed(_) | Batch::Hunt(_)) {
            self.supply.build_programs()?;
        }
        let earlier = Vec::from_iter(judged.iter().map(|it| &it.case));
        let done: HashSet<&str> = earlier.iter().map(|case| case.name()).collect();
        let mut cases = self.supply.cases(batch, &earlier)?;
        cases.retain(|case| !done.contains(case.name()));
        let takes_all = judging.order == Order::Natural || self.supply.plan.grading.is_some();
        let goes_on = takes_all && matches!(batch, Batch::Fixtures);
        // Such small cases are not run for their times, so they may share the processor.
        let (jobs, mut allowance) = match batch {
            Batch::Hunt(_) => (cores(), HUNTING),
            _ => (judging.jobs, Duration::MAX),
        };

        (self.supply.observer)(Event::Starting(&cases));
        let referee = self.referee();
        while !cases.is_empty()
            && !allowance.is_zero()
            && (goes_on || !judged.iter().any(has_failed))
        {
            // Each further time-out that cannot count would take as long, and prove as little.
            if judged.iter().any(|it| it.excuse.is_some_and(|it| it.verdict() == Verdict::Tle)) {
                cases.retain(|case| referee.excuse(case, Verdict::Tle).is_none());
            }
            let new = self.run(&cases, goes_on, jobs.get(), &mut allowance)?;
            cases.drain(..new.len());
            judged.extend(new);
        }
        Ok(())
    }

    /// Judges up to the first case that needs a review. That may build and run other programs, so
    /// no case runs meanwhile. It also stops when the solution has used up its `allowance` of CPU time.
    fn run(
        &self,
        cases: &[Case],
        goes_on: bool,
        jobs: usize,
        allowance: &mut Duration,
    ) -> Result<Vec<Judged>> {
        // A case with a comparison of its own needs its own referee, so it is run alone.
        let mut alike = cases.chunk_by(|a, b| a.comparison.is_none() && b.comparison.is_none());
        let cases = alike.next().unwrap_or_default();
        // Overflow is looked for at the end, in `find_wrap`, which can use all cores.
        let referee = Referee { with_checks: None, ..self.referee_of(cases.first()) };
        let mut next = cases.iter();
        let show = |case: &Case, result: &CaseResult| {
            let result = self.solution.relocated(result);
            (self.supply.observer)(Event::Judged(case, &result, referee.limits));
        };
        let files = Vec::from_iter(cases.iter().map(|case| case.files.clone()));
        let results = referee.judge().cases(referee.solution, &files, jobs, |result| {
            let case = next.next().filter(|case| referee.is_final(case, result));
            *allowance = allowance.saturating_sub(result.cpu);
            match case.inspect(|case| show(case, result)) {
                _ if allowance.is_zero() => ControlFlow::Break(()),
                Some(_) if goes_on || result.verdict == Verdict::Ac => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        })?;
        let review = |(case, result): (&Case, CaseResult)| {
            let was_shown = referee.is_final(case, &result);
            let reviewed =
                referee.review(case.clone(), result, &Label::Named(case.name().into()))?;
            if !was_shown && reviewed.excuse.is_none() {
                show(&reviewed.case, &reviewed.result);
            }
            Ok(reviewed)
        };
        cases.iter().zip(results).map(review).collect()
    }

    /// Shrinks a failure on an input that nobody chose, unless its size is what fails. Returns the
    /// size that it had.
    fn shrink(&self, failure: &mut Judged) -> Option<u64> {
        let Judged { case, result, .. } = &*failure;
        if case.standing == Standing::Firm || result.verdict.is_over_a_limit() {
            return None;
        }
        let (referee, sources) = (self.referee(), &self.supply.sources());
        let effort = Effort { runs: 0, searching: None, shrinking: SHRINKING };
        let progress = &|it: Progress| (self.supply.observer)(Event::Stress(it));
        let stress = Stress { referee, sources, seed: 0, effort, jobs: cores(), progress };
        let bytes = case.input_bytes();
        *failure = stress.smaller(failure).ok()??;
        Some(bytes)
    }

    pub fn conclude(&self, judged: Vec<Judged>, basis: Basis, diagnose: bool) -> Outcome {
        let Self { submission, solution, .. } = self;
        let CaseSupply { plan, observer, .. } = *self.supply;
        let subject = Subject { submission, solution, observer };
        let failed = judged.iter().find(|it| has_failed(it)).map(|it| &it.case);
        let diagnosis = diagnose.then(|| subject.diagnose(self.referee_of(failed), &judged));
        let relocated = |it: Judged| Judged { result: solution.relocated(&it.result), ..it };
        let judged = Vec::from_iter(judged.into_iter().map(relocated));
        let results = || Vec::from_iter(judged.iter().map(|it| it.result.clone()));
        let outcome = Outcome {
            diagnosis: diagnosis.unwrap_or_default(),
            basis,

            grades: plan.grading.as_ref().and_then(|grading| grading.grade(&results())),
            judged,
            ..Outcome::unjudged(Built::Ready(Arc::clone(solution)))
        };
        Outcome { caveats: caveats::of(&outcome, submission, self.referee()), ..outcome }
    }
}

fn has_failed(judged: &Judged) -> bool {
    judged.result.verdict != Verdict::Ac
}

fn comparison(supply: &CaseSupply<'_>) -> Result<(Comparison, Authority)> {
    let plan = supply.plan;
    let (built, archive) = (programs::comparison(plan), plan.archive.as_ref());
    // It may be the copy that `boj new` made.
    let checker = match plan.comparison.as_ref().map(|given| &given.value) {
        Ok(Comparison::Checker(path, Protocol::Archive)) => Some(path),
        _ => None,
    };
    Ok(match (built, checker) {
        (Ok(it), Some(checker)) => (it, Authority::ArchiveChecker(display_path(checker))),
        (Err(error), Some(_)) => {
            supply.note(&format!("{error:#}"));
            (Comparison::Tokens, Authority::BrokenChecker)
        }
        (Ok(it), None)
            if it.has_one_answer() && archive.is_some_and(|archive| archive.is_special_judge) =>
        {
            (it, Authority::NoChecker)
        }
        (built, None) => (built?, Authority::Final),
    })
}
