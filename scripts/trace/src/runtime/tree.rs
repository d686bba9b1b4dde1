//! Keeps a bounded part of the tree: the first calls, the paths to the first results, and the
//! largest subtrees. When it is full, the size that a subtree needs is doubled.
//!
//! A call's size is known only when it returns, so that is when it is written down. Arguments that
//! are `Copy` were saved in its frame. The others are known only for the calls that were watched.

use std::time::{Duration, Instant};

use super::repeats::Repeats;
use super::session::{MUTED, settings};
use super::track::{self, Frame, Track};
use super::values::{Scalar, View, json_argument, json_list, json_text};
use super::{CHOICES, DependsOn, SEARCHES};

/// No deeper call is kept.
pub const DEEPEST: usize = 400;
pub const WATCHED_AT_EACH_DEPTH: u64 = 400;
const MOST_NODES: usize = 24_000;
const MOST_WATCHED: usize = 2 * MOST_NODES;
const FIRST_CALLS: u64 = 2_000;
const FIRST_RESULTS: u64 = 16;
/// Without a page, only a tree that fits on a terminal is of use.
const FIRST_CALLS_FOR_A_TERMINAL: u64 = 64;
/// Of a deep stack, this many calls at each end are reported.
const STACK_ENDS: usize = 40;

type Texts = Vec<Option<String>>;

struct Node {
    calls: u64,
    is_pinned: bool,
    json: String,
}

#[derive(Default)]
pub struct Tree {
    room: usize,
    /// The depth of the first call that is kept, once it has begun.
    top: Option<usize>,
    nodes: Vec<Node>,
    /// By depth, the number and the arguments of the last call that was watched.
    watched: Vec<(u64, Texts)>,
    watched_count: usize,
    /// Whether some function was seen to call itself.
    pub has_recursed: bool,
    /// By function and argument, how many times in a row it was too large to format quickly.
    slow: Vec<Vec<u8>>,
    /// The count of calls at the last panic, and the stack then.
    panic: Option<(u64, String)>,
    /// The calls whose arguments an earlier run missed, the next one last.
    pub wanted: Vec<u64>,
    pub repeats: Repeats,
}

impl Tree {
    /// `earlier` threads have begun the same search. Each gets half the room of the one before.
    pub fn prepare(track: &Track, earlier: usize) {
        let mut tree = track.tree.borrow_mut();
        tree.room = MOST_NODES >> earlier.min(8);
        tree.slow = vec![Vec::new(); track.width];
        let wanted = settings().wanted.iter().filter(|it| it.0 == track.search);
        tree.wanted = wanted.map(|it| it.1).rev().collect();
        let depends = SEARCHES[track.search].0;
        tree.repeats.is_on = depends != DependsOn::ChangingState && settings().focus.is_none();
        tree.repeats.reads_statics = depends == DependsOn::Statics;
        tree.listen(track);
        let (search, first) = settings().focus.unwrap_or((track.search, 0));
        if search == track.search {
            track.first.set(first);
            track.window.set(1);
        }
    }

    /// Tells the track which call is the next to look at.
    pub fn listen(&self, track: &Track) {
        let wanted = self.wanted.last().copied().unwrap_or(u64::MAX);
        track.next.set(if self.repeats.wants_calls() { 0 } else { wanted });
    }

    fn start(&mut self, frame: &Frame<'_>) {
        let track = frame.track;
        self.top = Some(frame.depth());
        if !settings().wants_tree {
            return track.window.set(FIRST_CALLS_FOR_A_TERMINAL);
        }
        track.window.set(self.room as u64);
        track.least_calls.set(1);
        track.first_results.set(frame.results + FIRST_RESULTS);
        for level in track.levels() {
            level.watched.set(level.calls.get() + WATCHED_AT_EACH_DEPTH);
        }
    }

