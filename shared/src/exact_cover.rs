//! Exact cover: choose options so that each primary item is in exactly one of them, and each
//! secondary item in at most one. Sudoku, queens and tilings are all of this form.
//!
//! ```
//! use shared::exact_cover::{Error, ExactCover};
//!
//! // Four queens. Rows and columns are primary items, and diagonals are secondary ones.
//! let mut queens = ExactCover::new(4 + 4, 7 + 7)?;
//! for row in 0..4 {
//!     for column in 0..4 {
//!         queens.add_option([row, 4 + column, 8 + row + column, 18 + row - column])?;
//!     }
//! }
//! assert_eq!(queens.count(), 2);
//! assert_eq!(queens.solve(), Some(vec![1, 7, 8, 14]));
//! # Ok::<(), Error>(())
//! ```
//!
//! The search is Knuth's Algorithm X: branch on the item that has the fewest options left. In
//! reading order: `table` holds a problem, `columns` each item's options, `state` the live ones,
//! and `choice` picks the item. `sparse` searches a table of any size and moves to smaller ones as
//! options run out, and `packed` takes over once an option fits in a word. `memo` cuts off the
//! subtrees that were searched before.
//!
//! Memory is proportional to the problem's size. Tested against a naive search, with and without
//! AVX2.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod choice;
mod columns;
mod memo;
mod packed;
mod path;
mod scan;
mod sparse;
mod state;
mod table;
#[cfg(test)]
pub mod tests;

use choice::Ranks;
use path::{Goal, Path};
use std::fmt;
use std::ops::ControlFlow;
use table::Table;

/// The most that a problem's items, its options and the lengths of its options may add up to.
pub const MAX_SIZE: usize = 100_000_000;

/// Why a problem cannot be stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// An option holds this item, which the problem does not have.
    UnknownItem(usize),
    /// An option holds this item twice.
    RepeatedItem(usize),
    /// The problem would be larger than [`MAX_SIZE`].
    TooLarge,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownItem(item) => write!(formatter, "the problem has no item {item}"),
            Self::RepeatedItem(item) => write!(formatter, "an option holds item {item} twice"),
            Self::TooLarge => write!(formatter, "the problem's size is over {MAX_SIZE}"),
        }
    }
}

impl std::error::Error for Error {}

/// A problem. Items and options are numbered from 0, and a solution is a list of options.
#[derive(Clone)]
pub struct ExactCover {
    table: Table,
    /// These two also count the options without a primary item, which the table leaves out.
    options: usize,
    size: usize,
    /// The option that is being checked.
    draft: Vec<u32>,
}

impl ExactCover {
    /// A problem without options. The `primary` items are numbered before the `secondary` ones.
    pub fn new(primary: usize, secondary: usize) -> Result<Self, Error> {
        match primary.saturating_add(secondary) {
            items @ ..=MAX_SIZE => Ok(Self {
                table: Table::new(primary, items),
                options: 0,
                size: items,
                draft: Vec::new(),
            }),
            _ => Err(Error::TooLarge),
        }
    }

    /// Adds an option and gives its number. After an error the problem is as it was.
    ///
    /// Equal options make different solutions. One without a primary item is in no solution.
    pub fn add_option(&mut self, items: impl IntoIterator<Item = usize>) -> Result<usize, Error> {
        let room = MAX_SIZE - self.size;
        self.draft.clear();
        for item in items.into_iter().take(room) {
            if item >= self.table.lengths.len() {
                return Err(Error::UnknownItem(item));
            }
            self.draft.push(item as u32);
        }
        if self.draft.len() == room {
            return Err(Error::TooLarge);
        }
        self.draft.sort_unstable();
        if let Some(pair) = self.draft.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::RepeatedItem(pair[0] as usize));
        }
        if self.draft.first().is_some_and(|&item| (item as usize) < self.table.primary) {
            self.table.push(self.options as u32, self.draft.iter().copied());
        }
        self.size += self.draft.len() + 1;
        self.options += 1;
        Ok(self.options - 1)
    }

    /// One solution, in increasing order. It is the same in every run and on every processor, but
    /// another version of this library may find another first.
    pub fn solve(&self) -> Option<Vec<usize>> {
        let mut solution = None;
        self.search(Goal::Visit(&mut |options| {
            solution.insert(options.to_vec()).sort_unstable();
            ControlFlow::Break(())
        }));
        solution
    }

    /// How many solutions there are. Where different choices cover the same items, this is much
    /// quicker than visiting each. The program [fails](crate::fail) if the count does not fit.
    pub fn count(&self) -> u64 {
        self.search(Goal::Count)
    }

    /// Shows every solution to `visit`, with its options in the order in which they were chosen.
    pub fn for_each(&self, mut visit: impl FnMut(&[usize])) {
        self.search(Goal::Visit(&mut |options| {
            visit(options);
            ControlFlow::Continue(())
        }));
    }

    /// Like [`for_each`](Self::for_each), but ends as soon as `visit` says `Break`, and returns it.
    pub fn try_for_each<B>(
        &self,
        mut visit: impl FnMut(&[usize]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut outcome = ControlFlow::Continue(());
        self.search(Goal::Visit(&mut |options| {
            visit(options).map_break(|value| outcome = ControlFlow::Break(value))
        }));
        outcome
    }

    /// Gives the number of solutions that it found.
    fn search<'a>(&'a self, goal: Goal<'a>) -> u64 {
        let (mut ranks, memory) =
            (Ranks::new(self.table.primary), 4 * self.table.size() + (1 << 20));
        let mut path = Path::new(&self.table, goal);
        let _ = sparse::search(&self.table, &mut ranks, &mut path, memory);
        path.count
    }
}
