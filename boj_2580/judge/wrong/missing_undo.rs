//! verdict: WA
//!
//! Leaves the last digit tried in a cell when it backs out, where it goes on forbidding that digit
//! to the cells before. Boards that need no second try, like the sample, hide this.

fn fits(cells: &[u8], cell: usize, digit: u8) -> bool {
    let shares_a_unit = |other: usize| {
        other / 9 == cell / 9
            || other % 9 == cell % 9
            || (other / 27, other % 9 / 3) == (cell / 27, cell % 9 / 3)
    };
    !(0..81).any(|other| cells[other] == digit && shares_a_unit(other))
}

fn fill(cells: &mut [u8], blanks: &[usize]) -> bool {
    let Some((&cell, rest)) = blanks.split_first() else { return true };
    for digit in 1..=9 {
        if fits(cells, cell, digit) {
            cells[cell] = digit;
            if fill(cells, rest) {
                return true;
            }
        }
    }
    false
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut cells: Vec<u8> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let blanks: Vec<usize> = (0..81).filter(|&cell| cells[cell] == 0).collect();
    fill(&mut cells, &blanks);
    for (cell, digit) in cells.iter().enumerate() {
        print!("{digit}{}", if cell % 9 == 8 { '\n' } else { ' ' });
    }
}