    /// Notes the arguments of a watched call. Returns whether it is to be kept whatever its size.
    pub fn begin(&mut self, frame: &Frame<'_>, arguments: &[View<'_>], is_wanted: bool) -> bool {
        let track = frame.track;
        let mut callers = track.stack().skip(1).take(64);
        self.has_recursed |= callers.any(|it| it.function() == frame.function());
        if frame.number == track.first.get() && track.window.get() > 0 {
            self.start(frame);
        }
        let Some(depth) = self.depth_of(frame) else { return false };
        if is_wanted || self.watched_count < MOST_WATCHED {
            self.watched_count += 1;
            let texts = self.texts(frame.function(), arguments);
            self.watched.resize(depth, (u64::MAX, Vec::new()));
            self.watched.push((frame.number, texts));
        }
        let index = frame.number - track.first.get();
        let is_near_top = depth <= 1 && index >= track.window.get();
        index < track.window.get().min(FIRST_CALLS).min(self.room as u64 / 4)
            || settings().wants_tree && is_near_top
            || settings().focus.is_some() && depth <= 1
    }

    /// `value` is `None` for a call that a panic ended.
    pub fn end(&mut self, frame: &Frame<'_>, is_pinned: bool, value: Option<View<'_>>) {
        let (track, calls) = (frame.track, frame.track.calls.get());
        if value.is_none() && self.panic.as_ref().is_none_or(|it| it.0 != calls) {
            self.panic = Some((calls, self.stack(track)));
        }
        if self.depth_of(frame).is_some() {
            let json = self.node(frame, value);
            self.nodes.push(Node { calls: calls - frame.number, is_pinned, json });
        }
        if self.nodes.len() > self.room {
            self.thin(track);
        }
    }

    fn thin(&mut self, track: &Track) {
        while self.nodes.len() > self.room / 2 {
            let is_hopeless = self.nodes.iter().all(|node| node.is_pinned);
            let least = track.least_calls.get().saturating_mul(2);
            if is_hopeless || least == u64::MAX {
                // Only a flood of caught panics, or a thread with little room, comes to this.
                return self.nodes.truncate(self.room / 2);
            }
            track.least_calls.set(least);
            self.nodes.retain(|node| node.is_pinned || node.calls >= least);
        }
    }

    /// How far below the top of the kept tree `frame` is, if it belongs there.
    fn depth_of(&self, frame: &Frame<'_>) -> Option<usize> {
        let depth = frame.depth().checked_sub(self.top?)?;
        (depth < DEEPEST && frame.number >= frame.track.first.get()).then_some(depth)
    }

    /// `Debug` walks a whole collection even when nothing more is written, so an argument that is
    /// both long and slow is given up.
    fn texts(&mut self, function: usize, arguments: &[View<'_>]) -> Texts {
        let slow = &mut self.slow[function];
        slow.resize(slow.len().max(arguments.len()), 0);
        let text = |(view, slow): (&View<'_>, &mut u8)| {
            let start = Instant::now();
            let text = if *slow < 8 { view.text()? } else { return None };
            let is_slow = text.ends_with('…') && start.elapsed() > Duration::from_micros(20);
            *slow = if is_slow { *slow + 1 } else { 0 };
            Some(text)
        };
        arguments.iter().zip(slow).map(text).collect()
    }

    /// `value` is `None` for a call that has not returned.
    fn node(&mut self, frame: &Frame<'_>, value: Option<View<'_>>) -> String {
        let track = frame.track;
        let watched = self.depth_of(frame).and_then(|depth| self.watched.get(depth));
        let texts = match watched.filter(|watched| watched.0 == frame.number) {
            Some(watched) => watched.1.clone(),
            None => {
                let mut views = Vec::new();
                frame.arguments.list(&mut views);
                self.texts(frame.function(), &views)
            }
        };
        let choices = frame.parent().into_iter().flat_map(|parent| parent.choices());
        let choices = choices.map(|(name, value)| (CHOICES[usize::from(name) - 1], value));
        let (names, best) = (SEARCHES[track.search].1, track.best.get());
        let improved = (0..names.len()).filter(|&slot| frame.best[slot] != best[slot]);
        format!(
            "[{},{},{},{},{},{},{},{},{},{},{:?}]",
            frame.number,
            frame.depth(),
            frame.function(),
            track.calls.get() - frame.number,
            track.results.get() - frame.results,
            value.is_some(),
            named(choices),
            json_list(texts.into_iter().map(json_argument)),
            json_text(value.and_then(View::text).filter(|text| !text.is_empty())),
            named(improved.map(|slot| (names[slot], Scalar::Signed(best[slot])))),
            frame.best,
        )
    }

    fn stack(&mut self, track: &Track) -> String {
        let depth = track.row.get() / track.width;
        let is_near_an_end = |at: usize| at < STACK_ENDS || at + STACK_ENDS >= depth;
        let frames = track.stack().filter(|frame| is_near_an_end(frame.depth()));
        json_list(frames.map(|frame| self.node(frame, None)))
    }

    /// The kept calls, the stack and the repeats, as JSON.
    pub fn report(&mut self, track: &Track) -> String {
        let mut nodes: Vec<String> = self.nodes.drain(..).map(|node| node.json).collect();
        for frame in track.stack() {
            if self.depth_of(frame).is_some() {
                nodes.push(self.node(frame, None));
            }
        }
        let stack = match self.panic.take() {
            Some((_, stack)) if track.top.get().is_null() => stack,
            _ => self.stack(track),
        };
        json_list([json_list(nodes), stack, self.repeats.report(track.width)])
    }
}

fn named(values: impl Iterator<Item = (&'static str, Scalar)>) -> String {
    let pair = |(name, value)| format!("[{:?},{}]", name, json_text(View::Scalar(value).text()));
    json_list(values.map(pair))
}

pub fn with_tree(track: &Track, work: impl FnOnce(&mut Tree)) {
    if !MUTED.get() {
        let _lock = track::all();
        track::toggle_mute();
        work(&mut track.tree.borrow_mut());
        track::toggle_mute();
    }
}
