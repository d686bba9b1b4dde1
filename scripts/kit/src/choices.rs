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

/// How a choice is drawn from a seed: lengths and values are held back in a small input.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Length,
    Value,
    Free,
    /// 1 with this probability, or else 0.
    Chance(f64),
}

/// How far lengths and values may stray from the simplest in their range.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub length: u64,
    pub value: u64,
}

impl Reach {
    pub const FULL: Self = Self { length: u64::MAX, value: u64::MAX };

    /// A shape that keeps drawing may be waiting for a value beyond `limit`, so the limit grows.
    fn widened(&self, limit: u64, made: usize) -> i128 {
        let patience = self.length.saturating_add(4).saturating_pow(2).saturating_mul(16);
        match made as u64 / patience {
            0 => limit.into(),
            doublings => i128::from(limit.max(1)) << doublings.min(62),
        }
    }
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
                let noise = split_mix(state);
                let even = |low: i128, high: i128| {
                    low + ((u128::from(noise) * (high - low + 1) as u128) >> 64) as i128
                };
                let near = |limit: u64| {
                    let limit = reach.widened(limit, self.made);
                    even(low.max(simplest - limit), high.min(simplest + limit))
                };
                match kind {
                    Kind::Length => near(reach.length),
                    Kind::Value => near(reach.value),
                    Kind::Free => even(low, high),
                    Kind::Chance(probability) => {
                        let fraction = (noise >> 11) as f64 / (1u64 << 53) as f64;
                        i128::from(fraction >= 1.0 - probability)
                    }
                }
            }
        };
        self.made += 1;
        if let Some(record) = &mut self.record {
            record.choices.push([value, low, high]);
        }
        value
    }
}

/// SplitMix64 (Steele, Lea and Flood), which gives the same numbers on every machine.
pub(super) fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}
