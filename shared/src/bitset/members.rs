//! Going through the members.

use super::set::Bitset;
#[cfg(target_arch = "x86_64")]
use super::skipping::Skipping;
use super::words::flat;
use std::{fmt, slice};

/// The members of a [`Bitset`], in increasing order.
#[derive(Clone)]
pub struct Members<'a> {
    /// What is left of the current word, and the position of its bit 0.
    word: u64,
    base: usize,
    rest: slice::Iter<'a, u64>,
    /// Does the work instead, where it is faster.
    #[cfg(target_arch = "x86_64")]
    skipping: Option<Skipping<'a>>,
}

impl Bitset {
    /// The members, in increasing order.
    #[inline]
    pub fn iter(&self) -> Members<'_> {
        Members {
            word: 0,
            base: 0_usize.wrapping_sub(64),
            rest: flat(&self.lines)[..self.reach.div_ceil(64)].iter(),
            #[cfg(target_arch = "x86_64")]
            skipping: Skipping::new(self),
        }
    }
}

impl Iterator for Members<'_> {
    type Item = usize;
    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        #[cfg(target_arch = "x86_64")]
        if let Some(skipping) = &mut self.skipping {
            return skipping.next();
        }
        while self.word == 0 {
            self.word = *self.rest.next()?;
            self.base = self.base.wrapping_add(64);
        }
        let member = self.base + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(member)
    }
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
