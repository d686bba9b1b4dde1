//! The one source of randomness: a sequence of integer choices, drawn from a seed or replayed.
//!
//! Whatever sequence is replayed, each choice is forced into the range that the generator asks
//! for. So an edited sequence still gives a valid input. The idea is Hypothesis's.

use std::panic;

/// A replay that wants this many choices more than it was given is stuck in a loop.
const OVERRUN: usize = 10_000;

/// Unwinds out of a shape whose input is not wanted.
pub(super) struct Rejected;

pub(super) fn reject() -> ! {
    panic::resume_unwind(Box::new(Rejected))
}

/// Which of the two limits of a small input holds a choice back.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Length,
    Value,
    Free,
}

/// How far lengths and values may stray from the simplest in their range.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub length: u64,
    pub value: u64,
}

impl Reach {
    pub const FULL: Self = Self { length: u64::MAX, value: u64::MAX };
}

pub(super) enum Source {
    Seeded { state: u64, reach: Reach },
    Replay(Vec<i128>),
}

/// What a shrinker needs to know of one run of a shape.
#[derive(Default)]
pub(super) struct Record {
    /// Each choice's value, lowest value and highest value.
    pub choices: Vec<[i128; 3]>,
    /// For each list, where each of its items starts in `choices`, and where the last one ends.
    pub lists: Vec<Vec<usize>>,
}

pub(super) struct Choices {
    pub source: Source,
    /// Choices made so far, those of rejected attempts included.
    pub made: usize,
    pub record: Option<Record>,
}

impl Choices {
    #[track_caller]
    pub fn choose(&mut self, low: i128, high: i128, kind: Kind) -> i128 {
        assert!(low <= high, "there is nothing to choose from in {low}..={high}");
        let simplest = 0.clamp(low, high);
        let value = match &mut self.source {
            Source::Replay(values) if self.made > values.len() + OVERRUN => reject(),
            Source::Replay(values) => *values.get(self.made).unwrap_or(&0).clamp(&low, &high),
            Source::Seeded { state, reach } => {
                let limit = match kind {
                    Kind::Length => reach.length,
                    Kind::Value => reach.value,
                    Kind::Free => u64::MAX,
                };
                // A shape that keeps drawing may be waiting for a value that is out of reach.
                let patience = reach.length.saturating_add(4).saturating_pow(2).saturating_mul(16);
                let doublings = (self.made as u64 / patience).min(62);
                let limit = if doublings == 0 { limit.into() } else { widen(limit, doublings) };
                let (low, high) = (low.max(simplest - limit), high.min(simplest + limit));
                let count = (high - low + 1) as u128;
                low + ((u128::from(split_mix(state)) * count) >> 64) as i128
            }
        };
        self.made += 1;
        if let Some(record) = &mut self.record {
            record.choices.push([value, low, high]);
        }
        value
    }
}

fn widen(limit: u64, doublings: u64) -> i128 {
    i128::from(limit.max(1)) << doublings
}

/// SplitMix64 (Steele, Lea and Flood), which gives the same numbers on every machine.
pub(super) fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}
