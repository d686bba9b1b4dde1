//! Paths, keywords and trait objects as edition 2015 has them.

mod inner {
    use std::fmt::Debug;
    use BASE;

    pub trait Add {
        fn add(&self, u8, &str) -> u8;
    }

    impl ::inner::Add for u8 {
        fn add(&self, other: u8, _: &str) -> u8 {
            *self + other + BASE + ::BASE
        }
    }

    pub fn boxed(async: u8) -> Box<Debug> {
        let adder: &Add = &async;
        Box::new(match adder.add(1, "") {
            0...9 => "small",
            _ => "large",
        })
    }
}

const BASE: u8 = 2;

pub fn run() -> Result<String, ::std::num::ParseIntError> {
    Ok(format!("{:?}", inner::boxed(try!("3".parse()))))
}
