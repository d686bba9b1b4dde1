//! Code that still compiles, but behaves otherwise, if pruned carelessly.

use std::fmt;

pub struct Noisy(pub &'static str);

impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

#[derive(Copy)]
pub struct Copied;

impl Clone for Copied {
    fn clone(&self) -> Self {
        println!("cloned");
        *self
    }
}

pub struct Counter;

impl Iterator for Counter {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        None
    }

    fn count(self) -> usize {
        77
    }

    fn nth(&mut self, _: usize) -> Option<u8> {
        Some(7)
    }

    fn fold<B, F: FnMut(B, u8) -> B>(self, start: B, mut step: F) -> B {
        step(start, 70)
    }
}

pub trait Named {
    fn name(&self) -> &'static str {
        "trait"
    }

    fn never_called(&self) {}
}

pub struct Shadowing;

impl Named for Shadowing {}

impl Shadowing {
    pub fn name(&self) -> &'static str {
        "inherent"
    }

    pub fn by_macro(&self) -> &'static str {
        "named only as a macro's argument"
    }

    /// Other crates cannot see it, so their traits' methods win.
    pub(crate) fn hidden(&self) -> &'static str {
        "crate-private"
    }
}

type Alias = Shadowing;

impl fmt::Display for Alias {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:WIDTH$}{SUFFIX}", self.hidden())
    }
}

#[allow(overflowing_literals)]
const WIDTH: usize = 276_u8 as usize;
const SUFFIX: char = '|';

macro_rules! noisy_types {
    ($($name:ident)*) => {$(
        pub struct $name;

        impl Drop for $name {
            fn drop(&mut self) {
                println!("drop {}", stringify!($name));
            }
        }
    )*};
}
noisy_types!(Generated);
noisy_types!(NeverGenerated);

pub struct Tucked;

const _: () = {
    impl Drop for Tucked {
        fn drop(&mut self) {
            println!("drop tucked");
        }
    }
};

mod specialised {
    pub trait Fallback {
        fn kind(&self) -> &'static str {
            "fallback"
        }
    }

    impl<T> Fallback for &T {}

    pub trait Exact {
        fn kind(&self) -> &'static str {
            "exact"
        }
    }

    impl Exact for u8 {}
}

pub mod kinds {
    use super::specialised::*;

    pub fn both() -> [&'static str; 2] {
        [(&1_u8).kind(), (&'c').kind()]
    }
}

/// The solution has a `println!` and a `vec!` of its own.
pub fn with_standard_macros() -> Vec<u8> {
    vec![1, 2]
}

pub struct NeverUsed;

#[macro_export]
macro_rules! clash {
    () => {
        $crate::kinds::both()[0]
    };
}

#[macro_export]
macro_rules! spelled {
    ($($text:tt)*) => {
        stringify!($($text)*)
    };
}

pub fn spelling() -> &'static str {
    spelled!(a + b)
}
