//! What meant something else before 2024.
#![allow(warnings)]

use std::cell::RefCell;
use traps::Noisy;

impl Source {
    fn make() -> Noisy {
        Noisy("temporary")
    }
}

struct Source;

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

fn last_expression() -> usize {
    let _variable = Noisy("variable");
    Source::make().0.len()
}

fn borrowed() -> usize {
    let cell = RefCell::new("four");
    cell.borrow().len()
}

struct Words<'a>(Vec<&'a str>);

impl<'a> Words<'a> {
    fn lengths(&self, extra: &[usize], step: impl Fn(&str) -> usize) -> impl Iterator<Item = usize> {
        self.0.iter().map(move |word| step(word)).chain(extra.iter().copied())
    }
}

pub fn run() {
    conditions();
    boxes();
    let total: usize = Words(vec!["ab"]).lengths(&[1], str::len).sum();
    println!("{} {} {total}", last_expression(), borrowed());
}
