//! What each thread notes as it runs: its site, how often its loops ran, and how deep its stack is.
//!
//! Notes are volatile, so the optimiser keeps them in order. Atomics would also make it reload
//! everything else around them.

use std::cell::Cell;
use std::sync::Mutex;

use super::{OUTSIDE, SITES, UNSEEN, memory, session};

/// The stack is measured whenever it has grown by this much.
const STACK_STEP: usize = 16 << 10;

struct Notes {
    site: Cell<u32>,
    /// Where the stack is next measured.
    floor: Cell<usize>,
    rounds: [Cell<u64>; SITES],
}

thread_local! {
    static NOTES: Notes = const {
        Notes {
            site: Cell::new(UNSEEN),
            floor: Cell::new(usize::MAX),
            rounds: [const { Cell::new(0) }; SITES],
        }
    };
    static MEMBERSHIP: Membership = const { Membership };
}

struct Threads {
    /// The addresses of the running threads' notes.
    running: Vec<usize>,
    /// Those of the threads that have ended.
    rounds: [u64; SITES],
    samples: [u64; SITES],
}

static THREADS: Mutex<Threads> =
    Mutex::new(Threads { running: Vec::new(), rounds: [0; SITES], samples: [0; SITES] });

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

fn notes(running: &[usize]) -> impl Iterator<Item = &Notes> {
    // SAFETY: a thread takes its address out of the list before its notes go.
    running.iter().map(|&address: &usize| unsafe { &*(address as *const Notes) })
}

struct Membership;

impl Drop for Membership {
    fn drop(&mut self) {
        let mut threads = THREADS.lock().unwrap();
        threads.running.retain(|&address: &usize| address != own() as *const Notes as usize);
        (0..SITES).for_each(|site: usize| threads.rounds[site] += own().rounds[site].get());
    }
}

#[cold]
#[inline(never)]
fn join_the_list() {
    if MEMBERSHIP.try_with(|_: &Membership| ()).is_ok() {
        THREADS.lock().unwrap().running.push(own() as *const Notes as usize);
    }
}

/// Adds one sample of each running thread.
pub fn sample() {
    let Threads { running, samples, .. } = &mut *THREADS.lock().unwrap();
    notes(running).for_each(|it: &Notes| samples[read(&it.site) as usize] += 1);
}

pub fn samples_and_rounds() -> [[u64; SITES]; 2] {
    let Threads { running, rounds, samples } = &*THREADS.lock().unwrap();
    let of_running = |site: usize| notes(running).map(move |it: &Notes| read(&it.rounds[site]));
    [*samples, std::array::from_fn(|site| of_running(site).fold(rounds[site], u64::wrapping_add))]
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

/// Follows `enter` in a recursive one, whose guard shows where the stack is.
#[inline(always)]
pub fn recurse(function: u32, guard: &Return) {
    add_rounds(function, 1);
    if (guard as *const Return as usize) < own().floor.get() {
        deepen(function, guard as *const Return as usize);
    }
}

#[cold]
#[inline(never)]
fn deepen(function: u32, here: usize) {
    own().floor.set(here - STACK_STEP);
    memory::stack(function, session::check_stack(here));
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
