//! Goes through the members of a large set, past its empty words.
//!
//! Whether a word of a sparse set is empty is a branch that no processor can predict. Here one
//! mask answers it for 64 words.
//!
//! # Safety
//!
//! Only [`Skipping::new`] makes a `Skipping`, and only where there are AVX2 and BMI1. Each load
//! reads one half of a `Line`, which is 64 bytes with that alignment.

use super::set::Bitset;
use super::words::{flat, Line, LINE};
use std::arch::{asm, x86_64::*};

/// The lines that one mask covers.
const BLOCK: usize = 64 / LINE;
/// Up to this many positions, the masks cost more than they save.
const SMALL: usize = 1 << 14;

#[derive(Clone)]
pub struct Skipping<'a> {
    lines: &'a [Line],
    /// What is left of the current word, and the position of its bit 0.
    word: u64,
    base: usize,
    /// The words of the current block that are still to come and not empty, and its first word.
    occupied: u64,
    first: usize,
}

impl<'a> Skipping<'a> {
    /// `None` if the processor cannot do it, or the set is too small to gain.
    #[inline(always)]
    pub fn new(set: &'a Bitset) -> Option<Self> {
        if set.reach <= SMALL || !crate::cpu::has_avx2() {
            align_loop::<63>(set.reach);
            return None;
        }
        let lines = &set.lines[..set.reach.div_ceil(64 * LINE)];
        Some(Self { lines, word: 0, base: 0, occupied: 0, first: 0_usize.wrapping_sub(64) })
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<usize> {
        if self.word == 0 {
            while self.occupied == 0 {
                let first = self.first.wrapping_add(64);
                let lines = self.lines.get(first / LINE..)?;
                // SAFETY: see above.
                (self.occupied, self.first) = (unsafe { occupied(lines) }, first);
            }
            let index = self.first + pop_lowest(&mut self.occupied);
            // SAFETY: the mask has bits only for words that exist and are not empty.
            unsafe {
                self.word = *flat(self.lines).get_unchecked(index);
                std::hint::assert_unchecked(self.word != 0);
            }
            self.base = 64 * index;
            // This padding runs for every word, so it is only enough for the shortest loops.
            align_loop::<24>(self.base);
        }
        Some(self.base + pop_lowest(&mut self.word))
    }
}

/// A bit for each word of the first block that is not empty.
#[target_feature(enable = "avx2")]
unsafe fn occupied(lines: &[Line]) -> u64 {
    let Some(block) = lines.first_chunk::<BLOCK>() else {
        return flat(lines).iter().rfold(0, |mask, &word| mask << 1 | u64::from(word != 0));
    };
    let mut empty = 0;
    for half in [&block[4..], &block[..4]] {
        // SAFETY: see above.
        let mask = unsafe {
            let low = narrow(empty_words(&half[0]), empty_words(&half[1]));
            let high = narrow(empty_words(&half[2]), empty_words(&half[3]));
            _mm256_movemask_epi8(narrow(low, high))
        };
        empty = empty << 32 | u64::from(mask as u32);
    }
    !empty
}

/// Eight lanes, which are all ones where the word is empty. This and `narrow` are not closures,
/// because Rust 1.85 would compile those without AVX2.
#[inline(always)]
unsafe fn empty_words(line: &Line) -> __m256i {
    unsafe {
        let (words, zero) = (line.0.as_ptr().cast::<__m256i>(), _mm256_setzero_si256());
        narrow(_mm256_cmpeq_epi64(*words, zero), _mm256_cmpeq_epi64(*words.add(1), zero))
    }
}

/// Joins two vectors of answers in order, at half the width each.
#[inline(always)]
unsafe fn narrow(low: __m256i, high: __m256i) -> __m256i {
    unsafe { _mm256_permute4x64_epi64(_mm256_packs_epi16(low, high), 0b11_01_10_00) }
}

/// The caller's loop is not compiled for BMI1, so the one instruction is written out.
#[inline(always)]
fn pop_lowest(word: &mut u64) -> usize {
    let (lowest, mut rest) = (word.trailing_zeros() as usize, *word);
    // SAFETY: see above.
    unsafe { asm!("blsr {0}, {0}", inout(reg) rest, options(nomem, nostack)) };
    *word = rest;
    lowest
}

/// Once `after` is known, the loop over a word's members usually follows. A short one takes
/// 1.7 times as long if it lies across two cache lines, so this pads the code to the start of one,
/// if that takes at most `MOST` bytes.
#[inline(always)]
fn align_loop<const MOST: usize>(after: usize) {
    // SAFETY: the padding does nothing.
    unsafe { asm!(".p2align 6,,{} /* {} */", const MOST, in(reg) after, options(nomem, nostack)) };
}
