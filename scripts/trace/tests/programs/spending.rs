//! Spends time or memory in the way that its argument names, on the line that ends with that name.

use std::hint::black_box;
use std::thread;

fn quick(n: u64) -> u64 {
    black_box(n)
}

fn spin() -> u64 {
    (0..u64::MAX).map(black_box).fold(0, u64::wrapping_add) // spin
}

fn dive(n: u64) -> u64 { // dive
    let local = black_box([n; 8]);
    if n == 0 { 0 } else { dive(quick(n - 1)) + black_box(&local)[0] }
}

static mut TABLE: [u8; 64 << 20] = [0; 64 << 20]; // static

fn on_the_stack() {
    let mut row = [1u8; 3 << 20]; // array
    black_box(&mut row);
}

fn main() {
    match std::env::args().nth(1).unwrap().as_str() {
        "call" => {
            black_box((quick(0)..u64::MAX).map(black_box).max()); // call
        }
        "closure" => {
            let twice = |n: u64| {
                black_box(n) * 2
            };
            black_box((twice(0)..u64::MAX).map(black_box).max()); // closure
        }
        "iterator" => {
            for n in (0..u64::MAX).filter(|n| black_box(n) % 1_000_000 == 0) { // iterator
                quick(n);
            }
        }
        "endless" => {
            let mut n = quick(1);
            while n != 0 { // endless
                n = n * 3 % 7;
            }
        }
        "threads" => {
            let slow = thread::Builder::new().stack_size(1 << 20).spawn(spin).unwrap();
            thread::spawn(|| quick(1)).join().unwrap();
            slow.join().unwrap();
        }
        "scope" => thread::scope(|scope| {
            scope.spawn(|| spin());
        }),
        "peak" => {
            drop(black_box(vec![1u8; 20 << 20]));
            let reserve: Vec<u8> = black_box(Vec::with_capacity(90 << 20));
            let boxes: Vec<Box<[u8; 24]>> = black_box((0..800_000).map(|_| Box::new([1; 24])).collect()); // peak
            drop((boxes, reserve));
            black_box(vec![1u8; 25 << 20]);
        }
        "filled" => {
            let mut zeros = black_box(vec![0u8; 80 << 20]); // filled
            zeros[..40 << 20].fill(1);
            black_box(&zeros);
        }
        "static" => unsafe { black_box(&raw mut TABLE).cast::<u8>().write_bytes(1, 32 << 20) },
        "array" => thread::spawn(on_the_stack).join().unwrap(),
        "dive" => _ = thread::spawn(|| dive(200_000)).join(),
        "abyss" => _ = thread::spawn(|| dive(u64::MAX)).join(),
        "leak" => loop {
            black_box(vec![1u8; 1000].leak()); // leak
        },
        "refused" => _ = black_box(vec![0u8; 1 << 60]), // refused
        _ => panic!("no such way"),
    }
}
