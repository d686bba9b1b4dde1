//! verdict: TLE
//!
//! Searches both colours together, so every placement on the light cells is tried with every
//! placement on the dark ones: their product, where two searches would cost their sum.

/// Each cell is a mask of its two diagonals.
fn most(cells: &[u64], taken: u64) -> u32 {
    let free = (0..cells.len()).filter(|&index| cells[index] & taken == 0);
    free.map(|index| 1 + most(&cells[index + 1..], taken | cells[index])).max().unwrap_or(0)
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let size = input[0];
    let mut cells = Vec::new();
    for cell in (0..size * size).filter(|&cell| input[1 + cell] == 1) {
        let (row, column) = (cell / size, cell % size);
        cells.push(1 << (row + column) | 1 << (32 + row + size - column));
    }
    println!("{}", most(&cells, 0));
}
