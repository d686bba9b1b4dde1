//! The standard traits. Each operator works in place; on a borrowed set it first makes a copy.

use super::set::Bitset;
use super::words::{flat, flat_mut};
use crate::cpu::vectorised;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};
use std::ops::{BitAndAssign, BitOrAssign, BitXorAssign, ShlAssign, ShrAssign, SubAssign};

impl Bitset {
    #[inline(always)]
    #[track_caller]
    fn combine(&mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) {
        self.check_capacity(other);
        self.reach.raise(other.reach.get());
        self.floor.lower(other.floor.get());
        let (words, others) = (flat_mut(&mut self.lines), flat(&other.lines));
        vectorised(
            #[inline(always)]
            move || {
                for (word, &other) in words.iter_mut().zip(others) {
                    *word = combine(*word, other);
                }
            },
        );
    }
}

macro_rules! impl_operator {
    ($name:ident $method:ident, $assign_name:ident $assign:ident, $right:ty, $change:ident($($how:expr)?)) => {
        impl $assign_name<$right> for Bitset {
            #[inline]
            #[track_caller]
            fn $assign(&mut self, right: $right) {
                self.$change(right $(, $how)?);
            }
        }
        impl $name<$right> for Bitset {
            type Output = Bitset;
            #[track_caller]
            fn $method(mut self, right: $right) -> Bitset {
                self.$assign(right);
                self
            }
        }
        impl $name<$right> for &Bitset {
            type Output = Bitset;
            #[track_caller]
            fn $method(self, right: $right) -> Bitset {
                self.clone().$method(right)
            }
        }
    };
}
impl_operator!(BitOr bitor, BitOrAssign bitor_assign, &Bitset, combine(|a, b| a | b));
impl_operator!(BitAnd bitand, BitAndAssign bitand_assign, &Bitset, combine(|a, b| a & b));
impl_operator!(BitXor bitxor, BitXorAssign bitxor_assign, &Bitset, combine(|a, b| a ^ b));
impl_operator!(Sub sub, SubAssign sub_assign, &Bitset, combine(|a, b| a & !b));
impl_operator!(Shl shl, ShlAssign shl_assign, usize, move_up());
impl_operator!(Shr shr, ShrAssign shr_assign, usize, move_down());

impl Not for Bitset {
    type Output = Bitset;
    fn not(mut self) -> Bitset {
        flat_mut(&mut self.lines).iter_mut().for_each(|word| *word = !*word);
        self.reach.set(self.capacity);
        self.floor.set(0);
        self.trim();
        self
    }
}

impl Not for &Bitset {
    type Output = Bitset;
    fn not(self) -> Bitset {
        !self.clone()
    }
}

impl Clone for Bitset {
    fn clone(&self) -> Self {
        let mut copy = Self::new(0);
        copy.clone_from(self);
        copy
    }

    /// Allocates nothing if the capacities are equal.
    fn clone_from(&mut self, other: &Self) {
        self.lines.clone_from(&other.lines);
        self.capacity = other.capacity;
        self.reach.set(other.reach.get());
        self.floor.set(other.floor.get());
    }
}

/// Sets are equal if their capacities and their members are.
impl PartialEq for Bitset {
    fn eq(&self, other: &Self) -> bool {
        self.capacity == other.capacity && self.lines == other.lines
    }
}

impl Eq for Bitset {}

impl Hash for Bitset {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.lines.hash(hasher);
    }
}

impl Extend<usize> for Bitset {
    fn extend<I: IntoIterator<Item = usize>>(&mut self, members: I) {
        members.into_iter().for_each(|member| self.insert(member));
    }
}
