fn main() {
    kit::validate(|input| {
        let size = input.int("N", 1..=10);
        input.end_line();
        for _ in 0..size {
            input.ints("a cell", size, 0..=1);
            input.end_line();
        }
    });
}
