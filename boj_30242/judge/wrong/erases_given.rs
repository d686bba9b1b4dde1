//! verdict: WA
//!
//! Clears a row on backing out of it, even one whose queen was given. The next visit finds the row
//! empty and moves the queen, so the board is peaceful but not the one that was asked for.

fn is_safe(columns: &[usize], row: usize, column: usize) -> bool {
    (0..columns.len())
        .filter(|&other| other != row && columns[other] != 0)
        .all(|other| ![0, other.abs_diff(row)].contains(&columns[other].abs_diff(column)))
}

fn fill(columns: &mut [usize], row: usize) -> bool {
    let Some(&given) = columns.get(row) else { return true };
    for column in (1..=columns.len()).filter(|&column| given == 0 || given == column) {
        if is_safe(columns, row, column) {
            columns[row] = column;
            if fill(columns, row + 1) {
                return true;
            }
        }
    }
    columns[row] = 0;
    false
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut columns = input[1..].to_vec();
    if fill(&mut columns, 0) {
        println!("{}", columns.iter().map(usize::to_string).collect::<Vec<_>>().join(" "));
    } else {
        println!("-1");
    }
}
