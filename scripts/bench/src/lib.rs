//! What the benchmarks measure and report with. Speed is always a ratio from one run: contenders
//! take turns, so a machine that slows down slows them all.
//!
//! ```
//! use boj_bench::{Contender, Table, Target, race};
//!
//! let timings = race(3, vec![
//!     Contender::closure("formula", || assert_eq!(1000 * 999 / 2, 499_500)),
//!     Contender::closure("loop", || assert_eq!((0..1000).sum::<u32>(), 499_500)),
//! ]);
//! Table::new("Sums").row("1,000 numbers", &timings[0], &timings[1], Target::AtLeast(2.0));
//! ```

mod process;
mod race;
mod table;

pub use process::{Peer, build_like_the_judge, build_submission, peers, run};
pub use race::{Contender, Timing, race};
pub use table::{Table, Target};
