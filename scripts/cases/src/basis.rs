//! What a verdict rests on.

use serde::Serialize;

use crate::case::{Group, Judged, Origin};

/// Of the cases that were run. Each is counted once.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Basis {
    pub samples: usize,
    /// The user's other fixtures, what their generator made, and what stress found.
    pub own: usize,
    pub archive: usize,
    pub package: usize,
    /// Made from the validator.
    pub limits: usize,
    /// These were run for time, memory and crashes alone.
    pub unchecked: usize,
    pub largest_input_bytes: u64,
}

impl Basis {
    pub fn of(judged: &[Judged]) -> Self {
        let mut basis = Self::default();
        for Judged { case, result, .. } in judged {
            let origin = if case.group == Group::Samples { Origin::Sample } else { case.origin };
            basis.count(result.checked.then_some(origin), case.input_bytes());
        }
        basis
    }

    /// `checked` is the origin of a case whose output was judged.
    pub fn count(&mut self, checked: Option<Origin>, input_bytes: u64) {
        match checked {
            None => self.unchecked += 1,
            Some(Origin::Sample) => self.samples += 1,
            Some(Origin::Own | Origin::Generated | Origin::Found) => self.own += 1,
            Some(Origin::Archive) => self.archive += 1,
            Some(Origin::Package) => self.package += 1,
            Some(Origin::Limits) => self.limits += 1,
        }
        self.largest_input_bytes = self.largest_input_bytes.max(input_bytes);
    }

    pub fn checked(&self) -> usize {
        self.samples + self.own + self.archive + self.package + self.limits
    }
}
