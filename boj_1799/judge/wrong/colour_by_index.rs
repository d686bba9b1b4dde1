//! verdict: WA
//!
//! Takes every second cell in reading order for one colour. That is a chessboard only when N is
//! odd; otherwise it makes stripes, and bishops of the two searches attack each other.

/// Each cell is a mask of its two diagonals.
fn most(cells: &[u64], taken: u64) -> u32 {
    let free = (0..cells.len()).filter(|&index| cells[index] & taken == 0);
    free.map(|index| 1 + most(&cells[index + 1..], taken | cells[index])).max().unwrap_or(0)
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (size, cells) = (input[0], &input[1..]);
    let mut colours = [Vec::new(), Vec::new()];
    for cell in (0..size * size).filter(|&cell| cells[cell] == 1) {
        let (row, column) = (cell / size, cell % size);
        colours[cell % 2].push(1 << (row + column) | 1 << (32 + row + size - column));
    }
    println!("{}", most(&colours[0], 0) + most(&colours[1], 0));
}
