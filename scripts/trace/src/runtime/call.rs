//! What every traced call does. All but the `#[cold]` functions are inlined into it.

use std::cell::Cell;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::sync::atomic::Ordering;

use super::keys::Key;
use super::session::{self, Ending, MUTED, STOPPED, settings};
use super::track::{self, Frame, Level, Marks, Track, result};
use super::tree::{DEEPEST, Tree, WATCHED_AT_EACH_DEPTH, with_tree};
use super::values::{Arguments, Scalar, View};

impl<'a> Frame<'a> {
    /// A call of function number `function`, of the `width` that make up the search.
    #[inline(always)]
    pub fn new(search: usize, width: usize, function: usize, arguments: &'a dyn Arguments) -> Self {
        check_stop();
        let track = Track::existing(search).unwrap_or_else(|| new_track(search, width));
        Self {
            track,
            parent: track.top.get(),
            level: track.row.get() + function,
            arguments,
            number: track.calls.get(),
            results: track.results.get(),
            best: track.best.get(),
            marks: Marks::default(),
            choices: [const { Cell::new(MaybeUninit::uninit()) }; 3],
        }
    }

    /// Also tells whether [`Frame::watch`] is to be called.
    #[inline(always)]
    pub fn enter(&self, width: usize, function: usize) -> (Call<'_>, bool) {
        let (track, number, index) = (self.track, self.number, self.level);
        if index >= track.levels().len() {
            deepen(self);
        }
        track.calls.set(number + 1);
        track.row.set(index - function + width);
        track.top.set((self as *const Self).cast());
        // SAFETY: `deepen` has made room, since this call is only one deeper than its caller.
        let level = unsafe { track.levels().get_unchecked(index) };
        level.calls.set(level.calls.get() + 1);
        (Call(self), self.is_sampled(level) || number >= track.next.get())
    }

    #[inline(always)]
    fn is_sampled(&self, level: &Level) -> bool {
        level.calls.get() <= level.watched.get()
            || self.number.wrapping_sub(self.track.first.get()) < self.track.window.get()
    }

    /// Shows the arguments as they are now, before the call changes them.
    #[cold]
    pub fn watch(&self, views: &[View<'_>], keys: &[Key<'_>]) {
        with_tree(self.track, |tree| {
            let is_wanted = tree.wanted.last() == Some(&self.number);
            tree.wanted.truncate(tree.wanted.len() - usize::from(is_wanted));
            let repeats = &mut tree.repeats;
            let is_awaited = repeats.wants_calls() && repeats.begin(self.function(), views, keys);
            tree.listen(self.track);
            let is_shown = is_wanted || self.is_sampled(&self.track.levels()[self.level]);
            self.marks.flags.set([is_shown && tree.begin(self, views, is_wanted), is_awaited]);
        });
    }

    #[inline(always)]
    fn leave<'v>(&self, is_result: bool, value: impl FnOnce() -> View<'v>) {
        check_stop();
        let track = self.track;
        let calls = track.calls.get() - self.number;
        // Whether a call is fruitful is hard to predict, so no branch depends on it.
        let results = track.results.get().max(self.results + u64::from(is_result));
        track.results.set(results);
        // SAFETY: `enter` made room, and the levels never shrink.
        let dead_ends = &unsafe { track.levels().get_unchecked(self.level) }.dead_ends;
        dead_ends.set(dead_ends.get() + u64::from(calls + (results - self.results) == 1));
        let is_first = self.results < track.first_results.get() && results != self.results;
        if self.marks.flags.get() != [false; 2] || is_first || calls >= track.least_calls.get() {
            keep(self, is_first, Some(value()));
        }
    }
}

#[inline(always)]
fn check_stop() {
    if STOPPED.load(Ordering::Relaxed) {
        session::wait_for_the_end();
    }
}

#[cold]
fn new_track(search: usize, width: usize) -> &'static Track {
    let track = Track::install(search, width);
    if !MUTED.get() {
        let mut all = track::all();
        Tree::prepare(track, all.iter().filter(|other| other.search == search).count());
        all.push(track);
    }
    track
}

#[cold]
fn keep(frame: &Frame<'_>, is_pinned: bool, value: Option<View<'_>>) {
    let (track, [was_pinned, is_awaited]) = (frame.track, frame.marks.flags.get());
    let calls = track.calls.get() - frame.number;
    with_tree(track, |tree| {
        if is_awaited {
            tree.repeats.end(calls, value);
            tree.listen(track);
        }
        if is_pinned || was_pinned || calls >= track.least_calls.get() {
            tree.end(frame, is_pinned || was_pinned, value);
        }
    });
    if settings().focus == Some((track.search, frame.number)) && !MUTED.get() {
        track.top.set(std::ptr::null());
        session::stop(Ending::Finished);
    }
}

#[cold]
fn deepen(frame: &Frame<'_>) {
    if MUTED.get() {
        return frame.track.deepen(0);
    }
    session::check_stack(frame as *const Frame<'_> as usize);
    let _lock = track::all();
    frame.track.deepen(if frame.depth() < DEEPEST { WATCHED_AT_EACH_DEPTH } else { 0 });
}

/// A call that has begun. It ends by [`Call::leave`], or when this is dropped.
pub struct Call<'a>(&'a Frame<'a>);

impl Call<'_> {
    #[inline(always)]
    pub fn leave<'v>(self, is_result: bool, value: impl FnOnce() -> View<'v>) {
        let call = ManuallyDrop::new(self);
        call.0.leave(is_result, value);
        call.unlink();
    }

    #[inline(always)]
    fn unlink(&self) {
        let (track, parent) = (self.0.track, self.0.parent);
        track.row.set(track.row.get() - track.width);
        track.top.set(parent);
    }
}

impl Drop for Call<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if std::thread::panicking() {
            check_stop();
            keep(self.0, true, None);
        } else {
            self.0.leave(false, || View::Lost);
        }
        self.unlink();
    }
}

/// Withdraws a choice at the end of its turn of the loop.
pub struct Chosen(*const Cell<u16>);

impl Drop for Chosen {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: this lives in a block that began, and so ends, within the frame's call.
        if let Some(name) = unsafe { self.0.as_ref() } {
            name.set(0);
        }
    }
}

/// Notes the variable of a loop that makes recursive calls, to label them with.
#[inline(always)]
pub fn choose(frame: Option<&Frame<'_>>, slot: usize, name: u16, value: Scalar) -> Chosen {
    match frame.filter(|_| value != Scalar::None) {
        Some(frame) => {
            frame.choose(slot, name, value);
            Chosen(&frame.marks.names[slot])
        }
        None => Chosen(std::ptr::null()),
    }
}

/// The current call has assigned to a "best so far" variable.
#[inline(always)]
pub fn improve(search: usize, slot: usize, before: Scalar, after: Scalar) {
    let value = match after {
        Scalar::Signed(value) => value,
        Scalar::Unsigned(value) => value as i64,
        _ => return result(search),
    };
    if let Some(track) = Track::existing(search).filter(|_| before != after) {
        let mut best = track.best.get();
        best[slot] = value;
        track.best.set(best);
        result(search);
    }
}
