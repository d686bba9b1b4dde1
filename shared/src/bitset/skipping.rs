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
            align_loop(set.reach);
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
            align_loop(self.base);
        }
        Some(self.base + pop_lowest(&mut self.word))
    }
}

/// A bit for each word of the first block that is not empty.
#[target_feature(enable = "avx2")]
unsafe fn occupied(lines: &[Line]) -> u64 {
    let mut empty = !0_u64;
    for line in lines.iter().take(BLOCK).rev() {
        for half in [1, 0] {
            let words = unsafe { _mm256_load_si256(line.0[4 * half..].as_ptr().cast()) };
            let is_empty = _mm256_cmpeq_epi64(words, _mm256_setzero_si256());
            empty = empty << 4 | _mm256_movemask_pd(_mm256_castsi256_pd(is_empty)) as u64;
        }
    }
    !empty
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
/// 1.7 times as long if it lies across two cache lines, so this pads the code to the start of one.
#[inline(always)]
fn align_loop(after: usize) {
    // SAFETY: the padding does nothing.
    unsafe { asm!(".p2align 6 /* {0} */", in(reg) after, options(nomem, nostack)) };
}
