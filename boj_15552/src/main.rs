//! BOJ 15552, 빠른 A+B: https://www.acmicpc.net/problem/15552
//!
//! A million sums take no time; reading and printing them is the whole problem. `println!` makes a
//! system call for every line, and `read_line` with `parse` looks at every byte several times.
//! `Input` and `Output` move 64 KB a call and convert many digits at once, so a plain loop is enough.

use shared::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let cases: u32 = input.read_in(0..=1_000_000);
    for _ in 0..cases {
        let a: u32 = input.read_in(1..=1000);
        let b: u32 = input.read_in(1..=1000);
        output.line(a + b);
    }
}
