fn main() {
    kit::validate(|input| {
        input.int("N", 1..=14);
        input.end_line();
    });
}
