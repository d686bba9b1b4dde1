//! Forms that a note must not break. The lines that a test looks for end with a word.
#![deny(warnings)]
#![allow(unused, redundant_semicolons)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::RefCell;
use std::hint::black_box;
use std::process::exit;
use std::sync::LazyLock;

macro_rules! vec { ($($x:tt)*) => { "own vec" }; }
macro_rules! format { ($($x:tt)*) => { "own format" }; }
macro_rules! thread_local { ($($x:tt)*) => {}; }

struct Own;
unsafe impl GlobalAlloc for Own {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 { unsafe { System.alloc(layout) } }
    unsafe fn dealloc(&self, at: *mut u8, layout: Layout) { unsafe { System.dealloc(at, layout) } }
}
#[global_allocator]
static OWN: Own = Own;

const fn triangle(n: usize) -> usize {
    let (mut sum, mut i) = (0, 0);
    while i < n { i += 1; sum += i; }
    sum
}
const TEN: usize = { let mut n = 0; while n < 10 { n += triangle(1); } n };
static SQUARES: LazyLock<Vec<usize>> = LazyLock::new(|| {
    (0..TEN).map(|n| n * n).collect()
});
#[cfg(any())]
static ABSENT: [u8; 9] = [0; 9];
enum Size { Six = { let n = triangle(3); n as isize } }
struct Row<const N: usize>([u8; N]);
#[repr(align(256))]
struct Aligned(u8);

trait Walk {
    const STEPS: usize = { let n = triangle(2); n };
    fn walk(&self) -> usize { (0..Self::STEPS).sum() }
}
impl Walk for u8 {}

fn promoted() -> &'static [u8] { black_box(()); &[1, 2] }
fn leave(code: i32) -> ! { exit(code) }
fn first_even(list: &[u32]) -> Option<u32> {
    for &n in list { if n % 2 == 0 { return Some(n); } } // three
    None
}
fn depth(n: u32) -> u32 { // eleven
    match n { 0 => 0, _ => 1 + depth(n - 1) }
}

fn main() {
    #![allow(unused_mut)]
    for _ in 0..2 {};;
    static mut SEEN: [u8; triangle(4)] = [0; { let n = triangle(4); n }];
    let row: Row<{ let n = triangle(2); n }> = Row::<{ triangle(2) }>([1; 3]);
    let inline = const { let n = triangle(5); n };
    #[cfg(any())]
    let gone = [0; 5];
    #[cfg(any())]
    for _ in missing {}
    let mut sum = 0;
    'outer: for i in 0..10 { // six
        for j in 0..10 { // fifty-one
            if i == 5 { break 'outer; }
            sum += j;
        }
    }
    for i in 0..1000 { sum += i } // thousand
    let found = loop { sum += 1; if sum % 7 == 0 { break sum } };
    let stack = RefCell::new(Vec::from([1, 2, 3, 4]));
    while let Some(top) = stack.borrow_mut().pop() { // four
        if top == 2 { continue; } else if top.to_string() == "3" { sum += 1 } else { sum += 2 }
    }
    let kept = match sum { 0 => &String::new(), _ => &sum.to_string() };
    let Some(even) = first_even(&[1, 3, 4, 5]) else { leave(1) };
    let typed = || -> Result<u8, std::num::ParseIntError> { Ok("7".parse::<u8>()? + 1) };
    let pointer: fn() -> String = || 5.to_string();
    let aligned = Box::new(Aligned(1));
    assert_eq!(&*aligned as *const Aligned as usize % 256, 0);
    println!("{} {} {:?} {}", vec![], format!(), *SQUARES, Size::Six as u8);
    println!("{:?}", (row.0, inline, found, kept, even, typed(), pointer(), promoted()));
    println!("{} {} {}", 1u8.walk(), depth(10), line!());
    if sum > 0 { exit(if sum == 0 { 1 } else if kept.contains("-") { 2 } else { 3 }) }
    leave(4);
}
