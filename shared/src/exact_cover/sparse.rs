//! The search of a table of any size. Its stack is a vector, so depth is no limit.
//!
//! Lists fill up with dead options as it goes deeper. Where a subtree promises to be large enough
//! to pay for it, the live ones move to a smaller table, which is searched in the same way.

use super::choice::Ranks;
use super::packed;
use super::path::Path;
use super::scan::Portable;
use super::state::{Mark, State};
use super::table::Table;
use crate::cpu::vectorised;
use std::ops::ControlFlow::{self, Continue};

/// A new table needs a subtree that is expected to cost this many times as much as making it.
const PAYBACK: f64 = 4.0;

/// `memory` is how large this table and those nested in it may be together.
pub fn search(
    table: &Table,
    ranks: &mut Ranks,
    path: &mut Path<'_>,
    memory: usize,
) -> ControlFlow<()> {
    if table.primary == 0 {
        return path.finish();
    }
    if table.lengths[..table.primary].contains(&0) {
        return Continue(());
    }
    if packed::suits(table) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = super::avx2::Avx2::detect() {
            return packed::search(table, path, avx2);
        }
        return packed::search(table, path, Portable);
    }
    let mut search = Search {
        table,
        state: State::new(table),
        branches: Vec::new(),
        ranks,
        // Taking at least a share also keeps the nesting shallow.
        memory: memory.saturating_sub(table.size().max(memory / 8)),
        subtree_steps: Vec::new(),
        first_step: path.steps,
        own_steps: 0,
        ruled_out: 0,
        spent: 0.0,
    };
    vectorised(
        #[inline(always)]
        || search.run(path),
    )
}

/// An item whose options are tried in turn. They are ruled out once for all of them.
struct Branch {
    mark: Mark,
    /// The options left to try are on the trail, from here to the mark.
    next: usize,
    /// The length of `Path::chosen`, and `Path::steps`, on arrival.
    depth: usize,
    steps: u64,
}

struct Search<'a> {
    table: &'a Table,
    state: State,
    branches: Vec<Branch>,
    ranks: &'a mut Ranks,
    memory: usize,
    /// For each level, the steps that recent subtrees there took.
    subtree_steps: Vec<u64>,
    first_step: u64,
    /// The steps taken in this very table, and the options that they ruled out.
    own_steps: u64,
    ruled_out: u64,
    /// The cost of the smaller tables made so far.
    spent: f64,
}

impl Search<'_> {
    #[inline(always)]
    fn run(&mut self, path: &mut Path<'_>) -> ControlFlow<()> {
        let mut choice = None;
        loop {
            if let Err(item) = self.advance(choice, path) {
                // Among many solutions, a steady order of items lets more subtrees come twice.
                if !path.has_solved_lately() {
                    self.ranks.blame(item);
                }
            } else if self.state.now.uncovered == 0 {
                path.finish()?;
            } else if self.state.now.uncovered == 1 {
                let item = self.state.first_uncovered();
                path.finish_with(self.state.live_options(item), &self.table.names)?;
            } else if !path.recall() {
                if self.should_rebuild(path) {
                    self.search_smaller_table(path)?;
                } else {
                    self.open_branch(path);
                }
            }
            choice = self.backtrack(path);
            if choice.is_none() {
                return Continue(());
            }
        }
    }

    /// [`State::advance`], with an account of its cost.
    #[inline(always)]
    fn advance(&mut self, choice: Option<u32>, path: &mut Path<'_>) -> Result<(), u32> {
        let (depth, trail) = (path.chosen.len(), self.state.now.trail);
        let outcome = self.state.advance(self.table, choice, &mut path.chosen);
        let (steps, ruled_out) =
            ((path.chosen.len() - depth) as u64, (self.state.now.trail - trail) as u64);
        path.steps += steps;
        self.own_steps += steps;
        self.ruled_out += ruled_out;
        outcome
    }

    #[inline(always)]
    fn open_branch(&mut self, path: &Path<'_>) {
        let (item, next) = (self.state.rarest(self.ranks), self.state.now.trail);
        self.state.open(self.table, item);
        let (mark, depth) = (self.state.mark(), path.chosen.len());
        self.branches.push(Branch { mark, next, depth, steps: path.steps });
    }

    /// Goes back to the last branch with an option left to try, and gives that option.
    #[inline(always)]
    fn backtrack(&mut self, path: &mut Path<'_>) -> Option<u32> {
        loop {
            let branch = self.branches.last_mut()?;
            let Branch { mark, next, depth, steps } = *branch;
            if next < mark.trail {
                branch.next += 1;
                if path.steps != steps {
                    path.chosen.truncate(depth);
                    self.state.undo(self.table, mark, self.state.trail[next - 1]);
                }
                return Some(self.state.trail[next]);
            }
            self.branches.pop();
            path.remember(depth);
            self.record_subtree(mark, path.steps - steps);
        }
    }

    /// Subtrees with about as many items left are expected to be alike.
    #[inline(always)]
    fn level(&self, root: Mark) -> usize {
        (self.table.primary - root.uncovered) / 4
    }

    #[inline(always)]
    fn record_subtree(&mut self, root: Mark, steps: u64) {
        let level = self.level(root);
        if self.subtree_steps.len() <= level {
            self.subtree_steps.resize(level + 1, steps);
        }
        self.subtree_steps[level] = (self.subtree_steps[level] + steps) / 2;
    }

    #[inline(always)]
    fn expected_steps(&self) -> u64 {
        self.subtree_steps.get(self.level(self.state.now)).copied().unwrap_or(0)
    }

    /// Costs are rough counts of the entries touched.
    #[inline(always)]
    fn should_rebuild(&mut self, path: &Path<'_>) -> bool {
        let (table, now) = (self.table, self.state.now);
        let options = table.names.len();
        let may_fit_words = now.uncovered < 60;
        let is_smaller = now.trail > options / if may_fit_words { 4 } else { 2 };
        let useful = self.ruled_out + 4 * self.own_steps;
        let is_wasteful = self.state.read > 16 * useful;
        if !is_smaller && !is_wasteful || self.memory < table.size() {
            return false;
        }
        if self.branches.is_empty() {
            return true;
        }
        let steps = self.expected_steps();
        if steps < 16 {
            return false;
        }
        let length = (table.size() / options) as f64;
        let step_cost = (self.state.read as f64 + useful as f64 * length) / self.own_steps as f64;
        let cost = 4.0 * length * (options - now.trail) as f64
            + (options + table.lengths.len() + 300) as f64;
        // Expectations can be wrong, so the total stays a part of what all steps would cost here.
        let pays = steps as f64 * step_cost >= PAYBACK * cost
            && (path.steps - self.first_step) as f64 * step_cost >= PAYBACK * self.spent;
        self.spent += if pays { cost } else { 0.0 };
        pays
    }

    #[inline(never)]
    fn search_smaller_table(&mut self, path: &mut Path<'_>) -> ControlFlow<()> {
        let (uncovered, steps) = (self.state.uncovered().collect::<Vec<_>>(), path.steps);
        let table = self.table.restricted(&self.state.is_live, &uncovered);
        let mut ranks = self.ranks.restricted(&uncovered);
        let depth = path.chosen.len();
        search(&table, &mut ranks, path, self.memory)?;
        path.remember(depth);
        self.ranks.update(&ranks, &uncovered);
        self.record_subtree(self.state.now, path.steps - steps);
        Continue(())
    }
}
