//! verdict: WA
//!
//! Never frees a letter on the way back, as in a flood fill. A letter met down one dead end is then
//! lost to every other walk.

fn longest(board: &[&[u8]], row: usize, column: usize, met: &mut [bool; 256]) -> u32 {
    let Some(&letter) = board.get(row).and_then(|line| line.get(column)) else { return 0 };
    if std::mem::replace(&mut met[usize::from(letter)], true) {
        return 0;
    }
    let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    let steps = [(up, column), (row + 1, column), (row, left), (row, column + 1)];
    1 + steps.into_iter().map(|(row, column)| longest(board, row, column, met)).fold(0, u32::max)
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let board: Vec<&[u8]> = text.split_whitespace().skip(2).map(str::as_bytes).collect();
    println!("{}", longest(&board, 0, 0, &mut [false; 256]));
}
