//! Grows all walks a step at a time. A walk is its last cell and the letters that it has met.

use std::collections::BTreeSet;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let board: Vec<&[u8]> = text.split_whitespace().skip(2).map(str::as_bytes).collect();
    let letter = |row: usize, column: usize| Some(1_u32 << (board.get(row)?.get(column)? - b'A'));
    let mut walks = BTreeSet::from([(0_usize, 0_usize, letter(0, 0).unwrap())]);
    let mut length = 0;
    while !walks.is_empty() {
        length += 1;
        for (row, column, met) in std::mem::take(&mut walks) {
            let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            for (row, column) in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
                if let Some(new) = letter(row, column).filter(|new| met & new == 0) {
                    walks.insert((row, column, met | new));
                }
            }
        }
    }
    println!("{length}");
}
