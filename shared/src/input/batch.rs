//! Words found, and parsed as integers, ahead of their use.
//!
//! Code that needs AVX2 cannot be inlined into a solution built without it, and a call for each
//! number would cost more than it saves. So hundreds are parsed in one call, and reading one is
//! then a load and a range check. Only bytes that have already arrived are looked at.
//!
//! # Safety
//!
//! `values` always ends with an extra `ODD`, which is never taken. So `taken` stays a valid index,
//! and the range check also finds the end of the batch. `avx2::parse`, during which the `ODD` is
//! missing, does not panic.

use super::scanner::ODD;
use super::stdin::{Window, LEFT};

/// Integers read singly before the first batch. Asking the processor for its features traps in a
/// virtual machine, which would cost a small input more than all of its parsing.
const FIRST_DELAY: u64 = 2048;
/// Integers read singly after a batch was thrown away, which bounds the waste.
const DELAY: u64 = 128;

pub struct Batch {
    values: Vec<i64>,
    /// Where each word ends in the buffer's window.
    ends: Vec<u32>,
    taken: usize,
    /// Grows with each integer that is read singly; a batch is due at `FIRST_DELAY`.
    credit: u64,
    is_stdin: bool,
}

impl Batch {
    pub fn new() -> Self {
        Self { values: vec![ODD], ends: Vec::new(), taken: 0, credit: 0, is_stdin: false }
    }

    /// Whether the scanner may have to catch up with it.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.values.len() > 1
    }

    #[inline]
    pub fn has_more(&self) -> bool {
        self.taken + 1 < self.values.len()
    }

    /// The next word, if there is one and it is an integer that fits in `T` and is `allowed`.
    #[inline]
    pub fn take_integer<T: TryFrom<i64>>(&mut self, allowed: impl Fn(&T) -> bool) -> Option<T> {
        // SAFETY: see above.
        let value = unsafe { *self.values.get_unchecked(self.taken) };
        let value = T::try_from(value).ok().filter(|fitted| value != ODD && allowed(fitted))?;
        self.taken += 1;
        Some(value)
    }

    /// Counts the next word as taken, or closes a batch that has no more. Gives where the word
    /// before it ends, if that was in the batch.
    #[inline]
    pub fn pass(&mut self) -> Option<usize> {
        if !self.is_open() {
            return None;
        }
        let place = self.ends.get(self.taken.wrapping_sub(1)).map(|&end| end as usize);
        if self.has_more() {
            self.taken += 1;
        } else {
            self.close();
        }
        place
    }

    /// Forgets the batch. If that wastes some of it, the next one has to wait.
    #[inline]
    pub fn close(&mut self) {
        if self.has_more() {
            self.credit = FIRST_DELAY - DELAY;
        }
        self.values.truncate(1);
        (self.values[0], self.taken) = (ODD, 0);
    }

    /// Called after each integer that was read singly.
    #[inline]
    pub fn offer(&mut self, text: &Window) {
        self.is_stdin = text.is_stdin;
        self.credit += 1;
        #[cfg(target_arch = "x86_64")]
        if self.credit > FIRST_DELAY && !self.is_open() {
            super::avx2::parse(
                &text.bytes[..text.end],
                text.start,
                &mut self.ends,
                &mut self.values,
            );
            self.values.push(ODD);
        }
    }
}

/// The scanner has just left its window to the next `Input`, and must still catch up.
impl Drop for Batch {
    #[inline]
    fn drop(&mut self) {
        let Some(place) = self.pass().filter(|_| self.is_stdin) else { return };
        if let Some(Some(window)) = &mut *LEFT.lock().unwrap() {
            window.start = place;
        }
    }
}
