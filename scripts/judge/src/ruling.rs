//! A verdict with its reason.

use crate::difference::Difference;
use crate::verdict::Verdict;
use crate::words::{Reason, Remark};

#[derive(Debug)]
pub(crate) struct Ruling {
    pub verdict: Verdict,
    pub score: Option<f64>,
    pub reason: Reason,
    pub remark: Option<Remark>,
    pub difference: Option<Difference>,
}

impl Ruling {
    pub fn new(verdict: Verdict, reason: Reason) -> Self {
        Self { verdict, score: None, reason, remark: None, difference: None }
    }

    pub fn accepted() -> Self {
        Self::new(Verdict::Ac, Reason::None)
    }

    /// Whether the checker or interactor found nothing wrong, whatever score it gave.
    pub fn is_valid(&self) -> bool {
        matches!(self.verdict, Verdict::Ac | Verdict::Pc)
    }

    pub fn message(&self) -> String {
        self.reason.to_string() + &self.remark.as_ref().map(Remark::to_string).unwrap_or_default()
    }
}
