//! Answers each number with its double, and waits for the next only then.

use proconio::{input, input_interactive};

fn main() {
    input_interactive! { rounds: usize }
    for _ in 0..rounds {
        input! { value: i64 }
        println!("{}", value * 2);
    }
}
