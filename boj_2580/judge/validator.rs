//! Besides the format, holds a board to BOJ's promise: plain backtracking (cells in row order,
//! digits ascending) completes it within 10,000,000 calls.

const PROMISED_CALLS: u32 = 10_000_000;

/// The row, column and box of a cell, numbered 0 to 26.
fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

/// Whether the search ends early: with a completion, or with too many calls.
fn search(cells: &[u8], cell: usize, used: &mut [u16; 27], calls: &mut u32) -> bool {
    *calls += 1;
    if cell == 81 || *calls > PROMISED_CALLS {
        return true;
    }
    if cells[cell] != 0 {
        return search(cells, cell + 1, used, calls);
    }
    let taken = units(cell).iter().fold(0, |taken, &unit| taken | used[unit]);
    (1..=9).filter(|digit| taken >> digit & 1 == 0).any(|digit| {
        units(cell).iter().for_each(|&unit| used[unit] ^= 1 << digit);
        let ended = search(cells, cell + 1, used, calls);
        units(cell).iter().for_each(|&unit| used[unit] ^= 1 << digit);
        ended
    })
}

fn main() {
    kit::validate(|input| {
        let (mut cells, mut used) = ([0; 81], [0; 27]);
        for (cell, digit) in cells.iter_mut().enumerate() {
            *digit = input.int("a cell", 0..=9);
            for unit in units(cell) {
                input
                    .require(*digit == 0 || used[unit] >> *digit & 1 == 0, "this clue is repeated");
                used[unit] |= 1 << *digit;
            }
            if cell % 9 == 8 {
                input.end_line();
            }
        }
        let mut calls = 0;
        input.require(search(&cells, 0, &mut used, &mut calls), "the board has no completion");
        input.require(calls <= PROMISED_CALLS, "plain backtracking needs over 10,000,000 calls");
    });
}
