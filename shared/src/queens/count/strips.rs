//! Strips: a few rows with a queen in each, kept as the diagonals that the queens stand on.
//!
//! Rows are numbered from the middle of the board outward, so the same strip serves above and
//! below it. A queen sets bit `column + row` of a word's low 32 bits, and the same for its mirrored
//! column in the high 32. So moving a strip out by a row is a shift by one, and two strips are at
//! peace when they share no bit.

use super::lanes::{Lanes, MAX_LANES};

/// Fills the unused lanes of a vector. It clashes with every queen.
pub const PADDING: u64 = u64::MAX;

/// The strip of one queen, in row 0.
pub fn lone_queen(size: usize, column: usize) -> u64 {
    (1 << column) | (1 << (32 + size - 1 - column))
}

/// A list of strips. It keeps spare room behind its end, where whole vectors can be stored.
#[derive(Default)]
pub struct Strips {
    words: Vec<u64>,
    pub len: usize,
}

impl Strips {
    pub fn as_slice(&self) -> &[u64] {
        &self.words[..self.len]
    }

    /// Pads the list to a whole number of vectors.
    pub fn pad(&mut self) {
        let missing = self.len.wrapping_neg() % MAX_LANES;
        self.room_for(missing).fill(PADDING);
        self.len += missing;
    }

    #[inline(always)]
    fn room_for(&mut self, more: usize) -> &mut [u64] {
        let end = self.len + more;
        if self.words.len() < end {
            self.words.resize(end, 0);
        }
        &mut self.words[self.len..end]
    }

    /// Appends those of `strips` whose bits under `mask` are `wanted`.
    #[inline(always)]
    pub fn append_matching<L: Lanes>(&mut self, strips: &[u64], mask: u64, wanted: u64) {
        let (room, mut kept) = (self.room_for(strips.len()), 0);
        let vectors = strips.chunks_exact(L::COUNT);
        for &strip in vectors.remainder() {
            kept += strip.store_where_equal(strip & mask, wanted, &mut room[kept..]);
        }
        for vector in vectors {
            let (vector, out) = (L::load(vector), &mut room[kept..]);
            kept += vector.store_where_equal(vector & L::splat(mask), L::splat(wanted), out);
        }
        self.len += kept;
    }

    /// Appends the union of each of `inner`, which is padded, with each of `outer`, where the two
    /// are at peace with each other and keep off the `taken` diagonals.
    #[inline(always)]
    pub fn append_unions<L: Lanes>(&mut self, inner: &[u64], outer: &[u64], taken: u64) {
        let (room, mut kept) = (self.room_for(inner.len() * outer.len()), 0);
        for inner in inner.chunks_exact(L::COUNT) {
            let inner = L::load(inner);
            // One comparison makes all three checks. Where `inner` keeps off `taken`, `clash` is
            // zero and `guarded` is their union. Elsewhere `guarded` lacks the bits of `clash`.
            let (guarded, clash) = (inner ^ L::splat(taken), inner & L::splat(taken));
            for &outer in outer {
                let outer = L::splat(outer);
                kept +=
                    (inner ^ outer).store_where_equal(guarded & outer, clash, &mut room[kept..]);
            }
        }
        self.len += kept;
    }
}
