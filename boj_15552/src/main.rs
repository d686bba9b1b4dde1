//! BOJ 15552, 빠른 A+B: https://www.acmicpc.net/problem/15552
//!
//! A million sums take no time; reading and printing them is the whole problem. `println!` makes a
//! system call for every line, and `read_line` with `parse` looks at every byte several times.
//! `Input` and `Output` move 64 KB a call and convert many digits at once, so a plain loop is enough.

use shared::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let mut output = Output::stdout();
    let cases: usize = input.read();
    for _ in 0..cases {
        let (a, b): (u16, u16) = input.read();
        output.line(u32::from(a) + u32::from(b));
    }
}
