//! `Input` and `Output`.

mod model;
mod process;
mod properties;
mod reading;
mod subject;

use shared::Output;
use std::io::Write;

#[test]
fn every_kind_of_value_is_written() {
    let mut text = Vec::new();
    let mut output = Output::new(&mut text);
    output.row(&[] as &[u8]);
    output.row(vec!["a".to_string(), "b".to_string()]);
    output.row((1..=2).map(|n| (n, 'é', n == 1, 0.5)));
    output.bytes(b"#.");
    writeln!(output, " {:.3}", 1.0 / 3.0).unwrap();
    drop(output);
    let expected = "\na b\n1 é true 0.5 2 é false 0.5\n#. 0.333\n";
    assert_eq!(String::from_utf8(text).unwrap(), expected);
}

#[cfg(feature = "proconio")]
#[test]
fn proconio_macros_share_one_reader() {
    let result = process::run("\u{feff}2\r\n1 2\n3 4 ab 1.5\nc\n", || {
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
