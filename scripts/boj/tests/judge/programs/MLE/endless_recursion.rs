#![allow(unconditional_recursion)]

fn depth(level: u64) -> u64 {
    std::hint::black_box(depth(level + 1)) + 1
}

fn main() {
    println!("{}", depth(0));
}
