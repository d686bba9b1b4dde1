//! A time limit that stretches on a busy machine, so that load seldom changes a result.

use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

/// However little gets done, the wait ends after this many times its length.
const MOST_STRETCH: u32 = 4;

/// The CPU time of every program that this process has run for stress.
static WORKED_MICROS: AtomicU64 = AtomicU64::new(0);

pub fn count_work(cpu: Duration) {
    WORKED_MICROS.fetch_add(cpu.as_micros() as u64, Relaxed);
}

/// A clock that stands still while this process is suspended, as by Ctrl-Z.
fn time_awake() -> Duration {
    const TICK: Duration = Duration::from_millis(20);
    static AWAKE_MICROS: AtomicU64 = AtomicU64::new(0);
    static START: Once = Once::new();
    START.call_once(|| {
        thread::spawn(|| {
            loop {
                let start = Instant::now();
                thread::sleep(TICK);
                AWAKE_MICROS.fetch_add(start.elapsed().min(10 * TICK).as_micros() as u64, Relaxed);
            }
        });
    });
    Duration::from_micros(AWAKE_MICROS.load(Relaxed))
}

#[derive(Clone, Copy)]
pub struct Deadline {
    start: Duration,
    worked_before: u64,
    length: Duration,
}

impl Deadline {
    pub fn after(length: Duration) -> Self {
        Self { start: time_awake(), worked_before: WORKED_MICROS.load(Relaxed), length }
    }

    /// The deadline that passes after this share of the time.
    pub fn part(self, share: f64) -> Self {
        Self { length: self.length.mul_f64(share), ..self }
    }

    pub fn has_passed(self) -> bool {
        let elapsed = time_awake() - self.start;
        elapsed > self.length && (!self.is_starved() || elapsed / MOST_STRETCH > self.length)
    }

    /// On an idle machine, programs run for well over half of the time that passes.
    pub fn is_starved(self) -> bool {
        Duration::from_micros(WORKED_MICROS.load(Relaxed) - self.worked_before) <= self.length / 2
    }
}

#[cfg(test)]
mod tests {
    use std::env;
    use std::process::Command;

    use super::*;

    /// It runs itself again, so that no other test is stopped with it.
    #[test]
    #[cfg_attr(not(unix), ignore = "needs SIGSTOP")]
    fn a_pause_uses_up_no_time() {
        if env::var_os("BOJ_TEST_ALONE").is_none() {
            let mut alone = Command::new(env::current_exe().unwrap());
            let ran = alone.arg("a_pause_uses_up").env("BOJ_TEST_ALONE", "1").output().unwrap();
            return assert!(
                String::from_utf8_lossy(&ran.stdout).contains("ok. 1 passed"),
                "{ran:?}"
            );
        }
        let deadline = Deadline::after(Duration::from_millis(400));
        let pause = "kill -STOP $PPID; sleep 2; kill -CONT $PPID";
        assert!(Command::new("sh").args(["-c", pause]).status().unwrap().success());
        assert!(!deadline.has_passed());
        let ticks = (0..1000).map(|_| thread::sleep(Duration::from_millis(10)));
        assert!(ticks.take_while(|()| !deadline.part(0.25).has_passed()).count() < 1000);
    }
}
