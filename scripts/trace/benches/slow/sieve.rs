//! Spends eight bytes on a flag, beside a reserve that it never touches.

static mut COMPOSITE: [u64; 12_000_000] = [0; 12_000_000]; // large

fn main() {
    let mut primes: Vec<usize> = Vec::with_capacity(50_000_000);
    for n in 2..12_000_000 {
        if unsafe { COMPOSITE[n] } == 0 {
            primes.push(n);
            for multiple in (n * n..12_000_000).step_by(n) {
                unsafe { COMPOSITE[multiple] = 1 };
            }
        }
    }
    println!("{}", primes.len());
}
