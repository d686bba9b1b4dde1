//! verdict: WA
//!
//! Fills the cell with the fewest candidates first. That finds a completion fast, but a small digit
//! in a late cell can force a large one into an early cell, so it need not be the smallest.

fn candidates(cells: &[u8], cell: usize) -> u16 {
    let corner = cell / 27 * 27 + cell % 9 / 3 * 3;
    (0..9)
        .flat_map(|i| [cell / 9 * 9 + i, i * 9 + cell % 9, corner + i / 3 * 9 + i % 3])
        .fold(0b11_1111_1110, |free, peer| free & !(1 << cells[peer]))
}

fn fill(cells: &mut [u8]) -> bool {
    let blanks = (0..81).filter(|&cell| cells[cell] == 0);
    let Some(cell) = blanks.min_by_key(|&cell| candidates(cells, cell).count_ones()) else {
        return true;
    };
    let free = candidates(cells, cell);
    for digit in (1..=9).filter(|digit| free >> digit & 1 == 1) {
        cells[cell] = digit;
        if fill(cells) {
            return true;
        }
    }
    cells[cell] = 0;
    false
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut cells: Vec<u8> = text.bytes().filter(u8::is_ascii_digit).map(|b| b - b'0').collect();
    fill(&mut cells);
    for (cell, digit) in cells.iter().enumerate() {
        print!("{digit}{}", if cell % 9 == 8 { "\n" } else { "" });
    }
}
