use kit::{line, lines, Generator, Random};

type Board = Vec<Vec<u8>>;

fn text(board: Board) -> String {
    line([board.len()]) + &lines(board)
}

fn scattered(random: &mut Random, size: usize, density: f64) -> Board {
    random.grid(size, size, |random| u8::from(random.chance(density)))
}

fn pattern(size: usize, allows: fn(usize, usize) -> bool) -> String {
    text(
        (0..size).map(|row| (0..size).map(|column| allows(row, column).into()).collect()).collect(),
    )
}

/// The allowed cells of one colour, each as a mask of its two diagonals.
fn cells(board: &Board, colour: usize) -> Vec<u64> {
    let size = board.len();
    let places = (0..size * size).map(|cell| (cell / size, cell % size));
    places
        .filter(|&(row, column)| board[row][column] == 1 && (row + column) % 2 == colour)
        .map(|(row, column)| 1 << (row + column) | 1 << (32 + row + size - column))
        .collect()
}

fn most(cells: &[u64], taken: u64) -> usize {
    let free = (0..cells.len()).filter(|&index| cells[index] & taken == 0);
    free.map(|index| 1 + most(&cells[index + 1..], taken | cells[index])).max().unwrap_or(0)
}

/// Always takes the cell that attacks the fewest others, which is right on most random boards.
fn greedy(mut cells: Vec<u64>) -> usize {
    let attacks = |cell: &u64| cells.iter().filter(|&other| other & cell != 0).count();
    let Some(chosen) = cells.iter().copied().min_by_key(attacks) else { return 0 };
    cells.retain(|cell| cell & chosen == 0);
    1 + greedy(cells)
}

/// A board on which the greedy choice loses, whether ties go to the first cell or to the last.
fn trap(random: &mut Random) -> String {
    let (board, colour) = (scattered(random, 10, 0.3), random.pick(&[0, 1]));
    let cells = cells(&board, colour);
    let from_the_end = greedy(cells.iter().rev().copied().collect());
    random.require(greedy(cells.clone()).max(from_the_end) < most(&cells, 0));
    text(board)
}

fn main() {
    Generator::new()
        .stress("small", 6, |random| {
            let (size, density) = (random.length(1..=6), random.pick(&[0.5, 0.2, 0.8]));
            text(scattered(random, size, density))
        })
        .shape("sparse", 4, |random| text(scattered(random, 10, 0.2)))
        .shape("half", 4, |random| text(scattered(random, 10, 0.45)))
        .shape("dense", 2, |random| text(scattered(random, 10, 0.85)))
        .shape("odd_size", 3, |random| text(scattered(random, 9, 0.4)))
        .shape("odd_size_full", 1, |_| pattern(9, |_, _| true))
        .shape("light_only", 1, |_| pattern(10, |row, column| (row + column) % 2 == 0))
        .shape("dark_only", 1, |_| pattern(10, |row, column| (row + column) % 2 == 1))
        .shape("long_diagonals", 1, |_| {
            pattern(10, |row, column| row == column || row + column == 9)
        })
        .shape("no_border", 1, |_| pattern(10, |row, column| row % 9 != 0 && column % 9 != 0))
        .shape("traps_greedy", 4, trap)
        .run();
}
