fn main() {
    kit::validate(|input| {
        let n = input.int("N", 1..=20);
        input.int("S", -1_000_000..=1_000_000);
        input.end_line();
        input.ints("a number", n, -100_000..=100_000);
        input.end_line();
    });
}
