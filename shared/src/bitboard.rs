//! A set of small integers in one machine word. Every operation is a few instructions.
//!
//! ```
//! use shared::bitboard::Bitboard;
//!
//! let row: Bitboard<u32> = Bitboard::below(8);
//! let queen = Bitboard::single(3);
//! let attacked = queen | queen << 1 | queen >> 1;
//! assert_eq!((row - attacked).into_iter().collect::<Vec<_>>(), [0, 1, 5, 6, 7]);
//!
//! // A table with an entry for each subset: the number of orders in which it can be visited.
//! let cities: Bitboard<u32> = Bitboard::below(4);
//! let mut orders = vec![1; 1 << 4];
//! for visited in cities.subsets().skip(1) {
//!     let ending_in = |last| orders[visited - Bitboard::single(last)];
//!     orders[visited] = visited.into_iter().map(ending_in).sum();
//! }
//! assert_eq!(orders[cities], 24);
//! assert_eq!(cities.subsets_of_len(2).count(), 6);
//! ```
//!
//! Tested against `BTreeSet` for every word type.

#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor, Index, IndexMut, Not, Shl, Shr, Sub};
use std::ops::{BitAndAssign, BitOrAssign, BitXorAssign, SubAssign};

/// What a [`Bitboard`] is stored in: `u16`, `u32`, `u64` or `u128`.
pub trait Word:
    Copy
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
    + Sub<Output = Self>
{
    /// How many members fit.
    const CAPACITY: usize;
    /// No bit set.
    const ZERO: Self;
    /// Only bit 0 set.
    const ONE: Self;
    /// How many bits are set.
    fn ones(self) -> usize;
    /// The position of the lowest set bit.
    fn lowest_one(self) -> usize;
    /// The position of the highest set bit.
    fn highest_one(self) -> usize;
}

macro_rules! impl_word {
    ($($word:ty)*) => {$(
        impl Word for $word {
            const CAPACITY: usize = <$word>::BITS as usize;
            const ZERO: Self = 0;
            const ONE: Self = 1;
            #[inline]
            fn ones(self) -> usize {
                self.count_ones() as usize
            }
            #[inline]
            fn lowest_one(self) -> usize {
                self.trailing_zeros() as usize
            }
            #[inline]
            fn highest_one(self) -> usize {
                self.ilog2() as usize
            }
        }
    )*};
}
impl_word!(u16 u32 u64 u128);

/// The set whose members are the positions of the word's set bits.
///
/// `|` is union, `&` intersection, `-` difference, `^` symmetric difference and `!` complement.
/// `<< k` adds `k` to every member and `>> k` subtracts it; members that leave the word vanish.
/// A position outside the word is never a member, and adding one panics in every build.
/// `table[set]` is the entry of a slice, array or vector at the set's word.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Bitboard<W>(pub W);

impl<W: Word> Bitboard<W> {
    /// The set without members.
    pub const EMPTY: Self = Self(W::ZERO);

    /// The set of `member` alone.
    #[inline]
    #[track_caller]
    pub fn single(member: usize) -> Self {
        if member >= W::CAPACITY {
            refuse(member, W::CAPACITY);
        }
        Self(W::ONE << member)
    }

    /// The set of `0..end`, where `end` may be the word's whole width.
    #[inline]
    #[track_caller]
    pub fn below(end: usize) -> Self {
        Self(if end == W::CAPACITY { !W::ZERO } else { Self::single(end).0 - W::ONE })
    }

