//! verdict: WA
//!
//! Fills cells that have one candidate until there are none. That solves the sample, but a hard or
//! an ambiguous board keeps its blanks.

fn only_candidate(cells: &[usize], cell: usize) -> Option<usize> {
    let corner = cell / 27 * 27 + cell % 9 / 3 * 3;
    let mut seen = [false; 10];
    for i in 0..9 {
        for other in [cell / 9 * 9 + i, i * 9 + cell % 9, corner + i / 3 * 9 + i % 3] {
            seen[cells[other]] = true;
        }
    }
    let mut candidates = (1..=9).filter(|&digit| !seen[digit]);
    candidates.next().filter(|_| candidates.next().is_none())
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut cells: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    for _pass in 0..81 {
        for cell in 0..81 {
            if cells[cell] == 0 {
                cells[cell] = only_candidate(&cells, cell).unwrap_or(0);
            }
        }
    }
    for (cell, digit) in cells.iter().enumerate() {
        print!("{digit}{}", if cell % 9 == 8 { '\n' } else { ' ' });
    }
}
