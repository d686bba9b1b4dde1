use kit::{line, Generator, Random};

/// Letters are 0 to 25.
type Board = Vec<Vec<usize>>;

fn text(board: Board) -> String {
    let mut text = line([board.len(), board[0].len()]);
    for row in board {
        text.extend(row.into_iter().map(|letter| char::from(b'A' + letter as u8)).chain(['\n']));
    }
    text
}

fn scattered(random: &mut Random, rows: usize, columns: usize, letters: usize) -> String {
    text(random.grid(rows, columns, |random| random.int(0..letters)))
}

fn pattern(letter: impl Fn(usize, usize) -> usize) -> String {
    text((0..20).map(|row| (0..20).map(|column| letter(row, column)).collect()).collect())
}

/// One winding walk over all 26 letters, between walls of the first.
fn hidden_walk(random: &mut Random) -> String {
    let letters: Vec<usize> = random.permutation(26).iter().map(|letter| letter - 1).collect();
    let mut board = vec![vec![letters[0]; 7]; 7];
    let (mut row, mut column) = (0_usize, 0_usize);
    for &letter in &letters[1..] {
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let mut steps = vec![(up, column), (row + 1, column), (row, left), (row, column + 1)];
        steps.retain(|&(r, c)| r < 7 && c < 7 && r + c > 0 && board[r][c] == letters[0]);
        random.require(!steps.is_empty());
        (row, column) = random.pick(&steps);
        board[row][column] = letter;
    }
    text(board)
}

/// Runs the length of the first row, turns in the last column and comes back.
fn hairpin(row: usize, column: usize) -> usize {
    match (row, column) {
        (0, _) => column,
        (1, 14..) => 39 - column,
        _ => 0,
    }
}

fn main() {
    Generator::new()
        .stress("small", 6, |random| {
            let (rows, columns) = (random.length(1..=5), random.length(1..=5));
            // Picked, not confined as a number would be: few letters make only short walks.
            text(random.grid(rows, columns, |random| random.pick(&[0, 1, 2, 3, 4, 5, 6, 7, 25])))
        })
        .stress("any", 3, |random| {
            let (rows, columns) = (random.length(1..=20), random.length(1..=20));
            scattered(random, rows, columns, 26)
        })
        .shape("largest", 6, |random| scattered(random, 20, 20, 26))
        .shape("few_letters", 3, |random| scattered(random, 20, 20, 12))
        .shape("tall", 3, |random| scattered(random, 20, 3, 26))
        .shape("wide", 3, |random| scattered(random, 3, 20, 26))
        .shape("hidden_walk", 3, hidden_walk)
        .shape("last_column", 1, |_| pattern(hairpin))
        .shape("last_row", 1, |_| pattern(|row, column| hairpin(column, row)))
        // Every walk that goes only right and down is allowed, and none can reach the Z.
        .shape("worst_for_plain_search", 1, |_| {
            pattern(|row, column| if row + column == 38 { 25 } else { (row + column).min(23) })
        })
        // Few walks share their cell and letters, and again none reaches the Z.
        .shape("worst_for_memo", 1, |_| {
            pattern(|row, column| if row + column == 38 { 25 } else { (2 * row + column) % 23 })
        })
        .run();
}
