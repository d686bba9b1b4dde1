//! verdict: WA
//!
//! Buffers the output and leaves through `process::exit`, which runs no destructor, so what is
//! still in the buffer is never written.

use std::io::{BufWriter, Write};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut out = BufWriter::new(std::io::stdout().lock());
    for pair in input[1..].chunks(2) {
        writeln!(out, "{}", pair[0] + pair[1]).unwrap();
    }
    std::process::exit(0);
}
