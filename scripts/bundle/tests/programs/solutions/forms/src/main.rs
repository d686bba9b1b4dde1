//! proconio's forms, markers and attributes.

use proconio::marker::{Bytes, Chars, Isize1, Usize1};
use proconio::source::line::LineSource;
use proconio::source::once::OnceSource;
use proconio::source::{Readable, RuntimeReadable, Source};
use proconio::{derive_readable, fastout, input, input_interactive, is_stdin_empty, read_value};
use std::io::BufRead;

#[derive(Debug, Clone)]
#[derive_readable]
struct Edge {
    /// Counted from 0.
    pub from: Usize1,
    to: proconio::marker::Usize1,
    weight: Weight,
}

#[proconio::derive_readable]
#[derive(Debug, Clone)]
pub struct Weight(i64, pub Chars);

#[derive_readable]
#[derive(Debug)]
struct Nothing;

struct Scaled(i64);

impl RuntimeReadable for Scaled {
    type Output = i64;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> i64 {
        self.0 * i64::read(source)
    }
}

mod nested {
    #[proconio::fastout]
    pub fn doubled() -> Option<i32> {
        proconio::input! { value: i32 }
        print!("doubling ");
        println!("{value}");
        value.checked_mul(2)
    }
}

#[fastout]
fn ends_early() {
    //! Inner attributes stay with the function.
    #![allow(unreachable_code)]
    println!("flushed on return");
    return;
    println!("never");
}

#[cfg_attr(debug_assertions, fastout)]
fn buffered() {
    println!("second");
    std::println!("first");
}

#[cfg_attr(not(debug_assertions), fastout)]
fn unbuffered() -> u32 {
    println!("first");
    std::println!("second");
    line!()
}

#[fastout]
fn main() {
    input! {
        n: usize,
        mut values: [i32; n],
        (a, b): (f64, char),
        grid: [[u8; 2]; 2],
        counted: [[Usize1]; 2],
        word: String,
        chars: Chars,
        bytes: Bytes,
        below: Isize1,
        _: u8,
        edges: [Edge; 2],
        nothing: Nothing,
        scaled: with Scaled(10),
    }
    values.reverse();
    println!("{values:?} {a} {b} {grid:?} {counted:?} {word} {chars:?} {bytes:?} {below}");
    for Edge { from, to, weight: Weight(size, label) } in edges {
        println!("{from} {to} {size} {label:?} {nothing:?} {scaled}");
    }
    input_interactive! { asked: u32 }
    println!("{asked} {:?} {}", read_value!([(u8, Usize1); 2]), is_stdin_empty());
    println!("{:?} {}", nested::doubled(), is_stdin_empty());
    println!();
    ends_early();
    buffered();
    println!("{}", unbuffered());

    let mut once = OnceSource::from("2 5 6\n7");
    input! { from &mut once, pair: [u8] }
    println!("{pair:?} {}", read_value!(from &mut once, u8));
    input! { from LineSource::from("x\ny"), letters: [char; 2] }
    println!("{letters:?}");
}
