//! Shows the recursion of a Rust program. It knows nothing of workspaces or judging.
//!
//! [`instrument`] makes a copy of a one-file program that counts its recursive calls. The caller
//! builds that copy and runs it with a [`Request`], and [`Outline::read`] turns its report into a
//! [`Trace`]. [`divergence`] compares two traces, and [`Page`] draws them.

mod against;
mod model;
mod page;
mod report;
// It runs only inside traced programs. Building it here lets the compiler and clippy check it.
#[cfg(test)]
#[allow(dead_code, unused_imports)]
mod runtime;
mod source;
mod words;

pub use against::{Divergence, divergence, pairs};
pub use model::{
    Argument, Call, Ending, Error, Function, Level, Named, Outline, Parameter, Search, Trace,
    Unseen,
};
pub use page::Page;
pub use report::{Focus, Keep, Request, STACK_MB, VARIABLE};
pub use source::{Detail, Instrumented, Options, instrument};
