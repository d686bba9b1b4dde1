//! Keeps the live bytes of each site, and a copy of them from the peak.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::mem::size_of;
use std::sync::Mutex;
use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed};

use super::session::{self, Ending, settings};
use super::{OVERHEAD, SITES, notes, pages};

/// Each block ends with its site. At the start, that would cost a whole unit of alignment.
const TAG: usize = size_of::<u32>();
/// Of a block this large, only the pages that were touched count, as on the judge.
const LARGE: usize = 1 << 20;
/// The peak is looked for whenever a thread's memory has grown by this much, and by a hundredth.
const STEP: isize = 16 << 10;

static LIVE: [AtomicIsize; SITES] = [const { AtomicIsize::new(0) }; SITES];
static PEAK: Mutex<Peak> = Mutex::new(Peak { bytes: [0; SITES], sparse: [None; 64] });

struct Peak {
    bytes: [isize; SITES],
    /// The large blocks that are not yet known to be wholly touched.
    sparse: [Option<Block>; 64],
}

#[derive(Clone, Copy)]
struct Block {
    site: u32,
    start: usize,
    size: usize,
}

/// Keeps the present state if it is the largest so far, and gives that. It must not allocate.
#[inline(never)]
pub fn measure() -> [isize; SITES] {
    let mut peak = PEAK.lock().unwrap();
    let mut bytes: [isize; SITES] = std::array::from_fn(|site: usize| LIVE[site].load(Relaxed));
    let highest: isize = peak.bytes.iter().sum();
    if bytes.iter().sum::<isize>() <= highest {
        return peak.bytes;
    }
    for entry in &mut peak.sparse {
        let Some(block) = *entry else { continue };
        let untouched = pages::untouched(block.start, block.size);
        bytes[block.site as usize] -= untouched as isize;
        *entry = Some(block).filter(|_| untouched > 0);
    }
    let total: isize = bytes.iter().sum();
    if total <= highest {
        return peak.bytes;
    }
    peak.bytes = bytes;
    drop(peak);
    if session::is_running() && total > settings().memory as isize {
        session::stop(Ending::TooLarge);
    }
    bytes
}

#[inline]
fn count(site: u32, bytes: isize) {
    thread_local!(static HELD_AND_NEXT: Cell<(isize, isize)> = const { Cell::new((0, 0)) });
    LIVE[site as usize].fetch_add(bytes, Relaxed);
    let (held, next) = HELD_AND_NEXT.get();
    let held = held + bytes;
    HELD_AND_NEXT.set((held, if held > next { held + STEP.max(held / 100) } else { next }));
    if held > next {
        measure();
    }
}

/// Counts a block as the usual allocator holds it, with its header and rounding.
#[inline]
fn count_block(block: Block, sign: isize) {
    let held = |size: usize| ((size + 8 + 15) & !15).max(32) as isize;
    let overhead = held(block.size + TAG) - held(block.size);
    if overhead > 0 {
        LIVE[OVERHEAD as usize].fetch_add(sign * overhead, Relaxed);
    }
    count(block.site, sign * held(block.size));
}

#[inline]
fn add(block: Block) {
    if block.size >= LARGE {
        let mut peak = PEAK.lock().unwrap();
        if let Some(free) = peak.sparse.iter_mut().find(|it| it.is_none()) {
            *free = Some(block);
        }
    }
    count_block(block, 1);
}

#[inline]
fn remove(block: Block) {
    if block.size >= LARGE {
        // It may have been filled since the last allocation.
        measure();
    }
    count_block(block, -1);
    if block.size >= LARGE {
        for entry in &mut PEAK.lock().unwrap().sparse {
            *entry = entry.filter(|it: &Block| it.start != block.start);
        }
    }
}

/// A stack's pages stay in memory after its calls return, so only growth counts.
pub fn stack(function: u32, depth: usize) {
    static DEEPEST: AtomicUsize = AtomicUsize::new(0);
    count(function, depth.saturating_sub(DEEPEST.fetch_max(depth, Relaxed)) as isize);
}

#[inline(always)]
fn is_new<T>(site: u32) -> bool {
    size_of::<T>() >= STEP as usize && LIVE[site as usize].load(Relaxed) == 0
}

/// Counts a local variable.
#[inline(always)]
pub fn array<T>(site: u32, _: &T) {
    if is_new::<T>(site) {
        count(site, size_of::<T>() as isize);
    }
}

/// Counts a static.
#[inline(always)]
pub fn global<T>(site: u32, start: *const T) {
    if is_new::<T>(site) {
        add(Block { site, start: start as usize, size: size_of::<T>() });
    }
}

struct Counting;

// With the GNU tools for Windows, a thread-local variable itself needs the allocator.
#[cfg_attr(not(any(test, all(windows, target_env = "gnu"))), global_allocator)]
static ALLOCATOR: Counting = Counting;

fn with_tag(layout: Layout) -> Layout {
    Layout::from_size_align(layout.size() + TAG, layout.align()).unwrap_or(layout)
}

/// `start` is null, or has room for `size` bytes and a tag.
unsafe fn tagged(start: *mut u8, size: usize) -> *mut u8 {
    let site = notes::site();
    if start.is_null() {
        count(site, size.min(isize::MAX as usize / 2) as isize);
        session::stop(Ending::TooLarge);
    }
    unsafe { start.add(size).cast::<u32>().write_unaligned(site) };
    add(Block { site, start: start as usize, size });
    start
}

/// `start` and `size` went through `tagged`.
unsafe fn release(start: *mut u8, size: usize) {
    let site = unsafe { start.add(size).cast::<u32>().read_unaligned() };
    remove(Block { site, start: start as usize, size });
}

// SAFETY: every call goes to `System`, always with the same room added for the tag. A layout too
// large for that is also too large to be granted.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { tagged(System.alloc(with_tag(layout)), layout.size()) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { tagged(System.alloc_zeroed(with_tag(layout)), layout.size()) }
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            release(start, layout.size());
            tagged(System.realloc(start, with_tag(layout), size + TAG), size)
        }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        unsafe {
            release(start, layout.size());
            System.dealloc(start, with_tag(layout));
        }
    }
}
