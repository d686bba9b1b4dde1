//! verdict: WA
//!
//! Removes duplicates with a set of the printed lines, which also sorts them, as text: `10` comes
//! before `2`.

use std::collections::BTreeSet;

fn list(unused: &mut Vec<u32>, left: u32, line: &str, lines: &mut BTreeSet<String>) {
    if left == 0 {
        lines.insert(format!("{}\n", line.trim_end()));
        return;
    }
    for index in 0..unused.len() {
        let number = unused.remove(index);
        list(unused, left - 1, &format!("{line}{number} "), lines);
        unused.insert(index, number);
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut lines = BTreeSet::new();
    list(&mut input[2..].to_vec(), input[1], "", &mut lines);
    print!("{}", String::from_iter(lines));
}
