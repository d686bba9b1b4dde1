//! What means something else since 2021.
#![allow(warnings)]

use std::any::type_name_of_val as type_of;
use std::error::Error as Failure;
use traps::Noisy;

macro_rules! patterns {
    ($one:pat) => {
        1
    };
    ($first:pat | $second:pat) => {
        2
    };
}

struct Pair {
    first: Noisy,
    second: Noisy,
    digits: [u8; 2],
}

fn digits() -> [u8; 2] {
    [1, 2]
}

fn first_type(given: [u8; 1]) -> &'static str {
    type_of(&given.into_iter().next())
}

trait Shape {}
impl Shape for u8 {}
impl Shape {
    fn sides(&self) -> u8 {
        4
    }
}
type Step = Fn(u8) -> u8;

fn objects(step: &Step) -> Result<u8, Box<Failure>> {
    let shape: &std::cell::RefCell<Shape> = &std::cell::RefCell::new(1_u8);
    let sides = shape.borrow().sides();
    Ok(step(sides) + "1".parse::<u8>()?)
}

pub fn run() {
    println!("{:?}", objects(&|sides| sides + 1));
    let pair = Pair { first: Noisy("first"), second: Noisy("second"), digits: digits() };
    let (bound, list) = (0, vec![1_u8]);
    let array = digits();
    println!("{}", type_of(&[1_u8].into_iter().next()));
    println!("{}", type_of(&array.into_iter().next()));
    println!("{}", type_of(&pair.digits.into_iter().next()));
    println!("{} {}", first_type([bound]), type_of(&list.into_iter().next()));
    {
        let closure = move || println!("{}", pair.first.0);
        closure();
    }
    println!("after the closure, {} patterns", patterns!(1 | 2));
    let caught = std::panic::catch_unwind(|| panic!("{} stays")).unwrap_err();
    println!("{:?}", caught.downcast_ref::<&str>().map(|it| it.to_string()).or(caught.downcast_ref::<String>().cloned()));
}
