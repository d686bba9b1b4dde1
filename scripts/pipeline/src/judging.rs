//! Which cases a command wants judged, and how.

use std::num::NonZeroUsize;

#[derive(Clone, Debug)]
pub struct Judging {
    pub cases: Selection,
    pub order: Order,
    pub jobs: NonZeroUsize,
    /// Whether to look for the cause of a failure.
    pub diagnose: bool,
}

impl Judging {
    pub fn new(cases: Selection, order: Order) -> Self {
        Self { cases, order, jobs: NonZeroUsize::MIN, diagnose: true }
    }

    /// For the verdict alone.
    pub(crate) fn quick() -> Self {
        Self { diagnose: false, ..Self::new(Selection::All, Order::UntilFailure) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selection {
    All,
    Fixtures,
    Generated,
    Named(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Every fixture; if they pass, the other cases up to the first failure.
    Natural,
    UntilFailure,
    /// As `UntilFailure`, but the case that failed last time comes first.
    LastFailureFirst,
}
