//! Tells an instrumented copy when to stop and what to record. `common/session.rs` reads it.

use std::path::Path;
use std::time::Duration;

/// The environment variable through which a copy gets [`Bounds::request`].
pub const VARIABLE: &str = "BOJ_TRACE";

/// The stack that a copy may count on: its calls are larger than the plain ones.
pub const STACK_MB: u64 = 512;

/// The limits at which a copy stops itself.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// By the wall clock.
    pub time: Duration,
    /// Only a profiled copy watches this.
    pub memory_mb: u64,
    /// What the main thread has, and the others are to get.
    pub stack_mb: u64,
}

/// How much of the tree a traced copy is to keep. The counts are always exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep<'a> {
    /// The first few calls.
    Little,
    /// As much as a page can show.
    Tree,
    /// The same, with the arguments of these calls, which [`missed`](crate::Trace::missed) lists.
    Again(&'a [Focus]),
    /// Only one call's subtree. The run ends when that call returns.
    Within(Focus),
}

/// One call of one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Focus {
    pub(crate) search: usize,
    pub(crate) call: u64,
}

impl Bounds {
    /// The value for [`VARIABLE`], with which the copy writes to `report`.
    pub fn request(self, keep: Keep<'_>, report: &Path) -> String {
        let word = |Focus { search, call }: &Focus| format!("{search}:{call},");
        let keep = match keep {
            Keep::Little => "0 - -".to_owned(),
            Keep::Tree => "1 - -".to_owned(),
            Keep::Again(calls) => format!("1 - {}", calls.iter().map(word).collect::<String>()),
            Keep::Within(call) => format!("1 {} -", word(&call)),
        };
        let (memory, stack) = (self.memory_mb << 20, self.stack_mb << 20);
        format!("{} {memory} {stack} {keep} {}", self.time.as_millis(), report.display())
    }
}
