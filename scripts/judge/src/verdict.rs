//! The verdicts, and a case's result.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Error, anyhow};
use serde::{Deserialize, Serialize};

use crate::Difference;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    /// Accepted.
    Ac,
    /// Wrong answer.
    Wa,
    /// Presentation error: the right tokens with other spacing.
    Pe,
    /// Time limit exceeded.
    Tle,
    /// Memory limit exceeded.
    Mle,
    /// Output limit exceeded.
    Ole,
    /// Runtime error.
    Re,
    /// Compile error.
    Ce,
    /// Judge error: a fault of the checker or interactor.
    Je,
}

impl Verdict {
    const ALL: [Self; 9] = [
        Self::Ac,
        Self::Wa,
        Self::Pe,
        Self::Tle,
        Self::Mle,
        Self::Ole,
        Self::Re,
        Self::Ce,
        Self::Je,
    ];

    fn code(self) -> &'static str {
        match self {
            Self::Ac => "AC",
            Self::Wa => "WA",
            Self::Pe => "PE",
            Self::Tle => "TLE",
            Self::Mle => "MLE",
            Self::Ole => "OLE",
            Self::Re => "RE",
            Self::Ce => "CE",
            Self::Je => "JE",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.code())
    }
}

impl FromStr for Verdict {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|verdict| verdict.code().eq_ignore_ascii_case(text)).ok_or_else(
            || {
                anyhow!(
                    "{text:?} is no verdict; use one of {}",
                    Self::ALL.map(Self::code).join(", ")
                )
            },
        )
    }
}

#[derive(Clone, Debug)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kb: u64,
    /// The reason, in one printable line.
    pub message: String,
    /// Its start and its end, not escaped.
    pub stderr: String,
    /// Kept for a failing case: the whole output, the start of an endless one, or the dialogue
    /// with an interactor.
    pub output: Option<PathBuf>,
    pub difference: Option<Difference>,
}

/// A verdict with its reason.
#[derive(Debug)]
pub(crate) struct Ruling {
    pub verdict: Verdict,
    pub message: String,
    pub difference: Option<Difference>,
}

impl Ruling {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), difference: None }
    }
}
