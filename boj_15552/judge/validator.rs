fn main() {
    kit::validate(|input| {
        let count = input.int("T", 1..=1_000_000);
        input.end_line();
        for _ in 0..count {
            input.int("A", 1..=1000);
            input.int("B", 1..=1000);
            input.end_line();
        }
    });
}
