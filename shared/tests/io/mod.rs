//! `Input` and `Output`. Every test runs on the fast ones and on the lean ones.

#![allow(clippy::duplicate_mod)]

mod subject;

#[path = "."]
pub mod fast {
    use super::subject::{self, fast as reader};
    use shared as library;

    mod model;
    pub mod process;
    mod properties;
    mod reading;
    mod writing;
}

#[path = "."]
mod lean {
    use super::subject::{self, lean as reader};
    use shared::lean as library;

    mod model;
    mod process;
    mod properties;
    mod reading;
    mod writing;
}

#[cfg(feature = "proconio")]
#[test]
fn proconio_macros_share_one_reader() {
    let result = fast::process::run("\u{feff}2\r\n1 2\n3 4 ab 1.5\nc\n", || {
        use shared::proconio::marker::{Chars, Usize1};
        use shared::proconio::{input, is_stdin_empty, read_value};
        input! { n: usize, mut edges: [(Usize1, Usize1); n] }
        input! { word: Chars }
        edges.reverse();
        println!("{edges:?} {word:?} {} {}", read_value!(f64), is_stdin_empty());
        let mut own = shared::Input::new("5 6 7".as_bytes());
        input! { from &mut own, five: u8 }
        println!("{five} {} {}", own.read::<u8>(), read_value!(from &mut own, u8));
        input! { last: char }
        println!("{last} {}", is_stdin_empty());
    });
    let stdout = "[(2, 3), (0, 1)] ['a', 'b'] 1.5 false\n5 6 7\nc true\n";
    assert_eq!(result, (0, stdout.into(), String::new()));
}
