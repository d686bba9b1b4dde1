//! A time limit that stretches on a busy machine, so that load seldom changes a result.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// However little gets done, the wait ends after this many times its length.
const MOST_STRETCH: u32 = 4;

/// The CPU time of every program that this process has run for stress.
static WORKED_MICROS: AtomicU64 = AtomicU64::new(0);

pub fn count_work(cpu: Duration) {
    WORKED_MICROS.fetch_add(cpu.as_micros() as u64, Relaxed);
}

#[derive(Clone, Copy)]
pub struct Deadline {
    start: Instant,
    worked_before: u64,
    length: Duration,
}

impl Deadline {
    pub fn after(length: Duration) -> Self {
        Self { start: Instant::now(), worked_before: WORKED_MICROS.load(Relaxed), length }
    }

    /// The deadline that passes after this share of the time.
    pub fn part(self, share: f64) -> Self {
        Self { length: self.length.mul_f64(share), ..self }
    }

    /// On an idle machine, programs run for well over half of the time that passes.
    pub fn has_passed(self) -> bool {
        let worked = Duration::from_micros(WORKED_MICROS.load(Relaxed) - self.worked_before);
        let elapsed = self.start.elapsed();
        elapsed > self.length && (worked > self.length / 2 || elapsed / MOST_STRETCH > self.length)
    }
}
