//! What is pasted into a traced program, by `source/paste.rs`. It uses std only, and builds in every
//! edition since 2018.
//!
//! A call costs a few loads and stores: it links a `Frame` on its own stack into its thread's
//! `Track`. Everything that is slow, such as formatting, is done for a bounded number of calls.

mod call;
mod hooks;
mod prefixes;
mod session;
mod track;
mod tree;
mod values;

pub use self::call::{Call, choose, improve};
pub use self::hooks::{callee, exiting, roomy};
pub use self::prefixes::Prefixes;
pub use self::session::start;
use self::session::{on_exit, stack_size};
pub use self::track::{Frame, result, result_once, top};
pub use self::values::{Probe, Saved, Scalar, probes};

/// How many searches the program has. The right number is put in when this is pasted.
const SEARCHES: usize = 1;
