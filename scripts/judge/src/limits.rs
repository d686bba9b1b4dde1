//! A problem's limits, and the caps that enforce them.

use std::time::Duration;

use crate::sys::Caps;

pub(crate) const MB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time, threads and children included.
    pub time: Duration,
    /// Peak resident size.
    pub memory_mb: u64,
    /// `None` lets the stack grow to the memory limit.
    pub stack_mb: Option<u64>,
}

/// The further limits that a package may set. The judge has a rule of its own for each `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Allowances {
    /// What a solution may print on one case.
    pub output_bytes: Option<u64>,
    /// The CPU time of a checker or an interactor on one case.
    pub checker_time: Option<Duration>,
    pub checker_memory_mb: Option<u64>,
}

impl Limits {
    /// A stack is reserved whole for every thread, and systems refuse absurd reservations.
    const LARGEST_STACK_MB: u64 = 2048;

    pub(crate) fn stack_bytes(self) -> u64 {
        self.stack_mb.unwrap_or(self.memory_mb).clamp(1, Self::LARGEST_STACK_MB) * MB
    }

    pub(crate) fn caps(self, output_bytes: u64) -> Caps {
        Caps {
            cpu: self.time,
            idle: self.time.saturating_mul(2).saturating_add(Duration::from_secs(1)),
            memory_kb: self.memory_mb.saturating_mul(1024),
            output_bytes,
        }
    }
}
