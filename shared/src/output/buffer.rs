//! The text that a fast `Output` holds. A write takes no lock: it appends, and then publishes the new
//! length. So the [queue](stdout) of standard output can collect the text at any time.
//!
//! # Safety
//!
//! The bytes below `len` are written, and others read only those, under the queue's lock. The owner
//! changes them only under that lock too, and appends only above `len`, which no one else stores.
//! Another thread may set `room` to 0 at any time; it is never above `CAPACITY`.

use super::{decimal, stdout};
use std::io::{self, Write};
use std::mem::MaybeUninit;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicUsize};
use std::sync::{Arc, Mutex};

/// Output is sent in pieces of exactly this size. The kernel takes whole aligned pages into a file
/// far faster than pieces that end anywhere.
const PIECE: usize = 1 << 16;
const CAPACITY: usize = PIECE + decimal::ROOM;

struct Page {
    len: AtomicUsize,
    /// It is 0 while another page has its turn, which keeps standard output in order.
    room: AtomicUsize,
    /// How much the queue has collected.
    taken: AtomicUsize,
    /// Atomic only so that they may be written through a shared reference.
    bytes: MaybeUninit<[AtomicU8; CAPACITY]>,
}

impl Page {
    #[inline]
    fn start(&self) -> *mut u8 {
        self.bytes.as_ptr() as *mut u8
    }

    fn text(&self) -> &[u8] {
        unsafe { std::slice::from_raw_parts(self.start(), self.len.load(Acquire)) }
    }
}

static STDOUT_PAGES: Mutex<Vec<Arc<Page>>> = Mutex::new(Vec::new());

/// Changes the list under the queue's lock, so that the hook at exit has only that one to check.
fn change_pages(change: impl FnOnce(&mut Vec<Arc<Page>>)) {
    let mut queue = stdout::QUEUE.lock().unwrap();
    queue.collect = collect;
    change(&mut STDOUT_PAGES.lock().unwrap());
}

fn collect(queue: &mut Vec<u8>) {
    for page in &*STDOUT_PAGES.lock().unwrap() {
        let text = page.text();
        queue.extend_from_slice(&text[page.taken.swap(text.len(), Relaxed)..]);
    }
}

pub struct Buffer {
    page: Arc<Page>,
    is_stdout: bool,
}

impl Buffer {
    pub fn new(is_stdout: bool) -> Self {
        let [len, room, taken] = [0; 3].map(AtomicUsize::new);
        let page = Arc::new(Page { len, room, taken, bytes: MaybeUninit::uninit() });
        if is_stdout {
            change_pages(|pages| pages.push(page.clone()));
        }
        Self { page, is_stdout }
    }

    /// False if there is no room for `most` bytes. Otherwise `fill` must write as many as it says.
    #[inline(always)]
    unsafe fn append(&mut self, most: usize, fill: impl FnOnce(*mut u8) -> usize) -> bool {
        let page = &*self.page;
        let len = page.len.load(Relaxed);
        let fits = len + most <= page.room.load(Relaxed);
        if fits {
            page.len.store(len + fill(unsafe { page.start().add(len) }), Release);
        }
        fits
    }

    #[inline(always)]
    pub fn try_bytes(&mut self, bytes: &[u8]) -> bool {
        unsafe {
            self.append(bytes.len(), |to| {
                to.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
                bytes.len()
            })
        }
    }

    #[inline(always)]
    pub fn try_number(&mut self, negative: Option<bool>, size: u64, end: &[u8]) -> bool {
        unsafe {
            self.append(
                decimal::ROOM,
                #[inline(always)]
                |to| decimal::write(to, negative, size, end),
            )
        }
    }

    /// Sends a piece if there is one, or else takes the turn. Gives the room that is left.
    #[cold]
    pub fn make_room(&mut self, writer: &mut impl Write) -> usize {
        if self.page.text().len() >= PIECE {
            stdout::check(self.send(PIECE, writer));
        } else if self.page.room.load(Relaxed) == 0 {
            if self.is_stdout {
                stdout::write(&[]);
                change_pages(|pages| pages.iter().for_each(|page| page.room.store(0, Relaxed)));
            }
            self.page.room.store(CAPACITY, Relaxed);
        }
        CAPACITY - self.page.text().len()
    }

    pub fn send_all(&mut self, writer: &mut impl Write) {
        stdout::check(self.send(self.page.text().len(), writer));
        if self.is_stdout {
            stdout::flush();
        }
    }

    /// Hands the first `count` bytes to the writer, after the queue's, which are older. A failure
    /// empties the page, so that the hook at exit does not fail again.
    fn send(&mut self, count: usize, writer: &mut impl Write) -> io::Result<()> {
        let mut queue = self.is_stdout.then(|| stdout::QUEUE.lock().unwrap());
        let older = queue.as_mut().map(|queue| writer.write_all(queue.text.drain(..).as_slice()));
        let (page, text) = (&*self.page, self.page.text());
        let taken = page.taken.load(Relaxed).min(count);
        let result = older.unwrap_or(Ok(())).and_then(|()| writer.write_all(&text[taken..count]));
        let rest = if result.is_ok() { text.len() - count } else { 0 };
        unsafe { page.start().copy_from(page.start().add(count), rest) };
        page.taken.store((page.taken.load(Relaxed) - taken).min(rest), Relaxed);
        page.len.store(rest, Release);
        result
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if self.is_stdout {
            change_pages(|pages| pages.retain(|page| !Arc::ptr_eq(page, &self.page)));
        }
    }
}
