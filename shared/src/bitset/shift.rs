//! Shifts, alone and fused with a union. Each is one pass, in the direction in which it reads only
//! words that it has not yet written, so it needs no copy.

use super::set::Bitset;
use super::words::{flat, flat_mut, LINE};
use crate::cpu::vectorised;
use std::cell::Cell;

impl Bitset {
    /// `set |= set << by`: the step of a subset sum.
    pub fn or_shl(&mut self, by: usize) {
        self.merge_up(None, by, |old, moved| old | moved);
    }

    /// `set |= set >> by`.
    pub fn or_shr(&mut self, by: usize) {
        self.merge_down(None, by, |old, moved| old | moved);
    }

    /// `set |= other << by`.
    #[track_caller]
    pub fn or_shl_from(&mut self, other: &Self, by: usize) {
        self.check_capacity(other);
        self.merge_up(Some(other), by, |old, moved| old | moved);
    }

    /// `set |= other >> by`.
    #[track_caller]
    pub fn or_shr_from(&mut self, other: &Self, by: usize) {
        self.check_capacity(other);
        self.merge_down(Some(other), by, |old, moved| old | moved);
    }

    pub(super) fn move_up(&mut self, by: usize) {
        self.merge_up(None, by, |_, moved| moved);
        flat_mut(&mut self.lines).iter_mut().take(by / 64).for_each(|word| *word = 0);
    }

    pub(super) fn move_down(&mut self, by: usize) {
        self.merge_down(None, by, |_, moved| moved);
        let end = self.reach.get().div_ceil(64);
        flat_mut(&mut self.lines)[end.saturating_sub(by / 64)..end].fill(0);
        self.reach.set(self.reach.get().saturating_sub(by));
    }

    /// Merges `other << by`, or else this set's own shift, into the words that it can reach.
    #[inline(always)]
    fn merge_up(&mut self, other: Option<&Self>, by: usize, merge: impl Fn(u64, u64) -> u64) {
        let reach = other.unwrap_or(self).reach.get().saturating_add(by).min(self.capacity);
        self.reach.raise(reach);
        self.floor.lower(other.unwrap_or(self).floor.get());
        let end = reach.div_ceil(64).next_multiple_of(LINE);
        if by / 64 < end {
            let (words, bits) = (cells(flat_mut(&mut self.lines)), by % 64);
            let join = move |high: u64, low: u64| high << bits | low >> 1 >> (63 - bits);
            match other {
                Some(other) => up(&words[by / 64..end], flat(&other.lines), join, merge),
                None => up(&words[by / 64..end], words, join, merge),
            }
            self.trim();
        }
    }

    /// Merges `other >> by`, or else this set's own shift, into the words that it can reach.
    #[inline(always)]
    fn merge_down(&mut self, other: Option<&Self>, by: usize, merge: impl Fn(u64, u64) -> u64) {
        let reach = other.unwrap_or(self).reach.get();
        self.reach.raise(reach.saturating_sub(by));
        self.floor.lower(other.unwrap_or(self).floor.get().saturating_sub(by));
        let source = by / 64..reach.div_ceil(64);
        if !source.is_empty() {
            let (words, bits) = (cells(flat_mut(&mut self.lines)), by % 64);
            let join = move |high: u64, low: u64| low >> bits | high << 1 << (63 - bits);
            match other {
                Some(other) => down(words, &flat(&other.lines)[source], join, merge),
                None => down(words, &words[source], join, merge),
            }
        }
    }
}

/// Cells let a shift read and write the same words.
fn cells(words: &mut [u64]) -> &[Cell<u64>] {
    Cell::from_mut(words).as_slice_of_cells()
}

trait Source {
    fn read(&self) -> u64;
}

impl Source for u64 {
    #[inline(always)]
    fn read(&self) -> u64 {
        *self
    }
}

impl Source for Cell<u64> {
    #[inline(always)]
    fn read(&self) -> u64 {
        self.get()
    }
}

/// Merges `from[i]` joined with `from[i - 1]` into each `to[i]`, from the last down.
#[inline(always)]
fn up(
    to: &[Cell<u64>],
    from: &[impl Source],
    join: impl Fn(u64, u64) -> u64 + Copy,
    merge: impl Fn(u64, u64) -> u64,
) {
    let (len, merge) = (to.len(), &merge);
    vectorised(
        #[inline(always)]
        move || {
            let sources = from[1..len].rchunks_exact(LINE).zip(from[..len - 1].rchunks_exact(LINE));
            for (to, (high, low)) in to[1..].rchunks_exact(LINE).zip(sources) {
                merge_line(to, high, low, join, merge);
            }
        },
    );
    for i in (0..=(len - 1) % LINE).rev() {
        let low = if i > 0 { from[i - 1].read() } else { 0 };
        to[i].set(merge(to[i].get(), join(from[i].read(), low)));
    }
}

/// Merges each `from[i]` joined with `from[i + 1]` into `to[i]`, from the first up.
#[inline(always)]
fn down(
    to: &[Cell<u64>],
    from: &[impl Source],
    join: impl Fn(u64, u64) -> u64 + Copy,
    merge: impl Fn(u64, u64) -> u64,
) {
    let (len, merge) = (from.len(), &merge);
    vectorised(
        #[inline(always)]
        move || {
            let sources = from[1..].chunks_exact(LINE).zip(from.chunks_exact(LINE));
            for (to, (high, low)) in to.chunks_exact(LINE).zip(sources) {
                merge_line(to, high, low, join, merge);
            }
        },
    );
    for i in (len - 1) / LINE * LINE..len {
        let high = from.get(i + 1).map_or(0, Source::read);
        to[i].set(merge(to[i].get(), join(high, from[i].read())));
    }
}

/// Reads a whole line before it writes any, which lets the compiler use vectors.
#[inline(always)]
fn merge_line<S: Source>(
    to: &[Cell<u64>],
    high: &[S],
    low: &[S],
    join: impl Fn(u64, u64) -> u64,
    merge: impl Fn(u64, u64) -> u64,
) {
    let line: [u64; LINE] =
        std::array::from_fn(|i| merge(to[i].get(), join(high[i].read(), low[i].read())));
    for i in 0..LINE {
        to[i].set(line[i]);
    }
}
