fn main() {
    kit::validate(|input| {
        let n: usize = input.int("N", 1..=20);
        input.end_line();
        let mut columns: Vec<usize> = Vec::new();
        for row in 0..n {
            let column = input.int("a column", 0..=n);
            for (above, &other) in columns.iter().enumerate() {
                let attacks =
                    column != 0 && other != 0 && [0, row - above].contains(&other.abs_diff(column));
                input.require(
                    !attacks,
                    format_args!("this queen attacks the one in row {}", above + 1),
                );
            }
            columns.push(column);
        }
        input.end_line();
        input.require(columns.contains(&0), "no row is empty");
    });
}
