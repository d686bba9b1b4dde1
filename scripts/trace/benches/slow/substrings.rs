//! Keeps a copy of every substring.

use std::collections::HashSet;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let word = &text[..650];
    let mut seen = HashSet::new();
    for start in 0..word.len() {
        for end in start + 1..=word.len() {
            seen.insert(word[start..end].to_string()); // large
        }
    }
    println!("{}", seen.len());
}
