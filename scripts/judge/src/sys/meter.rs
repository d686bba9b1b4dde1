//! Decides, from samples of a running program, when it has broken a cap.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// How often a running program is sampled. Its end is noticed at once, not by sampling.
pub(super) const INTERVAL: Duration = Duration::from_millis(5);
/// A longer gap between samples means that the judge itself was suspended or starved.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// Windows cannot tell waiting for a processor from sleep, so there each second of work excuses
/// several of waiting.
const WAITING_PER_WORK: u32 = if cfg!(windows) { 10 } else { 0 };
/// However busy the machine, a program ends after this many times its cap on idling.
const WALL_PER_IDLE: u32 = 20;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Caps {
    pub cpu: Duration,
    /// Time spent neither running nor waiting for a processor, so a busy machine adds none.
    pub idle: Duration,
    pub memory_kb: u64,
    pub output_bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Excess {
    Cpu,
    Idle,
    Memory,
    Output,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub exit: Exit,
    /// The cap that the program broke, whether or not it was stopped for it.
    pub excess: Option<Excess>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kb: u64,
    pub write_calls: Option<u64>,
}

/// How a program ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    /// It returned this status.
    Status(i32),
    /// A signal ended it, or on Windows an exception.
    Crash(i32),
}

impl Default for Exit {
    fn default() -> Self {
        Self::Status(0)
    }
}

impl Exit {
    pub fn is_success(self) -> bool {
        self == Self::Status(0)
    }
}

/// A tree of processes at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sample {
    pub cpu: Duration,
    pub memory_kb: u64,
    /// Some thread is running, or would be if it had a processor.
    pub busy: bool,
}

#[derive(Default)]
pub(super) struct Meter {
    caps: Option<Caps>,
    started: Option<Instant>,
    /// `None` until the judge attends to the program, which it may start ahead of time.
    sampled: Option<Instant>,
    watched: Duration,
    idle: Duration,
    cpu: Duration,
    memory_kb: u64,
    excess: Option<Excess>,
}

impl Meter {
    pub fn start(caps: Option<Caps>) -> Self {
        Self { caps, started: Some(Instant::now()), ..Self::default() }
    }

    /// Returns whether the program must be stopped.
    pub fn record(&mut self, sample: Sample, output_bytes: u64) -> bool {
        let gap = self.sampled.map_or(Duration::ZERO, |last| last.elapsed().min(LONGEST_GAP));
        self.skip_gap();
        self.watched += gap;
        if !sample.busy {
            self.idle += gap;
        }
        self.cpu = self.cpu.max(sample.cpu);
        self.memory_kb = self.memory_kb.max(sample.memory_kb);
        self.excess = self.excess.or_else(|| self.broken_cap(output_bytes));
        self.excess.is_some()
    }

    /// Does not count the time since the last sample.
    pub fn skip_gap(&mut self) {
        self.sampled = self.sampled.map(|_| Instant::now());
    }

    pub fn reset_idle_time(&mut self) {
        self.sampled.get_or_insert_with(Instant::now);
        self.idle = Duration::ZERO;
    }

    /// `total` holds the system's own account of the ended processes.
    pub fn finish(mut self, exit: Exit, total: Sample, output_bytes: u64) -> Usage {
        self.record(Sample { busy: true, ..total }, output_bytes);
        let Self { excess, cpu, memory_kb, .. } = self;
        let wall = self.started.map(|start| start.elapsed()).unwrap_or_default();
        Usage { exit, excess, cpu, wall, memory_kb, write_calls: None }
    }

    fn broken_cap(&self, output_bytes: u64) -> Option<Excess> {
        let caps = self.caps?;
        let idled = self.idle.saturating_sub(self.cpu * WAITING_PER_WORK) > caps.idle;
        let checks = [
            (output_bytes > caps.output_bytes, Excess::Output),
            (self.memory_kb > caps.memory_kb, Excess::Memory),
            (self.cpu > caps.cpu, Excess::Cpu),
            (idled || self.watched / WALL_PER_IDLE > caps.idle, Excess::Idle),
        ];
        checks.into_iter().find_map(|(broken, excess)| broken.then_some(excess))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// How many samples of a sleeping program it takes to stop it, if each comes after `gap`.
    fn samples_until_stopped(gap: Duration, prepare: impl Fn(&mut Meter)) -> Option<usize> {
        let caps = Caps { cpu: SECOND, idle: SECOND, memory_kb: 1, output_bytes: 1 };
        let mut meter = Meter::start(Some(caps));
        (1..=1000).find(|_| {
            meter.sampled = Some(Instant::now() - gap);
            prepare(&mut meter);
            meter.record(Sample::default(), 0)
        })
    }

    #[test]
    fn a_suspended_machine_counts_as_one_short_gap() {
        assert_eq!(samples_until_stopped(5 * SECOND, |_| ()), Some(11));
    }

    #[test]
    fn time_that_the_judge_was_away_does_not_count() {
        assert_eq!(samples_until_stopped(5 * SECOND, Meter::skip_gap), None);
    }
}
