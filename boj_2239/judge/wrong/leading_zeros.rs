//! verdict: WA
//!
//! Reads each row as a number and takes its digits from the left. A row that starts with a blank
//! loses its leading zeros, so its clues move to other columns.

fn fill(cells: &mut [u8; 81], from: usize) -> bool {
    let Some(cell) = (from..81).find(|&cell| cells[cell] == 0) else { return true };
    let corner = cell / 27 * 27 + cell % 9 / 3 * 3;
    let peers = |i: usize| [cell / 9 * 9 + i, i * 9 + cell % 9, corner + i / 3 * 9 + i % 3];
    for digit in 1..=9 {
        if (0..9).flat_map(peers).all(|peer| cells[peer] != digit) {
            cells[cell] = digit;
            if fill(cells, cell + 1) {
                return true;
            }
            cells[cell] = 0;
        }
    }
    false
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut cells = [0; 81];
    for (row, number) in input.iter().enumerate() {
        for (column, digit) in number.to_string().bytes().enumerate() {
            cells[row * 9 + column] = digit - b'0';
        }
    }
    fill(&mut cells, 0);
    for (cell, digit) in cells.iter().enumerate() {
        print!("{digit}{}", if cell % 9 == 8 { "\n" } else { "" });
    }
}
