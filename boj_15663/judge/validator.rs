fn main() {
    kit::validate(|input| {
        let n = input.int("N", 1..=8);
        input.int("M", 1..=n);
        input.end_line();
        input.ints("a number", n, 1..=10_000);
        input.end_line();
    });
}
