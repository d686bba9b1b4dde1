//! verdict: WA
//!
//! Skips a line that equals the one before. Equal lines need not be neighbours: from `1 1 2`, each
//! `1` starts both `1 1` and `1 2`.

fn list(unused: &mut Vec<u32>, left: u32, line: &str, lines: &mut Vec<String>) {
    if left == 0 {
        lines.push(format!("{}\n", line.trim_end()));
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
    let mut numbers = input[2..].to_vec();
    numbers.sort_unstable();
    let mut lines = Vec::new();
    list(&mut numbers, input[1], "", &mut lines);
    lines.dedup();
    print!("{}", lines.concat());
}
