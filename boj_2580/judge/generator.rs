//! Blanks cells of a random full board, so there is always a completion.

use kit::{lines, Generator, Random};
use std::array;

type Board = [usize; 81];

/// A tenth of what BOJ promises, which leaves a textbook solution room on a slow machine.
const MOST_CALLS: u32 = 1_000_000;

/// Plain backtracking. `used` holds the digits of each row, column and box.
fn fill(board: &mut Board, cell: usize, used: &mut [u16; 27], calls: &mut u32) -> bool {
    *calls += 1;
    if cell == 81 || *calls > MOST_CALLS {
        return true;
    }
    if board[cell] != 0 {
        return fill(board, cell + 1, used, calls);
    }
    let [row, column, square] = units(cell);
    let mut free = 0x3fe & !(used[row] | used[column] | used[square]);
    while free != 0 {
        board[cell] = free.trailing_zeros() as usize;
        free &= free - 1;
        toggle(used, cell, board[cell]);
        if fill(board, cell + 1, used, calls) {
            return true;
        }
        toggle(used, cell, board[cell]);
    }
    board[cell] = 0;
    false
}

fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

fn toggle(used: &mut [u16; 27], cell: usize, digit: usize) {
    units(cell).iter().for_each(|&unit| used[unit] ^= 1 << digit);
}

/// The first completion and the calls that it took. Beyond `MOST_CALLS` the search gives up.
fn solve(mut board: Board) -> (Board, u32) {
    let (mut used, mut calls) = ([0; 27], 0);
    (0..81).for_each(|cell| toggle(&mut used, cell, board[cell]));
    fill(&mut board, 0, &mut used, &mut calls);
    (board, calls)
}

/// The boxes on the diagonal share no row or column, so any digits in them can be completed.
fn full_board(random: &mut Random) -> Board {
    let mut board = [0; 81];
    for corner in [0, 30, 60] {
        for (place, digit) in random.permutation(9).into_iter().enumerate() {
            board[corner + place / 3 * 9 + place % 3] = digit;
        }
    }
    let (board, calls) = solve(board);
    random.require(calls <= MOST_CALLS);
    let names = random.permutation(9);
    board.map(|digit| names[digit - 1])
}

/// Blanks each cell with the chance that `blank` gives for its place and digit.
fn puzzle(random: &mut Random, least_calls: u32, blank: &dyn Fn(usize, usize) -> f64) -> String {
    let full = full_board(random);
    let board: Board =
        array::from_fn(|cell| if random.chance(blank(cell, full[cell])) { 0 } else { full[cell] });
    random.require((least_calls..=MOST_CALLS).contains(&solve(board).1));
    // Any completion is right, so be as fair to a search from the end, by columns, or from 9 down.
    let views = [
        array::from_fn(|cell| board[80 - cell]),
        array::from_fn(|cell| board[cell % 9 * 9 + cell / 9]),
        board.map(|digit| (10 - digit) % 10),
    ];
    random.require(views.into_iter().all(|view| solve(view).1 <= MOST_CALLS));
    lines(board.chunks(9))
}

fn main() {
    let only = |blank: bool| f64::from(u8::from(blank));
    Generator::new()
        .stress("any", 4, |random| {
            let share = random.float(0.05, 0.65);
            puzzle(random, 0, &|_, _| share)
        })
        .shape("first_cell", 1, |random| puzzle(random, 0, &|cell, _| only(cell == 0)))
        .shape("last_cell", 1, |random| puzzle(random, 0, &|cell, _| only(cell == 80)))
        .shape("blank_rows", 1, |random| puzzle(random, 0, &|cell, _| only(cell >= 54)))
        .shape("blank_columns", 1, |random| puzzle(random, 0, &|cell, _| only(cell % 9 < 3)))
        .shape("missing_digits", 1, |random| puzzle(random, 0, &|_, digit| only(digit % 4 == 1)))
        .shape("half_blank", 3, |random| puzzle(random, 0, &|_, _| 0.55))
        .shape("needs_guesses", 5, |random| puzzle(random, 5_000, &|_, _| 0.67))
        .shape("sparse", 3, |random| puzzle(random, 0, &|_, _| 0.85))
        .shape("worst_for_plain_search", 2, |random| {
            puzzle(random, MOST_CALLS / 2, &|cell, _| if cell < 18 { 0.85 } else { 0.63 })
        })
        .run();
}
