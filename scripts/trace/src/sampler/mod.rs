//! What is pasted into a profiled program. It uses std only, and builds in every edition since 2018.
//!
//! A *site* is a numbered place in the source. Each thread notes the site that it is at. The sampler
//! reads those notes for the time, and the allocator for the memory.

#[path = "../runtime/hooks.rs"]
mod hooks;
mod memory;
mod notes;
mod pages;
mod session;

pub use self::hooks::{callee, exiting, roomy};
pub use self::memory::{array, global};
pub use self::notes::{add_rounds, at, back_to, enter, recurse, rounds, set_rounds};
pub use self::session::start;
use self::session::{on_exit, stack_size};

/// The right number is put in when this is pasted.
const SITES: usize = 3;

/// Where a thread is before it has run any of the user's code.
const UNSEEN: u32 = 0;
/// Where it is after that, outside all of the user's functions.
const OUTSIDE: u32 = 1;
/// Holds the memory that only the profiling needs.
const OVERHEAD: u32 = 2;
