//! What is pasted into a profiled program. It uses std only, and builds in every edition since 2018.
//!
//! A *site* is a numbered place in the source. Each thread notes the site that it is at. The sampler
//! reads those notes for the time, and the allocator for the memory.

#[path = "../common/hooks.rs"]
pub mod hooks;
mod memory;
mod notes;
mod pages;
#[path = "../common/session.rs"]
pub mod session;

use std::fs::File;
use std::io::{self, Write};
use std::time::{Duration, Instant};

pub use self::memory::{array, global};
pub use self::notes::{add_rounds, at, back_to, enter, recurse, rounds, set_rounds};

/// A program brings its own number.
#[cfg(test)]
const SITES: usize = 3;

/// Where a thread is before it has run any of the user's code.
const UNSEEN: u32 = 0;
/// Where it is after that, outside all of the user's functions.
const OUTSIDE: u32 = 1;
/// Holds the memory that only the profiling needs.
const OVERHEAD: u32 = 2;

const INTERVAL: Duration = Duration::from_micros(500);
/// A block fills with no call of the allocator, so memory is also measured after so many samples.
const SAMPLES_TO_A_MEASURE: usize = 32;

fn watch(time_limit: Duration) {
    let started = Instant::now();
    while started.elapsed() < time_limit {
        for _ in 0..SAMPLES_TO_A_MEASURE {
            std::thread::sleep(INTERVAL);
            notes::sample();
        }
        memory::measure();
    }
}

fn report(ending: session::Ending, mut file: File) -> io::Result<()> {
    let (bytes, [samples, rounds]) = (memory::measure(), notes::samples_and_rounds());
    file.write_all(format!("[\"{:?}\",{:?},{:?},{:?}]", ending, samples, rounds, bytes).as_bytes())
}
