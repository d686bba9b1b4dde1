//! The set itself: single members, ranges and counts.

use super::limit::Limit;
use super::words::{flat, flat_mut, Line, LINE};
use crate::cpu::vectorised;
use std::ops::{Bound, Range, RangeBounds};

/// A set of integers in `0..capacity`.
///
/// `|` is union, `&` intersection, `-` difference, `^` symmetric difference and `!` complement.
/// `<< k` adds `k` to every member and `>> k` subtracts it; members that leave the range vanish.
/// A position outside the range is never a member. Adding one panics, and so does combining two
/// sets whose capacities differ.
pub struct Bitset {
    /// No bit is set at `capacity` or above.
    pub(super) lines: Box<[Line]>,
    pub(super) capacity: usize,
    /// Nor is one at this position or above, which spares a shift the empty top of a growing set.
    pub(super) reach: Limit,
    /// Nor below this one, which spares each search for the lowest member the emptied bottom.
    pub(super) floor: Limit,
}

impl Bitset {
    /// The empty set that can hold `0..capacity`.
    pub fn new(capacity: usize) -> Self {
        let lines = vec![Line([0; LINE]); capacity.div_ceil(64 * LINE)].into();
        Self { lines, capacity, reach: Limit::default(), floor: Limit::default() }
    }

    /// The set of all of `0..capacity`.
    pub fn full(capacity: usize) -> Self {
        !Self::new(capacity)
    }

    /// The number that every member is below.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// How many members there are. They are counted at each call.
    #[inline]
    pub fn len(&self) -> usize {
        count(flat(&self.lines).iter().copied())
    }

    /// Whether there is no member.
    pub fn is_empty(&self) -> bool {
        self.lowest().is_none()
    }

