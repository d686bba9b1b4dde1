//! Solves 9 x 9 Sudoku.

mod grid;

pub use grid::{Error, Grid};

use crate::bitboard::Bitboard;

impl Grid {
    /// Any one completion.
    pub fn solve(&self) -> Result<Grid, Error> {
        if let clash @ Error::Clash(..) = self.why_unsolvable() {
            return Err(clash);
        }
        let mut grid = *self;
        fill(&mut grid.0).then_some(grid).ok_or(Error::NoSolution)
    }

    /// The completion that is smallest when read as one number of 81 digits.
    pub fn solve_smallest(&self) -> Result<Grid, Error> {
        let (mut best, mut fixed) = (self.solve()?, *self);
        for cell in (0..81).filter(|&cell| self.0[cell] == 0) {
            let smaller = (1..best.0[cell]).find_map(|digit| {
                fixed.0[cell] = digit;
                fixed.solve().ok()
            });
            best = smaller.unwrap_or(best);
            fixed.0[cell] = best.0[cell];
        }
        Ok(best)
    }
}

/// Backtracks on the blank with the fewest candidates.
fn fill(cells: &mut [u8; 81]) -> bool {
    let units = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
    let mut used = [Bitboard::<u16>::EMPTY; 27];
    for (cell, &digit) in cells.iter().enumerate() {
        units(cell).into_iter().for_each(|unit| used[unit].insert(digit.into()));
    }
    let free = |cell: usize| units(cell).iter().fold(Bitboard(0x3fe), |set, &u| set - used[u]);
    let Some(cell) = (0..81).filter(|&cell| cells[cell] == 0).min_by_key(|&cell| free(cell).len())
    else {
        return true;
    };
    for digit in free(cell) {
        cells[cell] = digit as u8;
        if fill(cells) {
            return true;
        }
    }
    cells[cell] = 0;
    false
}
