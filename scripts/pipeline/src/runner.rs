//! Runs a built solution on cases.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use anyhow::Result;
use boj_cases::{Authority, Basis, Case, Judged, Label, Referee};
use boj_files::display_path;
use boj_judge::{CaseResult, Comparison, Verdict};
use boj_workspace::Problem;

use crate::build::{Built, Solution};
use crate::diagnose::Subject;
use crate::event::Event;
use crate::judging::{Judging, Order, Selection};
use crate::outcome::Outcome;
use crate::programs;
use crate::submission::Submission;
use crate::supply::CaseSupply;
use crate::words::{Caveat, Remedy};

/// A built solution, with all that running it takes.
pub(crate) struct Runner<'a> {
    supply: &'a CaseSupply<'a>,
    submission: &'a Submission,
    solution: Arc<Solution>,
    comparison: Comparison,
    authority: Authority,
    /// Where failing outputs are kept.
    outputs: PathBuf,
}

/// Cases that are found or made only if all before them pass.
type Batch<'a> = (Order, Box<dyn FnOnce() -> Result<Vec<Case>> + 'a>);

impl<'a> Runner<'a> {
    /// Builds the solution and the checker, and does the work `beside` them, all at once.
    /// A solution that does not compile is the inner error.
    pub fn start(
        supply: &'a CaseSupply<'a>,
        submission: &'a Submission,
        beside: impl FnOnce() -> Result<()> + Send,
    ) -> Result<Result<Self, Built>> {
        let CaseSupply { env, plan, .. } = *supply;
        plan.notes.iter().for_each(|note| supply.note(note));
        let (comparison, beside, built) = thread::scope(|scope| {
            let (comparison, beside) = (scope.spawn(|| comparison(supply)), scope.spawn(beside));
            let built = submission.build(env, plan);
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
        let outputs = env.cache_for("outputs", plan.subject()).join(submission.slot(env, plan));
        Ok(Ok(Self { supply, submission, solution, comparison, authority, outputs }))
    }

    pub fn referee(&self) -> Referee<'_> {
        let Self { supply, comparison, authority, outputs, .. } = self;
        let (solution, oracle) = (&self.solution.program, &supply.oracle);
        let limits = supply.plan.limits_for(solution);
        Referee { solution, limits, comparison, authority, oracle, outputs }
    }

    pub fn cases(&self, judging: &Judging, last_failure: Option<&str>) -> Result<Vec<Judged>> {
        let mut judged: Vec<Judged> = Vec::new();
        let mut judge = |cases: Vec<Case>, order: Order| -> Result<bool> {
            let done: HashSet<&str> = judged.iter().map(|it| it.case.name()).collect();
            let new = Vec::from_iter(cases.into_iter().filter(|it| !done.contains(it.name())));
            judged.extend(self.run(&new, order, judging.jobs.get())?);
            Ok(judged.iter().all(|it| it.result.verdict == Verdict::Ac))
        };
        for (order, cases) in self.batches(judging, last_failure) {
            if !judge(cases()?, order)? {
                break;
            }
        }
        Ok(judged)
    }

    fn batches<'b>(
        &'b self,
        judging: &'b Judging,
        last_failure: Option<&'b str>,
    ) -> Vec<Batch<'b>> {
        let (supply, order) = (self.supply, judging.order);
        let mut batches: Vec<Batch<'b>> = Vec::new();
        if let Selection::Named(name) = &judging.cases {
            return vec![(order, Box::new(|| Ok(vec![supply.named(name)?])))];
        }
        // A score takes every fixture, whatever fails.
        if supply.plan.grading.is_some() && judging.cases != Selection::Generated {
            batches.push((Order::Natural, Box::new(|| supply.fixtures())));
        }
        if let Some(name) = last_failure.filter(|_| order == Order::LastFailureFirst) {
            // The case may have been deleted since it failed.
            batches.push((order, Box::new(|| Ok(Vec::from_iter(supply.named(name))))));
        }
        if judging.cases != Selection::Generated {
            batches.push((order, Box::new(|| supply.fixtures())));
        }
        let sources = if judging.cases == Selection::Fixtures { vec![] } else { supply.sources() };
        for &source in &sources {
            batches.push((Order::UntilFailure, Box::new(|| source.stored())));
        }
        for &source in &sources {
            batches.push((Order::UntilFailure, Box::new(|| supply.fixed(source))));
        }
        batches
    }

    fn run(&self, cases: &[Case], order: Order, jobs: usize) -> Result<Vec<Judged>> {
        let (referee, observer) = (self.referee(), self.supply.observer);
        observer(Event::Starting(cases));
        let show = |case: &Case, result: &CaseResult| {
            observer(Event::Judged(case, &self.solution.relocated(result), referee.limits));
        };
        let files = Vec::from_iter(cases.iter().map(|case| case.files.clone()));
        let ends = |result: &CaseResult| order != Order::Natural && result.verdict != Verdict::Ac;
        let mut judged: Vec<Judged> = Vec::new();
        while judged.len() < cases.len() && !judged.last().is_some_and(|it| ends(&it.result)) {
            let (start, mut at) = (judged.len(), judged.len());
            // A review may build and run other programs, so no case runs meanwhile.
            let results =
                referee.judge().cases(referee.solution, &files[start..], jobs, |result| {
                    let case = &cases[at];
                    at += 1;
                    if !referee.is_final(case, result) {
                        return ControlFlow::Break(());
                    }
                    show(case, result);
                    if ends(result) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                })?;
            for (case, result) in cases[start..].iter().zip(results) {
                let was_shown = referee.is_final(case, &result);
                let label = Label::Named(case.name().to_owned());
                let reviewed = referee.review(case.clone(), result, &label)?;
                if !was_shown {
                    show(&reviewed.case, &reviewed.result);
                }
                judged.push(reviewed);
            }
        }
        Ok(judged)
    }

    pub fn conclude(&self, judged: Vec<Judged>, basis: Basis, diagnose: bool) -> Outcome {
        let Self { submission, solution, .. } = self;
        let CaseSupply { env, plan, observer, .. } = *self.supply;
        let subject = Subject { env, plan, submission, solution, observer };
        let diagnosis = diagnose.then(|| subject.diagnose(self.referee(), &judged));
        let relocated = |it: Judged| Judged { result: solution.relocated(&it.result), ..it };
        let judged = Vec::from_iter(judged.into_iter().map(relocated));
        let results = || Vec::from_iter(judged.iter().map(|it| it.result.clone()));
        Outcome {
            built: Built::Ready(Arc::clone(solution)),
            diagnosis: diagnosis.unwrap_or_default(),
            basis,
            caveats: Vec::from_iter((basis.checked() == 0).then(|| self.why_unchecked())),
            grades: plan.grading.as_ref().and_then(|grading| grading.grade(&results())),
            judged,
        }
    }

    fn why_unchecked(&self) -> Caveat {
        let plan = self.supply.plan;
        let in_folder = |it: &Problem| Remedy::InFolder(it.id.clone(), it.judge_folder().0);
        let remedy = plan.problem.as_ref().map_or(Remedy::Elsewhere, in_folder);
        match self.authority {
            _ if !plan.has_reference() => Caveat::NoReference(remedy),
            Authority::Final => Caveat::NoSoundAnswer(remedy),
            _ => Caveat::NoWorkingChecker,
        }
    }
}

fn comparison(supply: &CaseSupply<'_>) -> Result<(Comparison, Authority)> {
    let CaseSupply { env, plan, .. } = *supply;
    let (built, archive) = (programs::comparison(env, plan), plan.archive.as_ref());
    let checker =
        archive.and_then(|it| it.checker.as_ref()).filter(|_| plan.has_archived_checker());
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
