//! Starts and ends a traced run, and writes its report: a line of counts, then a line of trees.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, process, thread};

use super::track::{self, Level, Track};

/// A traced call needs more stack than a plain one, so every thread gets this much.
const STACK: usize = 512 << 20;
/// A run is ended, with a report, before its stack overflows.
const USABLE_STACK: usize = STACK / 8 * 7;

pub static STOPPED: AtomicBool = AtomicBool::new(false);

/// What the tool asks of this run.
pub struct Settings {
    pub time_limit: Duration,
    pub wants_tree: bool,
    /// A search and the number of one of its calls. Only that call's tree is kept.
    pub focus: Option<(usize, u64)>,
    /// More such pairs, in order. Their arguments are to be recorded.
    pub wanted: Vec<(usize, u64)>,
    pub report: String,
}

pub fn settings() -> &'static Settings {
    static SETTINGS: OnceLock<Settings> = OnceLock::new();
    SETTINGS.get_or_init(|| {
        let text = env::var("BOJ_TRACE").unwrap_or_default();
        let mut words = text.splitn(5, ' ');
        let mut word = || words.next().unwrap_or_default();
        let call = |text: &str| {
            let (search, call) = text.split_once(':')?;
            search.parse().ok().zip(call.parse().ok())
        };
        Settings {
            time_limit: Duration::from_millis(word().parse().unwrap_or(u64::MAX)),
            wants_tree: word() == "1",
            focus: call(word()),
            wanted: word().split(',').filter_map(call).collect(),
            report: word().to_owned(),
        }
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Finished,
    Exited,
    Panicked,
    TimeLimit,
    TooDeep,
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
    static STARTED: AtomicBool = AtomicBool::new(false);
    if STARTED.swap(true, Ordering::Relaxed) {
        return Session(false);
    }
    // SAFETY: `main` has only just begun, so there is no other thread.
    unsafe { env::set_var("RUST_MIN_STACK", STACK.to_string()) };
    let time_limit = settings().time_limit;
    thread::spawn(move || {
        thread::sleep(time_limit);
        stop(Ending::TimeLimit);
    });
    Session(true)
}

/// `process::exit` runs no destructor.
pub fn on_exit() {
    (0..super::SEARCHES).for_each(track::result_once);
    finish(Ending::Exited);
}

pub fn stack_size() -> Option<usize> {
    Some(STACK)
}

pub fn check_stack() {
    thread_local!(static BASE: Cell<usize> = const { Cell::new(0) });
    let marker = 0u8;
    let here = &marker as *const u8 as usize;
    BASE.set(BASE.get().max(here));
    if BASE.get() - here > USABLE_STACK {
        stop(Ending::TooDeep);
    }
}

#[cold]
pub fn wait_for_the_end() {
    while !track::is_muted() {
        thread::park();
    }
}

pub fn stop(ending: Ending) -> ! {
    finish(ending);
    process::exit(0)
}

fn finish(ending: Ending) {
    if STOPPED.swap(true, Ordering::SeqCst) {
        return wait_for_the_end();
    }
    let is_mine = |it: &Track| Track::existing(it.search).is_some_and(|own| std::ptr::eq(own, it));
    if !track::all().iter().all(|track| is_mine(track)) {
        // The other threads stop at their next call or return.
        thread::sleep(Duration::from_millis(50));
    }
    let tracks = track::all();
    track::toggle_mute();
    if let Err(error) = report(ending, &tracks) {
        eprintln!("cannot write the trace to {}: {}", settings().report, error);
    }
}

fn report(ending: Ending, tracks: &[&Track]) -> io::Result<()> {
    let mut file = File::create(&settings().report)?;
    let counts = |track: &&Track| {
        let level = |level: &Level| [level.calls.get(), level.dead_ends.get()];
        let levels: Vec<[u64; 2]> = track.levels().iter().map(level).collect();
        let recursed = &track.tree.borrow().recursed;
        let results = track.results.get();
        format!("[{},{},{:?},{:?}]", track.search, results, recursed, levels)
    };
    let counts: Vec<String> = tracks.iter().map(counts).collect();
    writeln!(file, "[\"{:?}\",[{}]]", ending, counts.join(","))?;

    // This runs the program's own `Debug` impls, so the counts have been saved first.
    let tree = |track: &&Track| format!("[{}]", track.tree.borrow_mut().report(track));
    writeln!(file, "[{}]", tracks.iter().map(tree).collect::<Vec<String>>().join(","))
}
