//! What means something else since 2024.
#![allow(warnings)]

use std::cell::RefCell;
use traps::Noisy;

impl Source {
    fn make() -> Noisy {
        Noisy("temporary")
    }
}

struct Source;

macro_rules! kind {
    ($value:expr) => {
        "expression"
    };
    ($other:tt) => {
        "token"
    };
}

fn conditions() {
    if let Some(_) = Source::make().0.strip_prefix('x') {
        println!("then");
    } else if let Some(rest) = Noisy("chained").0.strip_prefix('x') {
        println!("{rest}");
    } else {
        println!("else");
    }
    let cell = RefCell::new(None::<u8>);
    for round in 0..2 {
        let is_free = if let Some(_) = *cell.borrow() { continue } else { cell.try_borrow_mut().is_ok() };
        println!("{round} {is_free}");
    }
}

fn boxes() {
    let boxed: Box<[u8]> = Box::new([1]);
    println!("{}", std::any::type_name_of_val(&boxed.into_iter().next()));
}

static mut CALLS: Vec<u8> = Vec::new();

extern "C" {
    fn abs(value: i32) -> i32;
}

fn lengths(text: &String) -> impl Iterator<Item = usize> {
    0..text.len()
}

struct Width<T, const N: usize>(T);

fn width<T>(_: T) -> usize
where
    Width<T, { 1 + 1 }>: Sized,
{
    2
}

fn indexer(list: &[u8]) -> impl Fn(usize) -> u8 + '_ {
    move |at| list[at]
}

fn rows(table: &[Vec<u8>]) -> impl Iterator<Item = std::slice::Iter<u8>> {
    table.iter().map(|row| row.iter())
}

fn both_ways(text: &String) -> (impl Iterator<Item = usize>, impl Iterator<Item = impl Ord>) {
    (0..text.len(), (0..text.len()).rev())
}

pub fn run() {
    let (up, down) = both_ways(&String::from("ab"));
    println!("{} {} {}", indexer(&[0, 0, 4])(width(0)), rows(&[vec![1]]).count(), up.count() + down.count());
    conditions();
    boxes();
    let gen = lengths(&String::from("abc"));
    unsafe { CALLS.push(abs(-1) as u8) };
    println!("{} {}", gen.count(), kind!(_));
}
