//! Proves a subtree empty on a part of the problem.
//!
//! A search often fails again and again on a few items, while the options of all the others lie
//! idle and keep the table large. The items that it has used since its last solution make a small
//! table with their options, in which every other item is secondary. Any solution would solve that
//! table too, so if the small table has none, neither has the subtree.

use super::choice::Ranks;
use super::path::{Goal, Path};
use super::sparse::search;
use super::state::State;
use super::table::Table;
use std::mem::swap;
use std::ops::ControlFlow::Break;

/// Trials that prove nothing may add one step to this many.
const PATIENCE: u64 = 8;
/// Copying this many entries takes about as long as a step.
const ENTRIES_PER_STEP: usize = 12;

/// What the smallest trial costs. All costs here are in steps.
#[inline(always)]
fn overhead(table: &Table) -> u64 {
    (16 + table.lengths.len() / ENTRIES_PER_STEP) as u64
}

fn allowance(path: &Path<'_>) -> u64 {
    (path.steps / PATIENCE).saturating_sub(path.lost)
}

/// Whether to try a subtree whose neighbours took `expected` steps each.
#[inline(always)]
pub fn is_due(table: &Table, expected: u64, path: &Path<'_>) -> bool {
    expected >= 4 * overhead(table)
        && 2 * expected <= path.steps - path.solved_at
        && 2 * expected <= allowance(path)
}

/// True only if the live options hold no solution.
#[inline(never)]
pub fn refutes(
    table: &Table,
    state: &mut State,
    ranks: &Ranks,
    expected: u64,
    path: &mut Path<'_>,
    memory: usize,
) -> bool {
    let (used, idle): (Vec<u32>, Vec<u32>) =
        state.uncovered().partition(|&item| ranks.used_at[item as usize] > path.solved_at);
    let [used_weight, idle_weight]: [usize; 2] =
        [&used, &idle].map(|items| items.iter().map(|&item| state.weight(table, item)).sum());
    let cost = overhead(table) + (used_weight / ENTRIES_PER_STEP) as u64;
    if used_weight > idle_weight || 2 * cost > expected || memory < table.size() {
        // This is the usual outcome, so it is made to come seldom.
        path.lost += PATIENCE * overhead(table);
        return false;
    }
    let part = relaxed(table, state, &used);
    let mut stop = |_: &[usize]| Break(());
    let mut trial = Path::new(&part, Goal::Visit(&mut stop));
    trial.step_limit = allowance(path);
    swap(&mut trial.room, &mut path.room);
    let is_refuted = search(&part, &mut ranks.restricted(&used), &mut trial, memory).is_continue();
    swap(&mut trial.room, &mut path.room);
    if is_refuted {
        path.steps += trial.steps;
        path.lost = path.lost.saturating_sub(expected / 2);
    } else {
        path.lost += cost + trial.steps;
    }
    is_refuted
}

/// The live options of some `primary` items, which are sorted. Their other items become secondary.
fn relaxed(table: &Table, state: &mut State, primary: &[u32]) -> Table {
    let mut options = Vec::new();
    primary.iter().for_each(|&item| options.extend(state.live_options(item)));
    options.sort_unstable();
    options.dedup();
    let count = primary.len();
    let number = |item: &u32| primary.binary_search(item).unwrap_or(count + *item as usize) as u32;
    let (mut part, mut items) = (Table::new(count, count + table.lengths.len()), Vec::new());
    for &option in &options {
        items.extend(table.items(option).iter().map(number));
        items.sort_unstable();
        part.push(option, items.drain(..));
    }
    part.restricted(&vec![true; options.len()], &Vec::from_iter(0..count as u32))
}
