#!/usr/bin/env cargo
//! Path crates of every edition, modules of its own, and each trap of pruning.
#![deny(unused)]

#[macro_use]
extern crate pipes;

#[macro_use]
mod macros;
/// Uses the libraries too.
mod steps;
mod inline {
    pub mod nested;
}

use ::traps::{self, Named};

macro_rules! vec {
    ($($value:expr),*) => { "not a vector" };
}

/// Has the name of a crate.
mod of_2015 {
    pub const NAME: &str = "a module";
}

trait Hidden {
    fn hidden(&self) -> &'static str {
        "the solution's"
    }
}

impl Hidden for traps::Shadowing {}

fn main() {
    let _dropped = (pipes::Loud("renamed"), traps::Generated, traps::Tucked);
    let _ = (&traps::Copied).clone();
    println!("{} {:?}", traps::Counter.by_ref().count(), traps::Counter.skip(1).next());
    println!("{} {}", traps::Counter.count(), traps::Counter.sum::<u8>());
    let value = traps::Shadowing;
    println!("{} {} {} {value}", value.name(), Named::name(&value), value.hidden());
    println!("{} {:?}", call!(value, by_macro), traps::kinds::both());
    println!("{} {:?}", vec![1], traps::with_standard_macros());
    println!("{} {} {:?}", clash!(), traps::clash!(), pipes::own_clash());
    println!("{} {:?} {}", of_2015::NAME, ::of_2015::run(), inline::nested::TEXT);
    println!("{} {} {}", env!("CARGO_PKG_NAME"), cfg!(feature = "chatty"), local_crates::answer());
    steps::run();
    println!("this is line {}", line!());
}

#[cfg(test)]
mod tests {
    use traps::NeverUsed;
}

#[cfg(test)]
mod has_no_file;
