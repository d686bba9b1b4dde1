//! Looks for what explains a failure: a panic with checks on, a profile, warnings, common mistakes.
//! All of it is advice, so a step that goes wrong gives nothing and changes no verdict.

mod code;
mod hint;
mod likeness;
mod panic;
mod recursion;
mod warnings;
mod writes;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use boj_bundle::Pruning;
use boj_cases::{Judged, Referee};
use boj_files::write_atomic;
use boj_judge::{Case, CaseResult, Comparison, Input, Judge, Limits, Profile, Verdict};
use boj_workspace::ProblemId;

pub(crate) use self::code::exit_before_flush;
pub use self::code::{Place, first_write_to_stderr};
pub use self::hint::Hint;
use crate::build::Solution;
use crate::event::{Event, Observer};
use crate::profiler::Profiled;
use crate::submission::Submission;
use crate::words::Panic;

/// Checks slow a program down, and the second run is there to reach the panic.
const CHECKED_TIME_FACTOR: u32 = 3;

#[derive(Debug, Default)]
pub struct Diagnosis {
    /// Where in the user's code the case goes wrong, if a panic tells.
    pub panic: Option<Panic>,
    /// Of a case that broke the limit which this verdict names.
    pub profile: Option<(Verdict, Profiled)>,
    pub hints: Vec<Hint>,
    /// The problem whose settings a hint would change. Without one, flags do the same.
    pub problem: Option<ProblemId>,
    /// Each of rustc's warnings about the user's own files, as rustc words it.
    pub warnings: Vec<String>,
    /// Holds the case's stderr, or 2 MB of each end of a longer one.
    pub stderr_file: Option<PathBuf>,
}

fn hints(
    solution: &Solution,
    comparison: &Comparison,
    case: &Case,
    failure: &CaseResult,
) -> Vec<Hint> {
    let (Verdict::Wa | Verdict::Pe, Some(output)) = (failure.verdict, &failure.output) else {
        return Vec::new();
    };
    let is_shuffled =
        |_: &Place| case.expected.as_ref().is_some_and(|it| likeness::is_shuffled(it, output));
    if let Some(place) = code::print_beside_buffer(solution).filter(is_shuffled) {
        return vec![Hint::PrintOvertakes(place)];
    }
    let is_cut = likeness::is_cut_short(comparison, failure, output);
    let lost = is_cut.then(|| exit_before_flush(solution)).flatten().map(Hint::ExitBeforeFlush);
    let expected = case.expected.as_ref().filter(|_| failure.verdict == Verdict::Wa);
    let near = expected.and_then(|it| likeness::near_miss(comparison, it, output));
    lost.into_iter().chain(near).collect()
}

fn longest_stderr(result: &CaseResult) -> &str {
    result.long_stderr.as_deref().unwrap_or(&result.stderr)
}

fn keep_stderr(solution: &Solution, failure: &CaseResult, outputs: &Path) -> Option<PathBuf> {
    let text = Some(longest_stderr(failure)).filter(|text| !text.is_empty())?;
    let path = outputs.join("stderr.txt");
    write_atomic(&path, solution.relocate(text)).ok().map(|()| path)
}

/// Runs the build with checks on the input that failed, and gives its stderr.
pub(crate) type SecondRun<'a> = &'a dyn Fn(&Solution, Limits) -> Option<String>;

/// A solution that has failed.
pub(crate) struct Subject<'a> {
    pub submission: &'a Submission,
    pub solution: &'a Solution,
    pub observer: Observer<'a>,
}

