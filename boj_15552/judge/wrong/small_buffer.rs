//! verdict: RE
//!
//! Sizes its output buffer at four bytes a line. A sum from 1000 up takes five with its newline.

use std::io::Write;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut buffer = vec![0; 4 * 1_000_000];
    let mut free = &mut buffer[..];
    for pair in input[1..].chunks(2) {
        writeln!(free, "{}", pair[0] + pair[1]).unwrap();
    }
    let unused = free.len();
    std::io::stdout().write_all(&buffer[..buffer.len() - unused]).unwrap();
}
