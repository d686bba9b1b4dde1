//! Edits of the choices that a generator on the kit made. Replayed, each gives a valid input.

use std::ops::Range;

use super::edit::{Edit, pieces};
use super::numbers::{self, Number};
use super::{Moves, Pass};
use boj_cases::kit::Trace;

/// How many earlier choices are tried as the count of a list.
const COUNTS_TRIED: usize = 3;

pub const PASSES: [Pass<Trace, i128>; 3] = [delete_items, lower_values, delete_runs];

pub fn edited(trace: &Trace, edit: &Edit<i128>) -> Vec<i128> {
    edit.apply(trace.choices.iter().map(|choice| choice.value)).into_iter().flatten().collect()
}

/// The choices that shrinking had to keep, behind guesses at the counts that another shape draws.
pub fn transplants(trace: &Trace) -> impl Iterator<Item = Vec<i128>> {
    let kept = trace.choices.iter().filter(|choice| choice.value != choice.simplest());
    let values: Vec<i128> = kept.map(|choice| choice.value).collect();
    let count = values.len() as i128;
    let heads = [vec![count], vec![count + 1, 0], vec![count, 0], vec![count, count], vec![]];
    heads.into_iter().map(move |head| [head, values.clone()].concat())
}

fn lower_values(trace: &Trace) -> Moves<'_, i128> {
    let numbers = trace.choices.iter().enumerate().map(|(index, choice)| Number {
        index,
        value: choice.value,
        simplest: choice.simplest(),
    });
    Box::new(numbers::moves(numbers.collect()))
}

/// Deletes items of a list, and lowers the choice that was its count.
fn delete_items(trace: &Trace) -> Moves<'_, i128> {
    // A list is recorded when it ends, so backwards the outer ones come first.
    let lists = trace.lists.iter().rev().filter(|list| list.first() != list.last());
    Box::new(lists.flat_map(move |list| {
        pieces(list.len() - 1).map(move |items| without_items(trace, list, items))
    }))
}

fn without_items(trace: &Trace, list: &[usize], items: Range<usize>) -> Vec<Edit<i128>> {
    let span = |list: &[usize], shift: usize| {
        let border = |item: usize| list[item.saturating_sub(shift).min(list.len() - 1)];
        border(items.start)..border(items.end)
    };
    let holds_it = |other: &[usize]| other[0] <= list[0] && other.last() >= list.last();
    // Lists of about this length may share the count: parallel arrays, a grid's rows, the gaps
    // between items.
    let peers = || trace.lists.iter().filter(|other| other.len().abs_diff(list.len()) <= 1);
    let beside = |shift: usize| {
        let others = peers().filter(|other| !holds_it(other));
        let spans = others.map(|other| span(other, shift * usize::from(other.len() < list.len())));
        Edit::deleting(spans.chain([span(list, 0)]))
    };
    let alone = Edit::deleting([span(list, 0)]);
    let everywhere = Edit::deleting(peers().map(|other| span(other, 0)));

    let mut edits = Vec::new();
    for (index, lowered) in counts(trace, list[0], list.len() - 1, items.len()) {
        for deletion in [&beside(0), &beside(1), &everywhere, &alone] {
            edits.push(deletion.and_set(index, lowered));
        }
        // An earlier choice may be a total that the items were part of.
        let total: i128 = trace.choices[span(list, 0)].iter().map(|choice| choice.value).sum();
        for other in (0..list[0].min(COUNTS_TRIED)).filter(|&other| other != index) {
            let rest = trace.choices[other].value - total;
            edits.push(alone.and_set(index, lowered).and_set(other, rest));
        }
    }
    edits
}

/// Deletes a few choices in a row, for items that were drawn in a plain loop.
fn delete_runs(trace: &Trace) -> Moves<'_, i128> {
    let length = trace.choices.len();
    Box::new((0..length).rev().map(move |start| {
        let mut edits = Vec::new();
        for end in start + 1..=length.min(start + 3) {
            let deletion = Edit::deleting(std::iter::once(start..end));
            let counts = counts(trace, start.min(COUNTS_TRIED), 0, 1);
            edits.extend(
                counts.into_iter().map(|(index, lowered)| deletion.and_set(index, lowered)),
            );
            edits.push(deletion);
        }
        edits
    }))
}

/// The choices before `end` that most resemble a count of `length`, each lowered by `fewer`.
fn counts(trace: &Trace, end: usize, length: usize, fewer: usize) -> Vec<(usize, i128)> {
    let lowered = |index: usize| trace.choices[index].value - fewer as i128;
    let first_and_last = (0..end.min(8)).chain(end.saturating_sub(8).max(8)..end);
    let mut indices: Vec<usize> =
        first_and_last.filter(|&index| lowered(index) >= trace.choices[index].low).collect();
    indices.sort_by_key(|&index| trace.choices[index].value.abs_diff(length as i128));
    indices.into_iter().take(COUNTS_TRIED).map(|index| (index, lowered(index))).collect()
}
