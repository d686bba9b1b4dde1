//! verdict: WA
//!
//! Checks a new queen against the rows above, as in plain N-Queens, and steps over the given rows.
//! A given queen further down is never compared with it.

fn fill(columns: &mut [usize], row: usize) -> bool {
    if row == columns.len() {
        return true;
    }
    if columns[row] != 0 {
        return fill(columns, row + 1);
    }
    for column in 1..=columns.len() {
        if (0..row).all(|above| ![0, row - above].contains(&columns[above].abs_diff(column))) {
            columns[row] = column;
            if fill(columns, row + 1) {
                return true;
            }
            columns[row] = 0;
        }
    }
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
