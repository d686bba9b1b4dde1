//! Fills the empty rows from the top, checking each square against every queen on the board.

fn is_safe(columns: &[usize], row: usize, column: usize) -> bool {
    columns.iter().enumerate().all(|(other_row, &other)| {
        other == 0 || (other != column && other.abs_diff(column) != other_row.abs_diff(row))
    })
}

fn fill(columns: &mut [usize]) -> bool {
    let Some(row) = columns.iter().position(|&column| column == 0) else { return true };
    for column in 1..=columns.len() {
        if is_safe(columns, row, column) {
            columns[row] = column;
            if fill(columns) {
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
    if fill(&mut columns) {
        println!("{}", columns.iter().map(usize::to_string).collect::<Vec<_>>().join(" "));
    } else {
        println!("-1");
    }
}
