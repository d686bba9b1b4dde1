//! Edits that bring numbers nearer to zero: alone, and together where one depends on another.

use std::collections::{BTreeMap, BTreeSet};

use super::edit::{Edit, pieces};

/// Up to here every smaller value is tried, since failures are seldom monotonic in a value.
const TRIED_ONE_BY_ONE: i128 = 12;
/// How far apart two numbers may stand and still be tried as a pair.
const PAIR_DISTANCE: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Number {
    /// Its place in the sequence under edit.
    pub index: usize,
    pub value: i128,
    /// The value nearest to zero that it may take.
    pub simplest: i128,
}

impl Number {
    fn excess(&self) -> i128 {
        self.value - self.simplest
    }
}

/// Groups of edits, the boldest first in each.
pub fn moves(numbers: Vec<Number>) -> impl Iterator<Item = Vec<Edit<i128>>> {
    let movable: Vec<Number> = numbers.iter().copied().filter(|it| it.excess() != 0).collect();
    let mut equal: BTreeMap<i128, Vec<Number>> = BTreeMap::new();
    for number in &movable {
        equal.entry(number.value).or_default().push(*number);
    }
    let equals = equal.into_values().filter(|group| group.len() > 1).map(|group| together(&group));

    // The first numbers are often counts, which must stay while the items change.
    let wholesale = (0..3.min(numbers.len())).flat_map(|skipped| {
        let rest = &numbers[skipped..];
        [ranked(rest), divided(rest, 10), divided(rest, 2)]
    });
    let wholesale: Vec<Edit<i128>> = wholesale.collect();

    let cleared = {
        let movable = movable.clone();
        pieces(movable.len()).filter(|it| it.len() > 1).map(move |piece| {
            vec![Edit::setting(movable[piece].iter().map(|it| (it.index, it.simplest)))]
        })
    };
    let singles = movable.clone().into_iter().map(|number| together(&[number]));
    let pairs = (0..movable.len()).map(move |first| {
        let partners = movable[first + 1..].iter().take(PAIR_DISTANCE);
        partners.flat_map(|second| traded(&movable[first], second)).collect()
    });
    [wholesale].into_iter().chain(cleared).chain(equals).chain(singles).chain(pairs)
}

/// Lowers equal numbers as one, since their being equal may be the point.
fn together(group: &[Number]) -> Vec<Edit<i128>> {
    let set_all = |value: i128| Edit::setting(group.iter().map(|number| (number.index, value)));
    simpler_values(&group[0]).into_iter().map(set_all).collect()
}

fn simpler_values(number: &Number) -> Vec<i128> {
    let (sign, distance) = (number.excess().signum(), number.excess().abs());
    let near = 0..=TRIED_ONE_BY_ONE;
    let round = (1..20).map(|digits| 10i128.pow(digits) - number.simplest.abs());
    let bisected = (1..64).map(|halvings| distance - (distance >> halvings));
    let distances: BTreeSet<i128> = near.chain(round).chain(bisected).collect();
    let nearer = distances.range(0..distance).map(|distance| number.simplest + sign * distance);
    nearer.chain((number.value < 0).then_some(-number.value)).collect()
}

/// Moves both toward zero by the same amount, which keeps a sum such as `S = a + b` true.
fn traded(first: &Number, second: &Number) -> Vec<Edit<i128>> {
    let most = first.excess().abs().min(second.excess().abs());
    let amounts = BTreeSet::from([most, most - 1, most / 2, 1]);
    let lowered = |it: &Number, amount: i128| (it.index, it.value - it.excess().signum() * amount);
    let edit = |&amount: &i128| Edit::setting([lowered(first, amount), lowered(second, amount)]);
    amounts.range(1..).rev().map(edit).collect()
}

/// Replaces each size by its rank, which keeps order, equality and signs.
fn ranked(numbers: &[Number]) -> Edit<i128> {
    let sizes: BTreeSet<i128> = numbers.iter().map(|it| it.value.abs()).chain([0]).collect();
    let ranks: BTreeMap<i128, i128> = sizes.into_iter().zip(0..).collect();
    Edit::setting(numbers.iter().map(|it| (it.index, it.value.signum() * ranks[&it.value.abs()])))
}

fn divided(numbers: &[Number], divisor: i128) -> Edit<i128> {
    Edit::setting(numbers.iter().map(|it| (it.index, it.simplest + it.excess() / divisor)))
}
