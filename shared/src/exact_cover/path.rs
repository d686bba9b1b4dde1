//! The choices that led to a table, and where solutions go.

use std::ops::ControlFlow::{self, Break, Continue};

pub enum Goal<'a> {
    Count(&'a mut u64),
    Visit(&'a mut dyn FnMut(&[usize]) -> ControlFlow<()>),
}

pub struct Path<'a> {
    goal: Goal<'a>,
    pub chosen: Vec<usize>,
    /// How many options have been tried.
    pub steps: u64,
    /// The search breaks off soon after this many.
    pub step_limit: u64,
    /// `steps` when the search last came to its last item.
    pub solved_at: u64,
    /// What looking ahead in vain has cost, in steps.
    pub lost: u64,
    /// Space for the lists of the packed search, kept from one table to the next.
    pub room: Vec<u64>,
}

impl<'a> Path<'a> {
    pub fn new(goal: Goal<'a>) -> Self {
        Self {
            goal,
            chosen: Vec::new(),
            steps: 0,
            step_limit: u64::MAX,
            solved_at: 0,
            lost: 0,
            room: Vec::new(),
        }
    }

    pub fn has_solved_lately(&self) -> bool {
        self.solved_at > 0 && self.steps - self.solved_at < 256
    }

    /// Ends a search that has run out of steps.
    #[inline(always)]
    pub fn check_limit(&self) -> ControlFlow<()> {
        if self.steps > self.step_limit {
            return Break(());
        }
        Continue(())
    }

    /// The chosen options are a solution.
    #[inline(always)]
    pub fn finish(&mut self) -> ControlFlow<()> {
        self.solved_at = self.steps;
        match &mut self.goal {
            Goal::Count(count) => **count += 1,
            Goal::Visit(visit) => visit(&self.chosen)?,
        }
        Continue(())
    }

    /// Each of these options completes a solution.
    #[inline(always)]
    pub fn finish_with(
        &mut self,
        options: impl Iterator<Item = u32>,
        names: &[u32],
    ) -> ControlFlow<()> {
        self.solved_at = self.steps;
        if let Goal::Count(count) = &mut self.goal {
            **count += options.count() as u64;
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
