//! verdict: WA
//!
//! Starts each place at the number before it, as for combinations, so `2 1` never appears.

fn list(from: u32, n: u32, left: u32, line: &str, out: &mut String) {
    if left == 0 {
        *out += line.trim_end();
        out.push('\n');
        return;
    }
    for number in from..=n {
        list(number, n, left - 1, &format!("{line}{number} "), out);
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut out = String::new();
    list(1, input[0], input[1], "", &mut out);
    print!("{out}");
}
