//! Going through the members.
//!
//! Whether a word of a sparse set is empty is a branch that no processor can predict. Here one
//! mask answers it for a block of 64 words.

use super::set::Bitset;
use super::words::flat;
use std::fmt;

/// The members of a [`Bitset`], in increasing order.
#[derive(Clone)]
pub struct Members<'a> {
    words: &'a [u64],
    /// What is left of the current word, and the position of its bit 0.
    word: u64,
    base: usize,
    /// The words of the current block that are still to come and not empty, and its first word.
    occupied: u64,
    first: usize,
}

impl Bitset {
    /// The members, in increasing order.
    #[inline]
    pub fn iter(&self) -> Members<'_> {
        let (first, end) =
            self.lowest().map_or((0, 0), |it| (it / 64, self.reach.get().div_ceil(64)));
        let words = &flat(&self.lines)[..end];
        Members { words, word: 0, base: 0, occupied: occupied(&words[first..]), first }
    }
}

impl Iterator for Members<'_> {
    type Item = usize;
    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.word == 0 {
            while self.occupied == 0 {
                self.occupied = occupied(self.words.get(self.first + 64..)?);
                self.first += 64;
            }
            let index = self.first + pop_lowest(&mut self.occupied);
            (self.word, self.base) = (self.words[index], 64 * index);
        }
        Some(self.base + pop_lowest(&mut self.word))
    }
}

/// A bit for each of the first 64 words that is not empty.
#[inline]
fn occupied(words: &[u64]) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(mask) = words.first_chunk().and_then(super::avx2::occupied) {
        return mask;
    }
    words.iter().take(64).rfold(0, |mask, &word| mask << 1 | u64::from(word != 0))
}

#[inline(always)]
fn pop_lowest(word: &mut u64) -> usize {
    let lowest = word.trailing_zeros() as usize;
    *word &= *word - 1;
    lowest
}

impl<'a> IntoIterator for &'a Bitset {
    type Item = usize;
    type IntoIter = Members<'a>;
    #[inline]
    fn into_iter(self) -> Members<'a> {
        self.iter()
    }
}

impl fmt::Debug for Bitset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(self).finish()
    }
}