    /// Whether there is no member.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == W::ZERO
    }

    /// How many members there are.
    #[inline]
    pub fn len(self) -> usize {
        self.0.ones()
    }

    /// Whether `member` is in the set.
    #[inline]
    pub fn contains(self, member: usize) -> bool {
        (self >> member).0 & W::ONE != W::ZERO
    }

    /// Adds `member`.
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, member: usize) {
        *self |= Self::single(member);
    }

    /// Takes `member` out, if it is there.
    #[inline]
    pub fn remove(&mut self, member: usize) {
        *self -= Self(W::ONE) << member;
    }

    /// The smallest member.
    #[inline]
    pub fn lowest(self) -> Option<usize> {
        (!self.is_empty()).then(|| self.0.lowest_one())
    }

    /// The largest member.
    #[inline]
    pub fn highest(self) -> Option<usize> {
        (!self.is_empty()).then(|| self.0.highest_one())
    }

    /// Takes the smallest member out and returns it.
    #[inline]
    pub fn pop_lowest(&mut self) -> Option<usize> {
        let lowest = self.lowest()?;
        // Subtracting one flips the lowest set bit and the zeros below it, and nothing else.
        self.0 = self.0 & (self.0 - W::ONE);
        Some(lowest)
    }

    /// Every subset, from the empty one to the whole set, in increasing order as numbers.
    /// So each comes after its own subsets.
    #[inline]
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        // Counting down through the members that are left out skips the gaps in the set.
        std::iter::successors(Some(Self::EMPTY), move |&last| {
            (last != self).then(|| self - Self((self - last).0 - W::ONE))
        })
    }

    /// Every subset that has `len` members, in increasing order as numbers.
    #[inline]
    pub fn subsets_of_len(self, len: usize) -> impl Iterator<Item = Self> {
        let first = (len <= self.len()).then(|| self.into_iter().take(len).collect());
        // Gosper's hack: the top of the lowest run of members moves to the next free place, and
        // the rest of that run starts again from the bottom.
        std::iter::successors(first, move |&last: &Self| {
            let lowest = W::ONE << last.lowest()?;
            let free = self - last;
            (free - Self(lowest - W::ONE)).lowest()?;
            let moved = self - Self(free.0 - lowest);
            let (mut run, mut above) = (last - moved - Self(lowest), self);
            while run.pop_lowest().is_some() {
                above.pop_lowest();
            }
            Some(moved | (self - above))
        })
    }
}

#[cold]
#[track_caller]
fn refuse(position: usize, capacity: usize) -> ! {
    panic!("{position} is outside a Bitboard of {capacity} bits")
}

macro_rules! impl_operator {
    ($name:ident $method:ident, $assign_name:ident $assign:ident, $($operator:tt)*) => {
        impl<W: Word> $name for Bitboard<W> {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0 $($operator)* other.0)
            }
        }
        impl<W: Word> $assign_name for Bitboard<W> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}
impl_operator!(BitOr bitor, BitOrAssign bitor_assign, |);
impl_operator!(BitAnd bitand, BitAndAssign bitand_assign, &);
impl_operator!(BitXor bitxor, BitXorAssign bitxor_assign, ^);
impl_operator!(Sub sub, SubAssign sub_assign, & !);

impl<W: Word> Not for Bitboard<W> {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<W: Word> Shl<usize> for Bitboard<W> {
    type Output = Self;
    #[inline]
    fn shl(self, by: usize) -> Self {
        Self(if by < W::CAPACITY { self.0 << by } else { W::ZERO })
    }
}

impl<W: Word> Shr<usize> for Bitboard<W> {
    type Output = Self;
    #[inline]
    fn shr(self, by: usize) -> Self {
        Self(if by < W::CAPACITY { self.0 >> by } else { W::ZERO })
    }
}

macro_rules! impl_index {
    ($($table:ty),*) => {$(
        impl<T, W: TryInto<usize>> Index<Bitboard<W>> for $table {
            type Output = T;
            #[track_caller]
            fn index(&self, set: Bitboard<W>) -> &T {
                &self[set.0.try_into().unwrap_or(usize::MAX)]
            }
        }
        impl<T, W: TryInto<usize>> IndexMut<Bitboard<W>> for $table {
            #[track_caller]
            fn index_mut(&mut self, set: Bitboard<W>) -> &mut T {
                &mut self[set.0.try_into().unwrap_or(usize::MAX)]
            }
        }
    )*};
}
impl_index!([T], Vec<T>);

/// The members of a [`Bitboard`], in increasing order.
pub struct Members<W>(Bitboard<W>);

impl<W: Word> Iterator for Members<W> {
    type Item = usize;
    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.0.pop_lowest()
    }
}

impl<W: Word> IntoIterator for Bitboard<W> {
    type Item = usize;
    type IntoIter = Members<W>;
    #[inline]
    fn into_iter(self) -> Members<W> {
        Members(self)
    }
}

impl<W: Word> FromIterator<usize> for Bitboard<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::single(member))
    }
}

impl<W: Word> fmt::Debug for Bitboard<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_set().entries(*self).finish()
    }
}
