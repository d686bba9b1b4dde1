//! Reads an input with the statement's format and limits. The tool runs this backwards to make
//! inputs, from tiny ones to those at the limits.
//! This file is ignored until its `todo!` is gone. `boj kit` explains what it can use.

fn main() {
    kit::validate(|input| {
        let n: usize = input.int("N", 1..=100_000);
        input.end_line();
        todo!("fill in: read the whole input, with the statement's limits, then delete this line");
        // There are also `word`, `distinct`, `tree`, `graph` and `require(condition, message)`.
        input.ints("A", n, -1000..=1000);
        input.end_line();
    });
}
