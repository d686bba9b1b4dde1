//! The cases that a person saved: a problem's fixtures, a folder of cases, or a package's data.

use anyhow::Result;
use boj_judge::{Answers, Cases, Check};

use crate::case::{Case, Group, Origin, Trust};
use crate::source::Source;

pub struct Fixtures<'a> {
    pub cases: &'a Cases,
    pub answers: Answers,
    /// `Own` or `Package`.
    pub origin: Origin,
}

impl Fixtures<'_> {
    /// Those that can be run, whatever state the others are in.
    pub fn found(&self) -> Vec<Case> {
        self.cases.found.iter().map(|files| self.case(files)).collect()
    }

    fn case(&self, files: &boj_judge::Case) -> Case {
        let trust = match (files.check, &files.expected) {
            (Check::Unchecked, _) => Trust::Nobody,
            (_, None) => Trust::Checker,
            (_, Some(_)) => Trust::Person,
        };
        let is_sample = self.origin == Origin::Own && Group::of(&files.name) == Group::Samples;
        Case::saved(files, if is_sample { Origin::Sample } else { self.origin }, trust)
    }
}

impl Source for Fixtures<'_> {
    fn origin(&self) -> Origin {
        self.origin
    }

    fn stored(&self) -> Result<Vec<Case>> {
        self.cases.whole(self.answers).map(|_| self.found())
    }
}
