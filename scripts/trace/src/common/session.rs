//! Starts and ends the run of an instrumented copy. The runtime around it has `watch`, which
//! returns at the time limit, and `report`.

use std::cell::Cell;
use std::fs::File;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, process, thread};

static STARTED: AtomicBool = AtomicBool::new(false);
pub static STOPPED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// Set while the runtime itself calls the program's code.
    pub static MUTED: Cell<bool> = const { Cell::new(false) };
}

/// What the tool asks of this run, as `request.rs` writes it. Sizes are in bytes.
pub struct Settings {
    time_limit: Duration,
    pub memory: usize,
    pub stack: usize,
    pub wants_tree: bool,
    /// A search and the number of one of its calls. Only that call's tree is kept.
    pub focus: Option<(usize, u64)>,
    /// More such pairs, in order. Their arguments are to be recorded.
    pub wanted: Vec<(usize, u64)>,
    report: String,
}

pub fn settings() -> &'static Settings {
    static SETTINGS: OnceLock<Settings> = OnceLock::new();
    SETTINGS.get_or_init(|| {
        let text = env::var("BOJ_TRACE").unwrap_or_default();
        let mut words = text.splitn(7, ' ');
        let mut word = || words.next().unwrap_or_default();
        let call = |text: &str| {
            let (search, call) = text.split_once(':')?;
            search.parse().ok().zip(call.parse().ok())
        };
        Settings {
            time_limit: Duration::from_millis(word().parse().unwrap_or(u64::MAX)),
            memory: word().parse().unwrap_or_default(),
            stack: word().parse().unwrap_or_default(),
            wants_tree: word() == "1",
            focus: word().split(',').find_map(call),
            wanted: word().split(',').filter_map(call).collect(),
            report: word().to_owned(),
        }
    })
}

/// As in `model.rs`, whose copy needs serde.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Finished,
    Exited,
    Panicked,
    TimeLimit,
    TooDeep,
    TooLarge,
}

/// Writes the report when `main` returns or panics.
pub struct Session;

impl Drop for Session {
    fn drop(&mut self) {
        finish(if thread::panicking() { Ending::Panicked } else { Ending::Finished });
    }
}

pub fn start() -> Option<Session> {
    let Settings { time_limit, stack, .. } = *settings();
    // `main` may call itself.
    if STARTED.swap(true, Ordering::Relaxed) {
        return None;
    }
    // SAFETY: `main` has only just begun, so there is no other thread.
    unsafe { env::set_var("RUST_MIN_STACK", stack.to_string()) };
    thread::spawn(move || {
        super::watch(time_limit);
        stop(Ending::TimeLimit);
    });
    Some(Session)
}

pub fn is_running() -> bool {
    STARTED.load(Ordering::Relaxed) && !STOPPED.load(Ordering::Relaxed)
}

/// How much stack this thread has taken since it first asked. The run ends before it overflows.
pub fn check_stack(here: usize) -> usize {
    thread_local!(static BASE: Cell<usize> = const { Cell::new(0) });
    BASE.set(BASE.get().max(here));
    if BASE.get() - here > settings().stack / 8 * 7 {
        stop(Ending::TooDeep);
    }
    BASE.get() - here
}

#[cold]
pub fn wait_for_the_end() {
    while !MUTED.get() {
        thread::park();
    }
}

pub fn stop(ending: Ending) -> ! {
    finish(ending);
    process::exit(0)
}

pub fn finish(ending: Ending) {
    if STOPPED.swap(true, Ordering::SeqCst) {
        return wait_for_the_end();
    }
    let path = &settings().report;
    if let Err(error) = File::create(path).and_then(|file: File| super::report(ending, file)) {
        eprintln!("cannot write the report to {}: {}", path, error);
    }
}
