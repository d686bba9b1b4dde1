//! verdict: TLE
//!
//! Meets each given queen only on reaching its row. The answers are right, but a first-row queen
//! that attacks a given one in the last row is found out only after every way to fill the rows between.

fn fill(given: &[usize], columns: &mut Vec<usize>) -> bool {
    let row = columns.len();
    if row == given.len() {
        return true;
    }
    for column in (1..=given.len()).filter(|&column| given[row] == 0 || given[row] == column) {
        if (0..row).all(|above| ![0, row - above].contains(&columns[above].abs_diff(column))) {
            columns.push(column);
            if fill(given, columns) {
                return true;
            }
            columns.pop();
        }
    }
    false
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut columns = Vec::new();
    if fill(&input[1..], &mut columns) {
        println!("{}", columns.iter().map(usize::to_string).collect::<Vec<_>>().join(" "));
    } else {
        println!("-1");
    }
}