    /// Whether `member` is in the set.
    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        flat(&self.lines).get(member / 64).is_some_and(|word| word >> (member % 64) & 1 == 1)
    }

    /// Adds `member`.
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, member: usize) {
        self.make_room_for(member);
        flat_mut(&mut self.lines)[member / 64] |= 1 << (member % 64);
    }

    /// Takes `member` out, if it is there.
    #[inline]
    pub fn remove(&mut self, member: usize) {
        if let Some(word) = flat_mut(&mut self.lines).get_mut(member / 64) {
            *word &= !(1 << (member % 64));
        }
    }

    /// Takes `member` out if it is there, and adds it if it is not.
    #[inline]
    #[track_caller]
    pub fn toggle(&mut self, member: usize) {
        self.make_room_for(member);
        flat_mut(&mut self.lines)[member / 64] ^= 1 << (member % 64);
    }

    /// Takes every member out.
    pub fn clear(&mut self) {
        flat_mut(&mut self.lines)[..self.reach.get().div_ceil(64)].fill(0);
        self.reach.set(0);
    }

    /// Adds every number of `range`. An open end is the capacity.
    #[track_caller]
    pub fn insert_range(&mut self, range: impl RangeBounds<usize>) {
        let range = self.range_to_add(range);
        self.change_range(range, |word, mask| word | mask);
    }

    /// Takes every number of `range` out.
    pub fn remove_range(&mut self, range: impl RangeBounds<usize>) {
        self.change_range(self.clipped(&range), |word, mask| word & !mask);
    }

    /// Toggles every number of `range`. An open end is the capacity.
    #[track_caller]
    pub fn toggle_range(&mut self, range: impl RangeBounds<usize>) {
        let range = self.range_to_add(range);
        self.change_range(range, |word, mask| word ^ mask);
    }

    /// How many members lie in `range`.
    pub fn len_in(&self, range: impl RangeBounds<usize>) -> usize {
        let Range { start, end } = self.clipped(&range);
        if start >= end {
            return 0;
        }
        let words = &flat(&self.lines)[start / 64..end.div_ceil(64)];
        let outside = [words[0] & !from_bit(start), words[words.len() - 1] & !up_to_bit(end - 1)];
        count(words.iter().copied()) - (outside[0].count_ones() + outside[1].count_ones()) as usize
    }

    /// The smallest member.
    pub fn lowest(&self) -> Option<usize> {
        self.next_from(0)
    }

    /// The largest member.
    pub fn highest(&self) -> Option<usize> {
        self.previous_from(usize::MAX)
    }

    /// Takes the smallest member out and returns it.
    pub fn pop_lowest(&mut self) -> Option<usize> {
        self.lowest().inspect(|&member| self.remove(member))
    }

    /// The smallest member that is at least `start`.
    #[inline]
    pub fn next_from(&self, start: usize) -> Option<usize> {
        let (words, floor) =
            (&flat(&self.lines)[..self.reach.get().div_ceil(64)], self.floor.get());
        let start = start.max(floor);
        let (mut index, mut word) = (start / 64, words.get(start / 64)? & from_bit(start));
        if word == 0 {
            index += 1 + words[index + 1..].iter().take_while(|&&word| word == 0).count();
            if start == floor {
                self.floor.set(64 * index);
            }
            word = *words.get(index)?;
        }
        Some(64 * index + word.trailing_zeros() as usize)
    }

    /// The largest member that is at most `start`.
    #[inline]
    pub fn previous_from(&self, start: usize) -> Option<usize> {
        let (words, top) = (flat(&self.lines), self.reach.get().checked_sub(1)?);
        let start = start.min(top);
        let (mut index, mut word) = (start / 64, words[start / 64] & up_to_bit(start));
        if word == 0 {
            index -= words[..index].iter().rev().take_while(|&&word| word == 0).count();
            if start == top {
                self.reach.set(64 * index);
            }
            index = index.checked_sub(1)?;
            word = words[index];
        }
        Some(64 * index + word.ilog2() as usize)
    }

    /// How many members both sets have, without making their intersection.
    #[inline]
    #[track_caller]
    pub fn intersection_len(&self, other: &Self) -> usize {
        self.check_capacity(other);
        count(flat(&self.lines).iter().zip(flat(&other.lines)).map(|(a, b)| a & b))
    }

    /// Whether the sets have no member in common.
    #[track_caller]
    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.has_none(other, |a, b| a & b)
    }

    /// Whether `other` has every member of this set.
    #[track_caller]
    pub fn is_subset(&self, other: &Self) -> bool {
        self.has_none(other, |a, b| a & !b)
    }

    #[track_caller]
    fn has_none(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> bool {
        self.check_capacity(other);
        let mut pairs = self.lines.iter().zip(&other.lines);
        pairs.all(|(a, b)| (0..LINE).fold(0, |any, i| any | combine(a.0[i], b.0[i])) == 0)
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn check_capacity(&self, other: &Self) {
        #[cold]
        #[track_caller]
        fn refuse(first: usize, second: usize) -> ! {
            panic!("cannot combine a Bitset of {first} bits with one of {second}")
        }
        if self.capacity != other.capacity {
            refuse(self.capacity, other.capacity);
        }
    }

    #[inline(always)]
    #[track_caller]
    fn make_room_for(&mut self, member: usize) {
        #[cold]
        #[track_caller]
        fn refuse(member: usize, capacity: usize) -> ! {
            panic!("{member} is outside a Bitset of {capacity} bits")
        }
        if member >= self.capacity {
            refuse(member, self.capacity);
        }
        self.reach.raise(member + 1);
        self.floor.lower(member);
    }

    /// Clears the bits from the capacity up, after a change to whole words.
    pub(super) fn trim(&mut self) {
        if let [partial, rest @ ..] = &mut flat_mut(&mut self.lines)[self.capacity / 64..] {
            *partial &= !from_bit(self.capacity);
            rest.fill(0);
        }
    }

    fn unclipped(&self, range: &impl RangeBounds<usize>) -> Range<usize> {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        start..match range.end_bound() {
            Bound::Included(end) => end.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.capacity,
        }
    }

    fn clipped(&self, range: &impl RangeBounds<usize>) -> Range<usize> {
        let range = self.unclipped(range);
        range.start..range.end.min(self.reach.get())
    }

    #[track_caller]
    fn range_to_add(&mut self, range: impl RangeBounds<usize>) -> Range<usize> {
        let range = self.unclipped(&range);
        if !range.is_empty() {
            self.make_room_for(range.end - 1);
            self.floor.lower(range.start);
        }
        range
    }

    fn change_range(
        &mut self,
        Range { start, end }: Range<usize>,
        change: impl Fn(u64, u64) -> u64,
    ) {
        if start >= end {
            return;
        }
        match &mut flat_mut(&mut self.lines)[start / 64..end.div_ceil(64)] {
            [first, middle @ .., last] => {
                *first = change(*first, from_bit(start));
                middle.iter_mut().for_each(|word| *word = change(*word, !0));
                *last = change(*last, up_to_bit(end - 1));
            }
            only => only[0] = change(only[0], from_bit(start) & up_to_bit(end - 1)),
        }
    }
}

/// The bits of a word from that of `position` up.
#[inline]
fn from_bit(position: usize) -> u64 {
    !0 << (position % 64)
}

/// The bits of a word up to and with that of `position`.
#[inline]
fn up_to_bit(position: usize) -> u64 {
    !0 >> (63 - position % 64)
}

#[inline]
fn count(words: impl Iterator<Item = u64>) -> usize {
    vectorised(
        #[inline(always)]
        || {
            let mut sum = 0;
            for word in words {
                sum += word.count_ones() as usize;
            }
            sum
        },
    )
}
