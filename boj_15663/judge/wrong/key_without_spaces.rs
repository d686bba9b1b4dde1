//! verdict: WA
//!
//! Remembers each sequence by its digits alone, so `11 1` is taken for a repeat of `1 11`.

use std::collections::BTreeSet;

fn list(unused: &mut Vec<u32>, left: u32, line: &str, seen: &mut BTreeSet<String>) -> String {
    if left == 0 && seen.insert(line.replace(' ', "")) {
        return format!("{}\n", line.trim_end());
    }
    let mut out = String::new();
    if left > 0 {
        for index in 0..unused.len() {
            let number = unused.remove(index);
            out += &list(unused, left - 1, &format!("{line}{number} "), seen);
            unused.insert(index, number);
        }
    }
    out
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut numbers = input[2..].to_vec();
    numbers.sort_unstable();
    print!("{}", list(&mut numbers, input[1], "", &mut BTreeSet::new()));
}
