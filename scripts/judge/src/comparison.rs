//! The ways to decide whether an output is right.

use crate::{Answers, Program, Protocol};

#[derive(Clone, Debug)]
pub enum Comparison {
    /// Whitespace at the end, and one space at a line's end, are ignored. Other spacing is `PE`.
    Boj,
    /// Any spacing passes.
    Tokens,
    /// Any spacing passes, and a number may be off by this much, absolutely or relatively.
    Tolerance(f64),
    Checker(Program, Protocol),
    Interactor(Program, Protocol),
    /// Once the interactor accepts, the checker judges the file that the interactor wrote.
    InteractorAndChecker {
        interactor: Program,
        checker: Program,
        protocol: Protocol,
    },
}

impl Comparison {
    /// Whether a case needs an expected file.
    pub fn answers(&self) -> Answers {
        match self {
            Self::Boj | Self::Tokens | Self::Tolerance(_) => Answers::Required,
            _ => Answers::Optional,
        }
    }

    pub(crate) fn is_interactive(&self) -> bool {
        matches!(self, Self::Interactor(..) | Self::InteractorAndChecker { .. })
    }
}
