//! What comes of judging. Every command shows this one type.

use std::time::Duration;

use boj_cases::grading::Grades;
use boj_cases::{Basis, Judged};
use boj_draw::Bound;
use boj_judge::{CaseResult, Verdict};
use boj_workspace::Points;

use crate::build::{Built, Solution};
use crate::diagnose::Diagnosis;
use crate::words::Caveat;

pub struct Outcome {
    pub built: Built,
    /// The cases in the order in which they ran, or the one that stress found.
    pub judged: Vec<Judged>,
    /// What else may explain the first failure.
    pub diagnosis: Diagnosis,
    pub basis: Basis,
    /// The sizes that the validator names, if it was needed.
    pub bounds: Vec<Bound>,
    /// The size of the failing input before it was shrunk.
    pub shrunk_from: Option<u64>,
    /// Where cases make groups, once all of those are judged.
    pub grades: Option<Grades>,
    /// What the verdict does not show.
    pub caveats: Vec<Caveat>,
}

impl Outcome {
    pub(crate) fn unjudged(built: Built) -> Self {
        let (judged, diagnosis, basis, bounds, caveats) = Default::default();
        Self { built, judged, diagnosis, basis, bounds, shrunk_from: None, grades: None, caveats }
    }

    pub fn solution(&self) -> Option<&Solution> {
        if let Built::Ready(solution) = &self.built { Some(solution) } else { None }
    }

    pub fn compile_errors(&self) -> Option<&str> {
        if let Built::Rejected(errors) = &self.built { Some(errors) } else { None }
    }

    pub fn results(&self) -> impl Iterator<Item = &CaseResult> {
        self.judged.iter().map(|judged| &judged.result)
    }

    pub fn failure(&self) -> Option<&Judged> {
        self.judged.iter().find(|judged| judged.result.verdict != Verdict::Ac)
    }

    /// Why the first failing case failed, with the hint if there is one.
    pub fn failure_message(&self) -> Option<String> {
        let hint =
            self.diagnosis.panic.as_ref().map(|panic| format!("; {panic}")).unwrap_or_default();
        Some(self.failure()?.result.message.clone() + &hint)
    }

    pub fn verdict(&self) -> Verdict {
        let judged = self.failure().map_or(Verdict::Ac, |failure| failure.result.verdict);
        match self.grades.as_ref().map_or(judged, |grades| grades.whole.verdict) {
            _ if self.solution().is_none() => Verdict::Ce,
            Verdict::Ac if self.basis.checked() == 0 => Verdict::Nv,
            verdict => verdict,
        }
    }

    /// Whether it has the partial score with which the solution counts as finished.
    pub fn reaches(&self, intended: Option<Points>) -> bool {
        self.grades.as_ref().zip(intended).is_some_and(|(grades, intended)| grades.reach(intended))
    }

    pub fn slowest(&self) -> Option<Duration> {
        self.results().map(|result| result.cpu).max()
    }

    pub fn peak_memory_kb(&self) -> Option<u64> {
        self.results().map(|result| result.memory_kb).max()
    }
}
