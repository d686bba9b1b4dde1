//! The verdicts, and a case's result.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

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
    /// Partially correct: the checker gave a partial score.
    Pc,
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
    /// Not verified: nothing failed, and no answer was checked. No single case gets it.
    Nv,
}

impl Verdict {
    /// Whether it came of comparing or checking an output, and not of the run itself.
    pub fn is_about_output(self) -> bool {
        matches!(self, Self::Wa | Self::Pe | Self::Je)
    }

    pub fn is_over_a_limit(self) -> bool {
        matches!(self, Self::Tle | Self::Mle | Self::Ole)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_uppercase())
    }
}

impl FromStr for Verdict {
    type Err = serde_json::Error;

    fn from_str(text: &str) -> serde_json::Result<Self> {
        serde_json::from_value(text.to_uppercase().into())
    }
}

#[derive(Clone, Debug)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    /// False if it ran within the limits and its answer is not known.
    pub checked: bool,
    /// What the checker or interactor gave, on its own scale.
    pub score: Option<f64>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kb: u64,
    /// How often it asked the system to write, to any stream. macOS does not tell.
    pub write_calls: Option<u64>,
    /// How much it wrote to stdout.
    pub output_bytes: u64,
    /// The reason, in one printable line.
    pub message: String,
    /// Its start and its end, not escaped.
    pub stderr: String,
    /// Far more of it, if `stderr` is not the whole and this is the first case that failed.
    pub long_stderr: Option<Arc<str>>,
    /// Kept for a failing case: the whole output, the start of an endless one, or the dialogue
    /// with an interactor.
    pub output: Option<PathBuf>,
    pub difference: Option<Difference>,
}
