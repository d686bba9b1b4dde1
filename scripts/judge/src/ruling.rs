//! A verdict with its reason.

use std::path::Path;

use anyhow::Result;

use crate::compare::{Difference, LetterCase, Part, Rule, compare};
use crate::verdict::Verdict;
use crate::words::{Reason, Remark};

#[derive(Debug)]
pub(crate) struct Ruling {
    pub verdict: Verdict,
    pub score: Option<f64>,
    pub reason: Reason,
    pub remarks: Vec<Remark>,
    pub difference: Option<Difference>,
}

impl Ruling {
    pub fn new(verdict: Verdict, reason: Reason) -> Self {
        Self { verdict, score: None, reason, remarks: Vec::new(), difference: None }
    }

    pub fn accepted() -> Self {
        Self::new(Verdict::Ac, Reason::None)
    }

    pub fn by_comparing(
        expected: &Path,
        output: &Path,
        rule: Rule,
        letter_case: LetterCase,
    ) -> Result<Self> {
        let Some(found) = compare(expected, output, rule, letter_case)? else {
            return Ok(Self::accepted());
        };
        // Kattis has no presentation error.
        let is_presentation = found.part == Part::Spacing && !matches!(rule, Rule::Kattis(_));
        let verdict = if is_presentation { Verdict::Pe } else { Verdict::Wa };
        let (remarks, difference) = (Vec::from_iter(found.remark), Some(found.difference));
        Ok(Self { remarks, difference, ..Self::new(verdict, found.reason) })
    }

    /// Whether the checker or interactor found nothing wrong, whatever score it gave.
    pub fn is_valid(&self) -> bool {
        matches!(self.verdict, Verdict::Ac | Verdict::Pc)
    }

    pub fn message(&self) -> String {
        self.reason.to_string() + &String::from_iter(self.remarks.iter().map(Remark::to_string))
    }
}
