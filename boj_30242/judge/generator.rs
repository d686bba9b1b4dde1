//! Scatters peaceful queens, and keeps a board only if plain search settles it quickly.

use kit::{line, Generator, Random};
use std::ops::Range;

/// About what the empty 20 x 20 board costs, which every solution has to manage.
const MOST_CALLS: u32 = 200_000;

/// The columns that the queens in other rows attack in `row`, from bit 1 up.
fn attacked(board: &[usize], row: usize) -> u64 {
    let queens = board.iter().enumerate().filter(|&(_, &column)| column != 0);
    queens.fold(0, |mask, (other, &column)| {
        let (queen, distance) = (1 << column, other.abs_diff(row));
        mask | queen | queen << distance | queen >> distance
    })
}

/// Whether the search ends early: with a full board, or with too many calls.
fn fill(board: &mut [usize], calls: &mut u32) -> bool {
    *calls += 1;
    let Some(row) = board.iter().position(|&column| column == 0) else { return true };
    let attacked = attacked(board, row);
    for column in (1..=board.len()).filter(|column| attacked >> column & 1 == 0) {
        board[row] = column;
        if *calls > MOST_CALLS || fill(board, calls) {
            return true;
        }
    }
    board[row] = 0;
    false
}

/// A completion, if there is one. The board must be fair from the left, the right and the bottom.
fn settle(random: &mut Random, board: &[usize]) -> Option<Vec<usize>> {
    let width = board.len() + 1;
    let mirrored = board.iter().map(|column| (width - column) % width).collect();
    let flipped = board.iter().rev().copied().collect();
    let mut completion = None;
    for mut view in [mirrored, flipped, board.to_vec()] {
        let mut calls = 0;
        completion = fill(&mut view, &mut calls).then_some(view);
        random.require(calls <= MOST_CALLS);
    }
    completion
}

/// Gives each of `rows`, which are empty, a queen with the chance `share`, where one is safe.
fn scatter(
    random: &mut Random,
    mut board: Vec<usize>,
    rows: Range<usize>,
    share: f64,
) -> Vec<usize> {
    for row in rows {
        let attacked = attacked(&board, row);
        let safe: Vec<usize> =
            (1..=board.len()).filter(|column| attacked >> column & 1 == 0).collect();
        if random.chance(share) && !safe.is_empty() {
            board[row] = random.pick(&safe);
        }
    }
    random.require(board.contains(&0));
    board
}

fn text(board: &[usize]) -> String {
    line([board.len()]) + &line(board)
}

fn case(
    random: &mut Random,
    size: usize,
    rows: Range<usize>,
    share: f64,
    solvable: bool,
) -> String {
    let board = scatter(random, vec![0; size], rows, share);
    let found = settle(random, &board).is_some();
    random.require(found == solvable);
    text(&board)
}

/// A full board with the queen of `row` taken away. Its first and last queens stand in `ends`.
fn one_empty_row(random: &mut Random, row: usize, ends: [usize; 2]) -> String {
    let mut board = vec![0; 20];
    [board[0], board[19]] = ends;
    let board = scatter(random, board, 1..19, 0.25);
    let mut full = settle(random, &board).unwrap_or_default();
    random.require(!full.is_empty());
    full[row] = 0;
    text(&full)
}

fn main() {
    Generator::new()
        .stress("small", 6, |random| {
            let (size, share) = (random.length(1..=10), random.pick(&[0.2, 0.5, 1.0]));
            text(&scatter(random, vec![0; size], 0..size, share))
        })
        .shape("medium", 4, |random| {
            let size = random.length(8..=17);
            case(random, size, 0..size, 0.25, true)
        })
        .shape("largest", 4, |random| case(random, 20, 0..20, 0.2, true))
        .shape("few_completions", 4, |random| case(random, 20, 0..20, 0.5, true))
        .shape("given_on_top", 1, |random| case(random, 20, 0..5, 1.0, true))
        .shape("given_at_bottom", 2, |random| case(random, 20, 15..20, 1.0, true))
        .shape("first_corner_empty", 1, |random| one_empty_row(random, 0, [1, 9]))
        .shape("last_corner_empty", 1, |random| one_empty_row(random, 19, [12, 20]))
        // The first and last queens are 32 diagonals apart, which a 32-bit mask takes for one.
        .shape("far_rising_diagonals", 1, |random| one_empty_row(random, 0, [4, 17]))
        .shape("far_falling_diagonals", 1, |random| one_empty_row(random, 19, [17, 4]))
        .shape("no_solution", 4, |random| case(random, 20, 0..20, 0.4, false))
        .shape("no_solution_crowded", 2, |random| case(random, 12, 0..12, 1.0, false))
        .run();
}
