//! The exit statuses that scripts rely on.

use std::process::ExitCode;

use boj_judge::Verdict;

/// Ordered so that the worst of several is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// The solution is at fault.
    Rejected = 1,
    /// The command could not do its job.
    Unable = 2,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Ac => Self::Done,
            Verdict::Je | Verdict::Nv => Self::Unable,
            _ => Self::Rejected,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}
