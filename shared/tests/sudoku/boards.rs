//! Boards, their symmetries and a check of solutions, for the tests and the benchmark.

use fastrand::Rng;
use shared::sudoku::Grid;

/// Boards that were bred to be slow, each with its smallest completion if it has one.
pub fn traps() -> Vec<(Grid, Option<Grid>)> {
    let grid = |text: &str| Grid::parse(text.as_bytes()).unwrap();
    let lines = include_str!("traps.txt").lines().filter(|line| !line.starts_with('#'));
    let pairs = lines.map(|line| line.split_once(' ').unwrap());
    pairs.map(|(board, answer)| (grid(board), (answer != "none").then(|| grid(answer)))).collect()
}

/// The same puzzle in disguise: other digits, shuffled bands, stacks, rows and columns, and maybe
/// transposed. It has as many solutions, but a solver takes other branches on it.
pub fn disguise(puzzle: &Grid, random: &mut Rng) -> Grid {
    let (rows, columns) = (line_order(random), line_order(random));
    let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    random.shuffle(&mut digits[1..]);
    let (down, across) = if random.bool() { (9, 1) } else { (1, 9) };
    let cells: [u8; 81] = std::array::from_fn(|cell| {
        digits[usize::from(puzzle.cells()[rows[cell / 9] * down + columns[cell % 9] * across])]
    });
    Grid::new(&cells).unwrap()
}

fn line_order(random: &mut Rng) -> Vec<usize> {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut bands);
    bands.iter_mut().for_each(|band| random.shuffle(band));
    bands.concat()
}

/// Whether `solution` keeps the clues and has every digit in every row, column and box.
pub fn completes(solution: &Grid, puzzle: &Grid) -> bool {
    let mut seen = [0_u16; 27];
    for (cell, (&digit, &clue)) in solution.cells().iter().zip(puzzle.cells()).enumerate() {
        if clue != 0 && clue != digit {
            return false;
        }
        for unit in [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3] {
            seen[unit] |= 1 << digit;
        }
    }
    seen == [0b11_1111_1110; 27]
}
