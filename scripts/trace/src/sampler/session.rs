//! Starts the sampler, ends the run, and writes its report.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, Once, OnceLock};
use std::time::{Duration, Instant};
use std::{env, fs, process, thread};

use super::{SITES, memory, notes};

const INTERVAL: Duration = Duration::from_micros(500);
/// A block fills with no call of the allocator, so memory is also measured after so many samples.
const SAMPLES_TO_A_MEASURE: usize = 32;

static IS_RUNNING: AtomicBool = AtomicBool::new(false);
static SAMPLES: Mutex<[u64; SITES]> = Mutex::new([0; SITES]);

/// What the tool asks of this run. Sizes are in bytes.
pub struct Settings {
    time_limit: Duration,
    pub memory: usize,
    pub stack: usize,
    report: String,
}

pub fn settings() -> &'static Settings {
    static SETTINGS: OnceLock<Settings> = OnceLock::new();
    SETTINGS.get_or_init(|| {
        let text = env::var("BOJ_TRACE").unwrap_or_default();
        let mut words = text.splitn(4, ' ');
        let mut number = || words.next().and_then(|it: &str| it.parse::<usize>().ok()).unwrap_or(0);
        let (time_limit, memory, stack) =
            (Duration::from_millis(number() as u64), number(), number());
        Settings { time_limit, memory, stack, report: words.next().unwrap_or_default().to_owned() }
    })
}

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Finished,
    Panicked,
    TimeLimit,
    TooLarge,
}

/// Writes the report when `main` returns or panics.
pub struct Session(bool);

impl Drop for Session {
    fn drop(&mut self) {
        if self.0 {
            finish(if thread::panicking() { Ending::Panicked } else { Ending::Finished });
        }
    }
}

pub fn start() -> Session {
    let (started, time_limit) = (Instant::now(), settings().time_limit);
    // `main` may call itself.
    if IS_RUNNING.swap(true, Relaxed) {
        return Session(false);
    }
    // SAFETY: `main` has only just begun, so there is no other thread.
    unsafe { env::set_var("RUST_MIN_STACK", settings().stack.to_string()) };
    thread::spawn(move || {
        while started.elapsed() < time_limit {
            for _ in 0..SAMPLES_TO_A_MEASURE {
                thread::sleep(INTERVAL);
                notes::sample(&mut *SAMPLES.lock().unwrap());
            }
            memory::measure();
        }
        stop(Ending::TimeLimit);
    });
    Session(true)
}

pub fn is_running() -> bool {
    IS_RUNNING.load(Relaxed)
}

pub fn on_exit() {
    finish(Ending::Finished);
}

pub fn stack_size() -> Option<usize> {
    Some(settings().stack)
}

pub fn stop(ending: Ending) -> ! {
    finish(ending);
    process::exit(0)
}

/// A thread that comes second waits until the report is whole.
fn finish(ending: Ending) {
    static REPORTED: Once = Once::new();
    REPORTED.call_once(|| {
        IS_RUNNING.store(false, Relaxed);
        memory::measure();
        let samples = *SAMPLES.lock().unwrap();
        let (bytes, rounds) = (memory::at_the_peak(), notes::all_rounds());
        let report = format!("[\"{:?}\",{:?},{:?},{:?}]", ending, samples, rounds, bytes);
        if let Err(error) = fs::write(&settings().report, report) {
            eprintln!("cannot write the profile to {}: {}", settings().report, error);
        }
    });
}
