//! What each thread notes as it runs: its site, how often its loops ran, and how deep its stack is.
//!
//! Notes are volatile, so the optimiser keeps them in order. Atomics would also make it reload
//! everything else around them.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::sync::Mutex;

use super::{OUTSIDE, SITES, UNSEEN, memory};

/// The stack is measured whenever it has grown by this much.
const STACK_STEP: usize = 16 << 10;

struct Notes {
    site: Cell<u32>,
    /// Where the stack was at the first recursive call, and where it is next measured.
    base: Cell<usize>,
    floor: Cell<usize>,
    rounds: [Cell<u64>; SITES],
}

thread_local! {
    static NOTES: Notes = const {
        Notes {
            site: Cell::new(UNSEEN),
            base: Cell::new(0),
            floor: Cell::new(usize::MAX),
            rounds: [const { Cell::new(0) }; SITES],
        }
    };
    static MEMBERSHIP: Membership = const { Membership };
}

/// The addresses of the running threads' notes, and the rounds of the threads that have ended.
struct Threads(Vec<usize>, [u64; SITES]);

static THREADS: Mutex<Threads> = Mutex::new(Threads(Vec::new(), [0; SITES]));

#[inline(always)]
fn own() -> &'static Notes {
    // SAFETY: the notes last as long as their thread, which a reference to cells cannot leave.
    unsafe { &*NOTES.with(|notes: &Notes| notes as *const Notes) }
}

#[inline(always)]
fn write<T>(cell: &Cell<T>, value: T) {
    // SAFETY: only this thread writes. Others read whole aligned words, and any value will do.
    unsafe { cell.as_ptr().write_volatile(value) }
}

fn read<T>(cell: &Cell<T>) -> T {
    // SAFETY: as for `write`.
    unsafe { cell.as_ptr().read_volatile() }
}

impl Threads {
    fn running(&self) -> impl Iterator<Item = &Notes> {
        // SAFETY: a thread takes its address out of the list before its notes go.
        self.0.iter().map(|&address: &usize| unsafe { &*(address as *const Notes) })
    }
}

struct Membership;

impl Drop for Membership {
    fn drop(&mut self) {
        let mut threads = THREADS.lock().unwrap();
        threads.0.retain(|&address: &usize| address != own() as *const Notes as usize);
        (0..SITES).for_each(|site: usize| threads.1[site] += own().rounds[site].get());
    }
}

#[cold]
#[inline(never)]
fn join_the_list() {
    if MEMBERSHIP.try_with(|_: &Membership| ()).is_ok() {
        THREADS.lock().unwrap().0.push(own() as *const Notes as usize);
    }
}

/// Adds one sample of each running thread.
pub fn sample(samples: &mut [u64]) {
    THREADS.lock().unwrap().running().for_each(|it: &Notes| samples[read(&it.site) as usize] += 1);
}

pub fn all_rounds() -> Vec<u64> {
    let threads = THREADS.lock().unwrap();
    let running = |site: usize| threads.running().map(move |it: &Notes| read(&it.rounds[site]));
    (0..SITES).map(|site: usize| running(site).fold(threads.1[site], u64::wrapping_add)).collect()
}

#[inline(always)]
pub fn site() -> u32 {
    own().site.get()
}

#[inline(always)]
pub fn at(site: u32) {
    write(&own().site, site);
}

/// Notes its site again when the scope is left, in whatever way.
pub struct Return(u32);

impl Drop for Return {
    #[inline(always)]
    fn drop(&mut self) {
        at(self.0);
    }
}

#[inline(always)]
pub fn back_to(site: u32) -> Return {
    Return(site)
}

/// Begins a function or a closure.
#[inline(always)]
pub fn enter() -> Return {
    let caller = site();
    if caller == UNSEEN {
        join_the_list();
        return Return(OUTSIDE);
    }
    Return(caller)
}

/// Begins a recursive one.
#[inline(always)]
pub fn recurse(function: u32) -> Return {
    let marker = MaybeUninit::<u8>::uninit();
    add_rounds(function, 1);
    if (marker.as_ptr() as usize) < own().floor.get() {
        deepen(function, marker.as_ptr() as usize);
    }
    enter()
}

#[cold]
#[inline(never)]
fn deepen(function: u32, here: usize) {
    own().base.set(own().base.get().max(here));
    own().floor.set(here - STACK_STEP);
    memory::stack(function, own().base.get() - here);
}

#[inline(always)]
pub fn rounds(site: u32) -> u64 {
    own().rounds[site as usize].get()
}

#[inline(always)]
pub fn set_rounds(site: u32, rounds: u64) {
    write(&own().rounds[site as usize], rounds);
}

#[inline(always)]
pub fn add_rounds(site: u32, more: u64) {
    set_rounds(site, rounds(site).wrapping_add(more));
}
