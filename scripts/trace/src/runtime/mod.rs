//! What is pasted into a traced program, by `source/paste.rs`. It uses std only, and builds in every
//! edition since 2018.
//!
//! A call costs a few loads and stores: it links a `Frame` on its own stack into its thread's
//! `Track`. Everything that is slow, such as formatting, is done for a bounded number of calls.

mod call;
#[path = "../common/hooks.rs"]
pub mod hooks;
mod keys;
mod prefixes;
mod repeats;
#[path = "../common/session.rs"]
pub mod session;
mod track;
mod tree;
mod values;

use std::fs::File;
use std::io::{self, Write};
use std::thread::{sleep, sleep as watch};
use std::time::Duration;

pub use self::call::{Call, choose, improve};
pub use self::keys::{Key, place};
pub use self::prefixes::Prefixes;
use self::session::Ending;
pub use self::track::{Frame, result, result_once, top};
use self::track::{Level, Track};
use self::values::json_list;
pub use self::values::{Probe, Saved, Scalar, probes};

/// As in `source/effects.rs`.
#[derive(Clone, Copy, PartialEq)]
enum DependsOn {
    Arguments,
    Statics,
    ChangingState,
}

/// Each with the names of its "best so far" variables. A program brings its own list.
#[cfg(test)]
const SEARCHES: &[(DependsOn, &[&str])] = &[(DependsOn::Arguments, &[])];
/// The names of loop variables, likewise.
#[cfg(test)]
const CHOICES: &[&str] = &["item"];

/// Writes a line of counts, then a line of trees.
fn report(ending: Ending, mut file: File) -> io::Result<()> {
    if ending == Ending::Exited {
        (0..SEARCHES.len()).for_each(result_once);
    }
    let is_mine = |it: &Track| Track::existing(it.search).is_some_and(|own| std::ptr::eq(own, it));
    if !track::all().iter().all(|track| is_mine(track)) {
        // The other threads stop at their next call or return.
        sleep(Duration::from_millis(50));
    }
    let tracks = track::all();
    track::toggle_mute();
    let counts = |track: &&Track| {
        let level = |level: &Level| [level.calls.get(), level.dead_ends.get()];
        let levels: Vec<[u64; 2]> = track.levels().iter().map(level).collect();
        let recursed = track.tree.borrow().has_recursed;
        format!("[{},{},{},{:?}]", track.search, track.results.get(), recursed, levels)
    };
    writeln!(file, "[\"{:?}\",{}]", ending, json_list(tracks.iter().map(counts)))?;

    // This runs the program's own `Debug` impls, so the counts have been saved first.
    let trees = tracks.iter().map(|track| track.tree.borrow_mut().report(track));
    writeln!(file, "{}", json_list(trees))
}
