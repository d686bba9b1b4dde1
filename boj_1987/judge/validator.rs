fn main() {
    kit::validate(|input| {
        let (rows, columns) = (input.int("R", 1..=20), input.int("C", 1..=20));
        input.end_line();
        for _ in 0..rows {
            input.word("a row", columns..=columns, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
            input.end_line();
        }
    });
}
