//! What comes of judging. Every command shows this one type.

use std::time::Duration;

use boj_cases::grading::Grades;
use boj_judge::{Case, CaseResult, Verdict};
use boj_stress::{Generated, Summary};

use crate::basis::Basis;
use crate::build::{Built, Solution};
use crate::diagnose::Diagnosis;

pub struct Outcome {
    pub built: Built,
    /// Of the cases that were judged, or of the one that stress found.
    pub results: Vec<CaseResult>,
    /// The case of [`Outcome::failure`].
    pub failed_case: Option<Case>,
    /// What else may explain that failure.
    pub diagnosis: Diagnosis,
    pub basis: Basis,
    /// Of a package, once all its cases are judged.
    pub grades: Option<Grades>,
    pub stress: Option<Summary>,
    /// Why a solution that was to be verified was only built.
    pub not_run: Option<&'static str>,
    /// Keeps the files of a failed case in the cache.
    pub(crate) _generated: Vec<Generated>,
}

impl Outcome {
    pub(crate) fn new(built: Built) -> Self {
        let (results, failed_case, diagnosis) = (Vec::new(), None, Diagnosis::default());
        Self {
            built,
            results,
            failed_case,
            diagnosis,
            stress: None,
            not_run: None,
            basis: Basis::default(),
            grades: None,
            _generated: Vec::new(),
        }
    }

    pub fn solution(&self) -> Option<&Solution> {
        if let Built::Ready(solution) = &self.built { Some(solution) } else { None }
    }

    pub fn compile_errors(&self) -> Option<&str> {
        if let Built::Rejected(errors) = &self.built { Some(errors) } else { None }
    }

    pub fn failure(&self) -> Option<&CaseResult> {
        self.results.iter().find(|result| result.verdict != Verdict::Ac)
    }

    /// Why the first failing case failed, with the hint if there is one.
    pub fn failure_message(&self) -> Option<String> {
        let hint =
            self.diagnosis.panic.as_ref().map(|panic| format!("; {panic}")).unwrap_or_default();
        Some(self.failure()?.message.clone() + &hint)
    }

    pub fn verdict(&self) -> Verdict {
        let judged = self.failure().map_or(Verdict::Ac, |failure| failure.verdict);
        let judged = self.grades.as_ref().map_or(judged, |grades| grades.whole.verdict);
        self.solution().map_or(Verdict::Ce, |_| judged)
    }

    pub fn slowest(&self) -> Option<Duration> {
        self.results.iter().map(|result| result.cpu).max()
    }
}
