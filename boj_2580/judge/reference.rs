//! Cells in row order, digits ascending, each checked against its row, column and box.

fn fits(cells: &[u8], cell: usize, digit: u8) -> bool {
    let (row, column) = (cell / 9, cell % 9);
    let corner = row / 3 * 27 + column / 3 * 3;
    (0..9).all(|i| {
        cells[row * 9 + i] != digit
            && cells[i * 9 + column] != digit
            && cells[corner + i / 3 * 9 + i % 3] != digit
    })
}

fn fill(cells: &mut [u8], from: usize) -> bool {
    let Some(cell) = (from..81).find(|&cell| cells[cell] == 0) else { return true };
    for digit in 1..=9 {
        if fits(cells, cell, digit) {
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
    let mut cells: Vec<u8> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!(fill(&mut cells, 0), "the board has no completion");
    for row in cells.chunks(9) {
        println!("{}", row.iter().map(u8::to_string).collect::<Vec<_>>().join(" "));
    }
}
