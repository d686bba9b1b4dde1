//! What one thread counts of one search, and where it keeps that.
//!
//! Safety: a track is leaked, and only its own thread writes to it. Its vectors grow only under
//! the lock of [`all`]. Another thread reads it only under that lock, for the final report, when
//! `STOPPED` has parked every thread at its next call or return.

use std::cell::{Cell, RefCell};
use std::mem::MaybeUninit;
use std::ptr::null;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::SEARCHES;
use super::session::MUTED;
use super::tree::Tree;
use super::values::{Arguments, Scalar};

/// The counts of one function at one depth.
#[derive(Clone, Default)]
pub struct Level {
    pub calls: Cell<u64>,
    pub dead_ends: Cell<u64>,
    /// The calls up to this count are looked at closely.
    pub watched: Cell<u64>,
}

/// No two counters are neighbours. They would be read as one vector just after one was written,
/// and that stalls the processor.
#[repr(C)]
pub struct Track {
    pub top: Cell<*const Frame<'static>>,
    pub search: usize,
    /// The depth of the next call, times `width`.
    pub row: Cell<usize>,
    /// How many functions the search has.
    pub width: usize,
    pub calls: Cell<u64>,
    gap: usize,
    pub results: Cell<u64>,
    /// The "best so far" variables.
    pub best: Cell<[i64; 2]>,
    /// By `depth * width + function`. It is the slice of `storage`, which is quicker to reach.
    levels: Cell<*const [Level]>,
    storage: RefCell<Vec<Level>>,
    /// The `window` calls from number `first` on are looked at closely.
    pub first: Cell<u64>,
    pub window: Cell<u64>,
    /// So is every call from this number on.
    pub next: Cell<u64>,
    /// A call joins the tree if it has this many calls, or holds one of the first results.
    pub least_calls: Cell<u64>,
    pub first_results: Cell<u64>,
    pub tree: RefCell<Tree>,
}

impl Track {
    /// Makes the thread's track of a search.
    pub fn install(search: usize, width: usize) -> &'static Self {
        let track: &Self = Box::leak(Box::new(Self {
            search,
            width,
            gap: 0,
            top: Cell::new(null()),
            row: Cell::new(0),
            calls: Cell::new(0),
            results: Cell::new(0),
            best: Cell::new([i64::MIN; 2]),
            levels: Cell::new(&[]),
            storage: RefCell::new(Vec::new()),
            first: Cell::new(0),
            window: Cell::new(0),
            next: Cell::new(u64::MAX),
            least_calls: Cell::new(u64::MAX),
            first_results: Cell::new(0),
            tree: RefCell::new(Tree::default()),
        }));
        CURRENT.with(|tracks| tracks[search].set(Some(track)));
        track
    }

    #[inline(always)]
    pub fn existing(search: usize) -> Option<&'static Self> {
        CURRENT.with(|tracks| tracks[search].get())
    }

    /// The slice is good until the next [`Track::deepen`].
    #[inline(always)]
    pub fn levels(&self) -> &[Level] {
        // SAFETY: `deepen` set it from `storage`.
        unsafe { &*self.levels.get() }
    }

    /// Makes room for some more depths, with the first `watched` calls of each to be looked at.
    pub fn deepen(&self, watched: u64) {
        let mut storage = self.storage.borrow_mut();
        let length = storage.len() + 8 * self.width;
        storage.resize(length, Level { watched: Cell::new(watched), ..Level::default() });
        self.levels.set(storage.as_slice());
    }

    /// The calls that have not returned, innermost first.
    pub fn stack(&self) -> impl Iterator<Item = &Frame<'static>> {
        // SAFETY: a frame is unlinked before it is dropped.
        std::iter::successors(unsafe { self.top.get().as_ref() }, |frame| frame.parent())
    }
}

/// A call that has not returned. It lives on that call's stack.
pub struct Frame<'a> {
    pub track: &'static Track,
    pub parent: *const Frame<'static>,
    /// Which of the track's levels counts this call.
    pub level: usize,
    pub arguments: &'a dyn Arguments,
    /// The track's counts when the call began.
    pub number: u64,
    pub results: u64,
    pub best: [i64; 2],
    pub marks: Marks,
    /// The variables of the loops that it is in. Each is set while its name in `marks` is not 0.
    pub choices: [Cell<MaybeUninit<Scalar>>; 3],
}

/// One store clears all of this.
#[derive(Default)]
#[repr(align(8))]
pub struct Marks {
    pub names: [Cell<u16>; 3],
    /// Whether the call is to be kept whatever its size, and whether `Repeats` waits for its end.
    pub flags: Cell<[bool; 2]>,
}

impl Frame<'_> {
    pub fn parent(&self) -> Option<&Frame<'static>> {
        // SAFETY: the caller's frame outlives its callee's.
        unsafe { self.parent.as_ref() }
    }

    pub fn depth(&self) -> usize {
        self.level / self.track.width
    }

    pub fn function(&self) -> usize {
        self.level % self.track.width
    }

    /// The numbers of names count from 1.
    #[inline(always)]
    pub fn choose(&self, slot: usize, name: u16, value: Scalar) {
        self.choices[slot].set(MaybeUninit::new(value));
        self.marks.names[slot].set(name);
    }

    pub fn choices(&self) -> impl Iterator<Item = (u16, Scalar)> + '_ {
        let chosen = self.marks.names.iter().zip(&self.choices).filter(|it| it.0.get() != 0);
        // SAFETY: only `choose` gives a slot a name.
        chosen.map(|(name, value)| (name.get(), unsafe { value.get().assume_init() }))
    }
}

/// The current call, for a closure: it may not borrow its function's frame.
#[inline(always)]
pub fn top(search: usize) -> Option<&'static Frame<'static>> {
    Track::existing(search)?.stack().next()
}

/// The current call counts, stores or prints an answer.
#[inline(always)]
pub fn result(search: usize) {
    if let Some(track) = Track::existing(search) {
        track.results.set(track.results.get() + 1);
    }
}

/// As [`result`], unless the current call has one.
#[inline(always)]
pub fn result_once(search: usize) {
    if top(search).is_some_and(|frame| frame.results == frame.track.results.get()) {
        result(search);
    }
}

// SAFETY: see the top of this file.
unsafe impl Sync for Track {}

pub fn all() -> MutexGuard<'static, Vec<&'static Track>> {
    static ALL: Mutex<Vec<&Track>> = Mutex::new(Vec::new());
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

type Slots = [Cell<Option<&'static Track>>; SEARCHES.len()];

thread_local! {
    static CURRENT: Slots = const { [const { Cell::new(None) }; SEARCHES.len()] };
    static SPARE: Slots = const { [const { Cell::new(None) }; SEARCHES.len()] };
}

/// Sends this thread's calls to tracks that nobody reads, or back again. The `Debug` of an argument
/// may call a traced function, and that is no part of the search.
pub fn toggle_mute() {
    MUTED.set(!MUTED.get());
    CURRENT.with(|current| {
        SPARE.with(|spare| current.iter().zip(spare).for_each(|(a, b)| a.swap(b)));
    });
}
