//! Is nothing but calls.

fn fibonacci(n: u32) -> u64 {
    if n < 2 { n as u64 } else { fibonacci(n - 1) + fibonacci(n - 2) } // slow
}

fn main() {
    println!("{}", fibonacci(std::hint::black_box(38)));
}
