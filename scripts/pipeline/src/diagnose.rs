//! Finds the line of the user's Rust behind a failure, by running the case again with checks on.

use std::fmt;
use std::path::Path;

use boj_files::{display_path, printable};
use boj_judge::{Case, CaseResult, Judge, Limits, Profile, Source, Verdict};

use crate::relocate::{BUNDLE_NAME, leading_number};
use crate::{Built, Event, Exam, Solution};

/// Checks slow a program down, and the second run is there to reach the panic.
const EXTRA_TIME_FACTOR: u32 = 3;

#[derive(Debug)]
pub struct Panic {
    /// `path:line` in the user's own file.
    pub place: String,
    pub message: String,
}

impl fmt::Display for Panic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "with checks on, it panics at {}: {}", self.place, self.message)
    }
}

impl Exam<'_> {
    /// A wrong answer may come from an overflow that `-O` lets pass, and a panic inside a library
    /// does not name its caller. This is a hint: if anything goes wrong, there is none.
    pub(crate) fn diagnose(
        &self,
        solution: &Solution,
        case: &Case,
        result: &CaseResult,
        notify: &(dyn Fn(Event<'_>) + Sync),
    ) -> Option<Panic> {
        let worth_it = match result.verdict {
            Verdict::Wa => solution.profile == Profile::Judge,
            Verdict::Re => panic_report(&result.stderr)
                .and_then(|report| report.lines().next())
                .is_some_and(|headline| self.own_place(solution, headline).is_none()),
            _ => false,
        };
        if !worth_it || !solution.program.is_rust() {
            return None;
        }
        notify(Event::Diagnosing);
        let built = self.workbench.build(solution.source.clone(), None, Profile::Debug).ok()?;
        let Built::Ready(checked) = built else { return None };
        let limits = self.limits(&solution.program);
        let limits = Limits { time: limits.time * EXTRA_TIME_FACTOR, ..limits };
        let judge = Judge::new(limits, self.comparison.clone(), self.outputs().join("checked"));
        let stderr = judge.case(&checked.program, case).ok()?.stderr;
        let report = panic_report(&stderr)?;
        let message = printable(report.lines().nth(1).unwrap_or_default());
        let anywhere = || Some(solution.relocate(report.split_once(":\n")?.0));
        let own = report.lines().find_map(|line| self.own_place(solution, line));
        Some(Panic { place: own.or_else(anywhere)?, message })
    }

    /// The place that a line of a panic or a backtrace names, if it is in the user's solution.
    fn own_place(&self, solution: &Solution, line: &str) -> Option<String> {
        let line_in = |file: &str| Some(leading_number(line.split_once(&format!("{file}:"))?.1)?.0);
        let (path, number): (&Path, usize) = match &solution.source {
            Source::File(path) if !line.contains("/rustc/") => {
                (path, line_in(path.file_name()?.to_str()?)?)
            }
            _ => {
                let origin = solution.bundle.as_ref()?.origin(line_in(BUNDLE_NAME)?)?;
                origin.0.starts_with(&self.problem?.folder).then_some(origin)?
            }
        };
        Some(format!("{}:{number}", display_path(path)))
    }
}

/// From the place of the first panic on: its message, then any backtrace.
fn panic_report(stderr: &str) -> Option<&str> {
    Some(stderr.split_once(" panicked at ")?.1)
}
