//! Tries every order of positions, and leaves sorting and duplicates to a set.

use std::collections::BTreeSet;

fn collect(unused: &[u32], chosen: Vec<u32>, length: usize, found: &mut BTreeSet<Vec<u32>>) {
    if chosen.len() == length {
        found.insert(chosen);
        return;
    }
    for index in 0..unused.len() {
        let rest = [&unused[..index], &unused[index + 1..]].concat();
        collect(&rest, [&chosen[..], &[unused[index]]].concat(), length, found);
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut found = BTreeSet::new();
    collect(&input[2..], Vec::new(), input[1] as usize, &mut found);
    let mut out = String::new();
    for sequence in found {
        out += &sequence.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
        out.push('\n');
    }
    print!("{out}");
}
