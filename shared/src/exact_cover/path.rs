//! The choices that led to a table, and where solutions go.

use super::memo::{Memo, Totals};
use super::table::Table;
use std::ops::ControlFlow::{self, Continue};

pub enum Goal<'a> {
    Count,
    Visit(&'a mut dyn FnMut(&[usize]) -> ControlFlow<()>),
}

pub struct Path<'a> {
    /// The whole problem.
    table: &'a Table,
    goal: Goal<'a>,
    pub chosen: Vec<usize>,
    /// The solutions so far.
    pub count: u64,
    memo: Memo,
    /// The step from which a memo is worth making.
    memo_due: u64,
    /// How many options have been tried.
    pub steps: u64,
    /// `steps` when the search last found or recalled a solution, or had one item left.
    solved_at: u64,
    /// Space for the lists of the packed search, kept from one table to the next.
    pub room: Vec<u64>,
}

impl<'a> Path<'a> {
    pub fn new(table: &'a Table, goal: Goal<'a>) -> Self {
        Self {
            table,
            goal,
            chosen: Vec::new(),
            count: 0,
            memo: Memo::default(),
            memo_due: Memo::due(table),
            steps: 0,
            solved_at: 0,
            room: Vec::new(),
        }
    }

    pub fn has_solved_lately(&self) -> bool {
        self.solved_at > 0 && self.steps - self.solved_at < 256
    }

    /// Counts the subtree below the chosen options, if the memo knows it. Otherwise the caller
    /// searches it, and then calls [`Self::remember`].
    #[inline(always)]
    pub fn recall(&mut self) -> bool {
        if self.steps >= self.memo_due {
            self.start_memo();
        }
        // Solutions that are to be visited must be found again.
        let (now, most) = (self.totals(), if let Goal::Count = self.goal { u64::MAX } else { 0 });
        let Some(count) = self.memo.open(&self.chosen, now, most) else { return false };
        if count > 0 {
            self.solved_at = self.steps;
            self.add(count);
        }
        true
    }

    /// The subtree below the first `depth` options has been searched.
    #[inline(always)]
    pub fn remember(&mut self, depth: usize) {
        self.memo.close(depth, self.totals());
    }

    #[cold]
    fn start_memo(&mut self) {
        (self.memo, self.memo_due) = (Memo::new(self.table), u64::MAX);
    }

    #[inline(always)]
    fn totals(&self) -> Totals {
        Totals { count: self.count, steps: self.steps }
    }

    #[inline(always)]
    fn add(&mut self, count: u64) {
        let too_many = || crate::fail("the problem has 2^64 solutions or more, too many to count");
        self.count = self.count.checked_add(count).unwrap_or_else(too_many);
    }

    /// The chosen options are a solution.
    #[inline(always)]
    pub fn finish(&mut self) -> ControlFlow<()> {
        self.solved_at = self.steps;
        self.add(1);
        match &mut self.goal {
            Goal::Count => Continue(()),
            Goal::Visit(visit) => visit(&self.chosen),
        }
    }

    /// Each of these options completes a solution.
    #[inline(always)]
    pub fn finish_with(
        &mut self,
        options: impl Iterator<Item = u32>,
        names: &[u32],
    ) -> ControlFlow<()> {
        self.solved_at = self.steps;
        if let Goal::Count = self.goal {
            self.add(options.count() as u64);
            return Continue(());
        }
        for option in options {
            self.chosen.push(names[option as usize] as usize);
            self.finish()?;
            self.chosen.pop();
        }
        Continue(())
    }
}
