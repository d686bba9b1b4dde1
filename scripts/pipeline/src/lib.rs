//! From a solution to its verdict. A command opens an [`Environment`], resolves a [`Plan`], gives a
//! [`Submission`] to [`judge()`], [`verify`] or [`stress()`], and shows the [`Outcome`].

pub mod approaches;
mod attached;
pub mod audit;
mod build;
mod cache;
mod diagnose;
mod environment;
mod event;
pub mod fixture;
mod history;
mod judge;
mod judging;
mod original;
mod outcome;
mod plan;
mod profiler;
mod programs;
mod relocate;
mod rivals;
mod runner;
mod saves;
mod stress;
mod submission;
mod supply;
mod tracer;
mod words;

pub use attached::Attached;
pub use build::{Built, Solution};
pub use cache::{Cache, Cleared, Verdicts};
pub use diagnose::{Diagnosis, Hint, Panic, Place, first_write_to_stderr};
pub use environment::Environment;
pub use event::{Event, Observer};
pub use history::{History, LastRun};
pub use judge::{build, judge, verify};
pub use judging::{Judging, Order, Selection};
pub use outcome::Outcome;
pub use plan::{ArchiveChoice, Plan, Request};
pub use profiler::{Profiled, slowest_case};
pub use rivals::{Rival, Score};
pub use saves::Saves;
pub use stress::{Preview, Previewed, StressOptions, preview, stress};
pub use submission::Submission;
pub use supply::CaseSupply;
pub use tracer::{Traced, Tracer};
pub use words::{Caveat, NotReady};
