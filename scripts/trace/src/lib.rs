//! Shows the recursion of a Rust program. It knows nothing of workspaces or judging.
//!
//! [`instrument`] makes a copy of a one-file program that counts its recursive calls. The caller
//! builds that copy and runs it within [`Bounds`], and [`Outline::read`] turns its report into a
//! [`Trace`]. [`divergence`] compares two traces, and [`Page`] draws them.
//!
//! [`mark`] likewise makes a copy that notes where its time and memory go, and [`Growth`] fits a
//! power to the times at rising sizes.

mod against;
mod growth;
mod model;
mod page;
mod profile;
mod report;
mod request;
// These run only inside instrumented programs. Here, the compiler and clippy check them.
#[cfg(test)]
#[allow(dead_code, unused_imports)]
mod runtime;
#[cfg(test)]
#[allow(dead_code, unused_imports, clippy::duplicate_mod)]
mod sampler;
mod source;
mod words;

pub use against::{Divergence, divergence, pairs};
pub use growth::{Fit, Growth, Point, Sample};
pub use model::{
    Argument, Call, Ending, Function, Level, Named, Outline, Parameter, Repeats, Search, Trace,
};
pub use page::Page;
pub use profile::{Held, Kind, Sites, Usage, mark};
pub use request::{Bounds, Focus, Keep, STACK_MB, VARIABLE};
pub use source::Instrumented;
pub use source::searches::{Detail, Options, instrument};
pub use words::{Error, Unseen};