impl Subject<'_> {
    /// Explains the first failure, if there is one.
    pub fn diagnose(&self, referee: Referee<'_>, judged: &[Judged]) -> Diagnosis {
        // A dialogue has to be flushed line by line.
        let writes = writes::unbuffered(judged).filter(|_| !referee.comparison.is_interactive());
        let failure = judged.iter().find(|it| it.result.verdict != Verdict::Ac);
        let passed = judged.iter().find(|it| it.result.verdict == Verdict::Ac && it.result.checked);
        let mut diagnosis = failure.map(|it| self.failed(referee, it, passed)).unwrap_or_default();
        diagnosis.hints.extend(writes);
        diagnosis
    }

    /// `passed` is a case that the solution got right.
    fn failed(&self, referee: Referee<'_>, failure: &Judged, passed: Option<&Judged>) -> Diagnosis {
        let Self { submission, solution, .. } = *self;
        let Judged { case, result, .. } = failure;
        let Referee { comparison, outputs, .. } = referee;
        let stderr_file = keep_stderr(solution, result, outputs);
        if result.verdict == Verdict::Je {
            return Diagnosis { stderr_file, ..Diagnosis::default() };
        }
        let second_run = |checked: &Solution, limits: Limits| {
            let judge = Judge::new(limits, comparison.clone(), outputs.join("checked"));
            let rerun = |case: &Case| judge.case(&checked.program, case).ok();
            let again = rerun(&case.files)?;
            let is_harmless = result.verdict == Verdict::Wa
                && (panic::comes_after(&again, result)
                    || passed
                        .and_then(|it| rerun(&it.case.files))
                        .is_some_and(|it| panic::is_alike(&it, &again)));
            (!is_harmless).then(|| longest_stderr(&again).to_owned())
        };
        let mut hints = hints(solution, comparison, &case.files, result);
        // A wrong answer may come from an overflow that `-O` lets pass, unless it has another cause.
        let is_explained = hints.iter().any(|hint| *hint != Hint::Reordered);
        let may_panic = match result.verdict {
            Verdict::Wa => solution.profile == Profile::Judge && !is_explained,
            Verdict::Re => panic::lies_outside_solution(solution, longest_stderr(result)),
            _ => false,
        };
        let is_slow = result.verdict == Verdict::Tle && !comparison.is_interactive();
        if is_slow && recursion::has_recursion(solution) {
            hints.push(Hint::SlowRecursion(recursion::arguments(submission, case)));
        }
        let is_large = result.verdict == Verdict::Mle && !comparison.is_interactive();
        let profile = (is_slow || is_large).then(|| self.profile(&case.files)).flatten();
        let profile = profile.map(|profiled: Profiled| (result.verdict, profiled));
        let problem = submission.plan.problem.as_ref().map(|problem| problem.id.clone());
        let examined = self.examine(may_panic.then_some(&second_run));
        Diagnosis { profile, hints, problem, stderr_file, ..examined }
    }

    fn profile(&self, case: &Case) -> Option<Profiled> {
        let Self { submission, solution, observer } = *self;
        solution.program.is_rust().then(|| observer(Event::Profiling))?;
        let (time, input) =
            (submission.plan.limits_for(&solution.program).time, Input::File(&case.input));
        Profiled::within(time, submission, solution, input).ok()
    }

    /// One more build serves both the warnings and the second run, and often none is needed.
    pub fn examine(&self, second_run: Option<SecondRun<'_>>) -> Diagnosis {
        let Self { submission, solution, .. } = *self;
        if !solution.program.is_rust() {
            return Diagnosis::default();
        }
        let checked = (second_run.is_some() || self.hides_warnings()).then(|| {
            (self.observer)(Event::Diagnosing);
            self.build_with_checks()
        });
        let checked = checked.flatten();
        let limits = submission.plan.limits_for(&solution.program);
        let limits = Limits { time: limits.time * CHECKED_TIME_FACTOR, ..limits };
        let panic = (checked.as_deref().zip(second_run))
            .and_then(|(checked, run)| Panic::read(checked, &run(checked, limits)?));
        let warnings = warnings::of_own_code(checked.as_deref().unwrap_or(solution));
        Diagnosis { panic, warnings, ..Diagnosis::default() }
    }

    /// As after a run that ended with `stderr`.
    pub fn examine_crash(&self, stderr: &str, second_run: SecondRun<'_>) -> Diagnosis {
        self.examine(panic::lies_outside_solution(self.solution, stderr).then_some(second_run))
    }

    fn hides_warnings(&self) -> bool {
        let Some(submitted) = &self.solution.bundle else { return false };
        let whole =
            self.submission.unabridged().and_then(|program| program.bundle(Pruning::Foreign));
        matches!(whole, Ok(Ok(whole)) if whole.text != submitted.text)
    }

    fn build_with_checks(&self) -> Option<Arc<Solution>> {
        let Self { submission, solution, .. } = *self;
        let whole = solution.bundle.as_ref().and_then(|_| {
            let whole = submission.unabridged().ok()?;
            whole.build_pruned(Profile::Debug, Pruning::Foreign).ok()?.ready()
        });
        // A part of a library that the solution does not use need not compile.
        whole.or_else(|| solution.with_checks(&submission.plan.env))
    }
}
