//! 1987 알파벳: <https://www.acmicpc.net/problem/1987>
//!
//! What a walk can still do depends only on its last cell and the set of letters that it has met.
//! Many walks share both, and only the first needs exploring:
//!
//! ```text
//! A B C       right then down, and down then right,
//! B C D       both stand on the middle C and have met {A, B, C}
//! ```
//!
//! On such a board, tens of millions of walks collapse into one for each cell. The search also
//! stops as soon as a walk has met every letter on the board.

use shared::bitboard::Bitboard;
use shared::{fail, Input, Output};

type Letters = Bitboard<u32>;

/// Room for 20 cells and a border on each side.
const WIDTH: usize = 22;
const START: usize = WIDTH + 1;
const SLOT_BITS: u32 = 15;

struct Search {
    /// Each cell's letter, as a set of one.
    cells: [Letters; WIDTH * WIDTH],
    /// Recent states, by hash. One that is overwritten is only explored again.
    explored: Vec<u64>,
    longest: usize,
    letter_count: usize,
}

impl Search {
    fn walk(&mut self, cell: usize, met: Letters, length: usize) {
        self.longest = self.longest.max(length);
        for next in [cell + 1, cell + WIDTH, cell - 1, cell - WIDTH] {
            // Choosing makes a new set, so there is nothing to undo.
            let with_next = met | self.cells[next];
            if with_next != met && self.longest < self.letter_count && self.is_new(next, with_next)
            {
                self.walk(next, with_next, length + 1);
            }
        }
    }

    fn is_new(&mut self, cell: usize, met: Letters) -> bool {
        let state = (cell as u64) << 32 | u64::from(met.0);
        let slot = state.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS);
        std::mem::replace(&mut self.explored[slot as usize], state) != state
    }
}

fn longest_walk(board: &[Vec<u8>]) -> usize {
    // The border is the empty set: a step there meets nothing new, so it is never taken.
    let mut cells = [Letters::EMPTY; WIDTH * WIDTH];
    for (row, letters) in board.iter().enumerate() {
        for (column, letter) in letters.iter().enumerate() {
            cells[START + row * WIDTH + column] = Letters::single(usize::from(letter - b'A'));
        }
    }
    let letter_count = cells.iter().fold(Letters::EMPTY, |all, &letter| all | letter).len();
    let mut search = Search { cells, explored: vec![0; 1 << SLOT_BITS], longest: 0, letter_count };
    search.walk(START, cells[START], 1);
    search.longest
}

fn main() {
    let mut input = Input::stdin();
    let (rows, columns) = (input.read_in(1..=20), input.read_in(1..=20));
    let board = input.byte_grid(rows, columns);
    if let Some(row) = board.iter().position(|row| !row.iter().all(u8::is_ascii_uppercase)) {
        fail(format_args!("row {} holds something other than A to Z", row + 1));
    }

    Output::stdout().line(longest_walk(&board));
}
