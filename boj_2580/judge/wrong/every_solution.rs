//! verdict: WA
//!
//! Prints a completion and returns, which ends one call and not the search. A board with several
//! completions gets them all.

fn fill(cells: &mut [u8], from: usize) {
    let Some(cell) = (from..81).find(|&cell| cells[cell] == 0) else {
        for (cell, digit) in cells.iter().enumerate() {
            print!("{digit}{}", if cell % 9 == 8 { '\n' } else { ' ' });
        }
        return;
    };
    let corner = cell / 27 * 27 + cell % 9 / 3 * 3;
    let peers = |i: usize| [cell / 9 * 9 + i, i * 9 + cell % 9, corner + i / 3 * 9 + i % 3];
    for digit in 1..=9 {
        if (0..9).flat_map(peers).all(|peer| cells[peer] != digit) {
            cells[cell] = digit;
            fill(cells, cell + 1);
            cells[cell] = 0;
        }
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut cells: Vec<u8> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    fill(&mut cells, 0);
}
