fn main() {
    kit::validate(|input| {
        let n = input.int("N", 1..=7);
        input.int("M", 1..=n);
        input.end_line();
    });
}
