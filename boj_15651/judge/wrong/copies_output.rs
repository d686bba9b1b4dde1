//! verdict: TLE
//!
//! Gathers the output to print it once, but builds a new string for each line. Every line copies
//! all the lines before it, which for `7 7` is terabytes.

fn list(n: u32, left: u32, line: &str, out: &mut String) {
    if left == 0 {
        *out = format!("{out}{}\n", line.trim_end());
        return;
    }
    for number in 1..=n {
        list(n, left - 1, &format!("{line}{number} "), out);
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut out = String::new();
    list(input[0], input[1], "", &mut out);
    print!("{out}");
}
