//! Tries every divisor.

fn is_prime(n: u32) -> bool {
    let mut divisor = 2;
    while divisor < n { // slow
        if n % divisor == 0 {
            return false;
        }
        divisor += 1;
    }
    n > 1
}

fn main() {
    println!("{}", (1..45_000).filter(|&n| is_prime(n)).count());
}
