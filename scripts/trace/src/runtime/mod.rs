//! What is pasted into a traced program, as `crate::__trace`. It uses std only, and builds in every
//! edition since 2018.
//!
//! A call costs a few loads and stores: it links a `Frame` on its own stack into its thread's
//! `Track`. Everything that is slow, such as formatting, is done for a bounded number of calls.

mod call;
mod prefixes;
mod session;
mod track;
mod tree;
mod values;

pub use self::call::{choose, improve};
pub use self::prefixes::Prefixes;
pub use self::session::{exiting, stack_size, start};
pub use self::track::{Frame, result, result_once, top};
pub use self::values::{Probe, Scalar, probes};

/// How many searches the program has. The right number is put in when this is pasted.
const SEARCHES: usize = 1;
