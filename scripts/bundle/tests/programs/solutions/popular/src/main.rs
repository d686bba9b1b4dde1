//! Other crates that contestants use, which lean on macros, targets and build scripts.

#[macro_use]
extern crate maplit;

use either::{Either, Left};
use rand::prelude::*;
use std::path::Path;
use text_io::{read, scan};

lazy_static::lazy_static! {
    static ref PRIMES: Vec<u8> = vec![2, 3];
}

static LATE: once_cell::sync::Lazy<u8> = once_cell::sync::Lazy::new(|| 2);

bitflags::bitflags! {
    /// Docs in a macro's arguments.
    #[derive(Debug, Clone, Copy)]
    struct Walls: u8 {
        const NORTH = 1;
        const EAST = 2;
    }
}

fn main() {
    let side: Either<&str, &Path> = Left("file");
    let path: &Path = side.as_ref().either(AsRef::as_ref, AsRef::as_ref);
    println!("{path:?} {:?}", AsRef::<Path>::as_ref(&side));
    println!("{:?} {:?} {} {:?}", btreemap! {1 => 2}, *PRIMES, *LATE, Walls::NORTH | Walls::EAST);
    println!("{} {:?}", itoa::Buffer::new().format(-5_i64), memchr::memchr(b'c', b"abc"));

    let mut small: smallvec::SmallVec<[u8; 2]> = smallvec::smallvec![1, 2];
    small.push(3);
    let fixed: arrayvec::ArrayVec<u8, 4> = small.iter().copied().collect();
    println!("{small:?} {fixed:?} {:?}", indexmap::indexmap! {3 => 'c', 1 => 'a'});

    let mut random = SmallRng::seed_from_u64(1);
    small.shuffle(&mut random);
    println!("{small:?} {} {}", random.gen_range(0..1000), random.gen::<f64>());

    let first: i32 = read!();
    let second: i32;
    scan!("{}", second);
    println!("{first} {second}");
}
