//! Recurrences in which a carry runs through the whole set, as in a long addition.
//!
//! A carry makes each word wait for the one below. So the set is cut into strips that advance side
//! by side, one in each lane of a vector. What a strip will hand to the next is found beforehand
//! from its last few words, since a carry seldom travels far. Where those words only pass a carry
//! on, it is guessed to be what it was the last time with this mask. The pass itself shows whether
//! the guess was right. If not, it is done again after a look further back.
//!
//! Each `black_box` keeps the compiler to one vector across the lanes. Without them it takes
//! a constant lane out, or vectorises along the lines, and either is up to twice as slow.
//! Values are copied out of it, since one that it has seen stays in memory.

use super::set::Bitset;
use super::words::{flat, flat_mut, Line, LINE};
use crate::cpu::vectorised;
use std::hint::black_box;

/// A word keeps its top bit free, so that a carry out of it is a shift.
const BITS: usize = 63;
/// How many lines at the end of the strips are read before a carry is guessed.
const TAIL: usize = 3;

/// A carry for each strip.
type Carries = [u64; LINE];

impl Bitset {
    /// For each number in `order`, rewrites the set from its lowest word to its highest:
    /// `(word, carry) = step(word, mask, carry)`, where `mask` is the same word of that one of `masks`.
    ///
    /// A word holds 63 positions, and `step` must leave its top bit clear. A carry is 0 or 1, and
    /// starts at 0. `step` may see a word more than once. It is fastest when it has no branch.
    ///
    /// ```
    /// use shared::bitset::Bitset;
    ///
    /// // Adds 2^100 - 1 to zero twice, as binary numbers.
    /// let (mut sum, mut term) = (Bitset::new(200), Bitset::new(200));
    /// term.insert_range(..100);
    /// sum.sweep(&[term], [0, 0], |word, mask, carry| {
    ///     let total = word + mask + carry;
    ///     (total & u64::MAX >> 1, total >> 63)
    /// });
    /// assert!(sum.iter().eq(1..=100));
    /// ```
    #[track_caller]
    pub fn sweep(
        &mut self,
        masks: &[Self],
        order: impl IntoIterator<Item = usize>,
        step: impl Fn(u64, u64, u64) -> (u64, u64),
    ) {
        for mask in masks {
            self.check_capacity(mask);
        }
        let masks: Vec<Vec<Line>> = masks.iter().map(Self::to_strips).collect();
        let mut strips = self.to_strips();
        let (mut next, mut guesses) = (strips.clone(), vec![[0; LINE]; masks.len()]);
        vectorised(
            #[inline(always)]
            || {
                for index in order {
                    let (mask, leaving) = (&masks[index], &mut guesses[index]);
                    let mut start = strips.len().saturating_sub(TAIL);
                    loop {
                        let guess = (start > 0).then_some(&*leaving);
                        let entering = look_back(&strips[start..], &mask[start..], guess, &step);
                        *leaving = advance(&strips, mask, entering, &mut next, &step);
                        if start == 0 || (1..LINE).all(|lane| leaving[lane - 1] == entering[lane]) {
                            break;
                        }
                        start = 0;
                    }
                    std::mem::swap(&mut strips, &mut next);
                }
            },
        );
        self.set_from_strips(&strips);
    }

    /// Lane `l` of line `i` is word `i` of strip `l`.
    fn to_strips(&self) -> Vec<Line> {
        let len = self.capacity.div_ceil(BITS * LINE);
        let word = |index: usize| u128::from(flat(&self.lines).get(index).copied().unwrap_or(0));
        let piece = |start: usize| {
            ((word(start / 64 + 1) << 64 | word(start / 64)) >> (start % 64)) as u64 & !0 >> 1
        };
        (0..len).map(|i| Line(std::array::from_fn(|lane| piece(BITS * (lane * len + i))))).collect()
    }

    fn set_from_strips(&mut self, strips: &[Line]) {
        let words = flat_mut(&mut self.lines);
        words.fill(0);
        for index in 0..self.capacity.div_ceil(BITS) {
            let (start, piece) =
                (BITS * index, strips[index % strips.len()].0[index / strips.len()]);
            let spread = u128::from(piece & !0 >> 1) << (start % 64);
            words[start / 64] |= spread as u64;
            if let Some(next) = words.get_mut(start / 64 + 1) {
                *next |= (spread >> 64) as u64;
            }
        }
        self.reach.set(self.capacity);
        self.floor.set(0);
        self.trim();
    }
}

/// Writes the next state of the strips, and gives the carries that leave them.
#[inline(always)]
fn advance(
    strips: &[Line],
    mask: &[Line],
    entering: Carries,
    next: &mut [Line],
    step: &impl Fn(u64, u64, u64) -> (u64, u64),
) -> Carries {
    let mut carries = *black_box(&entering);
    for ((next, &Line(mut words)), &Line(masks)) in next.iter_mut().zip(strips).zip(mask) {
        for lane in 0..LINE {
            (words[lane], carries[lane]) = step(words[lane], masks[lane], carries[lane]);
        }
        *next = Line(words);
    }
    carries
}

/// The carries that enter the strips, from whole strips, or from their ends and a `guess` at what
/// leaves them.
#[inline(always)]
fn look_back(
    strips: &[Line],
    mask: &[Line],
    guess: Option<&Carries>,
    step: &impl Fn(u64, u64, u64) -> (u64, u64),
) -> Carries {
    // What leaves each strip if 0 enters the lines read so far, and 1 in `open` where a 1 would
    // change that. The last strip's carry goes nowhere.
    let mut leaving = [0; LINE];
    let mut open: Carries = *black_box(&std::array::from_fn(|lane| u64::from(lane < LINE - 1)));
    let mut pairs = strips.iter().zip(mask).rev();
    while pairs.len() > 0 {
        for (Line(words), Line(masks)) in pairs.by_ref().take(8) {
            black_box(());
            for lane in 0..LINE {
                let carry = |entering: u64| step(words[lane], masks[lane], entering).1;
                leaving[lane] ^= open[lane] & carry(0);
                open[lane] &= carry(0) ^ carry(1);
            }
        }
        if open.into_iter().fold(0, |any, lane| any | lane) == 0 {
            break;
        }
    }
    let mut entering = [0; LINE];
    for lane in 0..LINE - 1 {
        let change = guess.map_or(entering[lane], |guess| guess[lane] ^ leaving[lane]);
        entering[lane + 1] = leaving[lane] ^ open[lane] & change;
    }
    entering
}
