//! What is pasted into a traced program, by `source/paste.rs`. It uses std only, and builds in every
//! edition since 2018.
//!
//! A call costs a few loads and stores: it links a `Frame` on its own stack into its thread's
//! `Track`. Everything that is slow, such as formatting, is done for a bounded number of calls.

mod call;
mod hooks;
mod keys;
mod prefixes;
mod repeats;
mod session;
mod track;
mod tree;
mod values;

pub use self::call::{Call, choose, improve};
pub use self::hooks::{callee, exiting, roomy};
pub use self::keys::{Key, place};
pub use self::prefixes::Prefixes;
pub use self::session::start;
use self::session::{on_exit, stack_size};
pub use self::track::{Frame, result, result_once, top};
pub use self::values::{Probe, Saved, Scalar, probes};

/// As in `source/effects.rs`.
#[derive(Clone, Copy, PartialEq)]
enum Depends {
    OnArguments,
    OnStatics,
    OnChangingState,
}

/// One for each search. The right list is put in when this is pasted.
const DEPENDS: &[Depends] = &[Depends::OnArguments];
const SEARCHES: usize = DEPENDS.len();
