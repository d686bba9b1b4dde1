//! verdict: WA
//!
//! Drops a walk that reaches a cell in no more steps than an earlier one did. What can follow
//! depends on which letters were met, not on how many.

type Depths = [[u32; 20]; 20];

fn walk(board: &[&[u8]], row: usize, column: usize, met: u32, deepest: &mut Depths) {
    let Some(&letter) = board.get(row).and_then(|line| line.get(column)) else { return };
    let now = met | 1 << (letter - b'A');
    if now == met || now.count_ones() <= deepest[row][column] {
        return;
    }
    deepest[row][column] = now.count_ones();
    let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    for (row, column) in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
        walk(board, row, column, now, deepest);
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let board: Vec<&[u8]> = text.split_whitespace().skip(2).map(str::as_bytes).collect();
    let mut deepest = [[0; 20]; 20];
    walk(&board, 0, 0, 0, &mut deepest);
    println!("{}", deepest.as_flattened().iter().max().unwrap());
}
