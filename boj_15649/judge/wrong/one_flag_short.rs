//! verdict: RE
//!
//! Keeps eight flags for the numbers 1 to 8 and indexes them by the number. Only N = 8 shows it.

fn list(n: usize, left: usize, used: &mut [bool; 8], line: &str, out: &mut String) {
    if left == 0 {
        *out += line.trim_end();
        out.push('\n');
        return;
    }
    for number in 1..=n {
        if !used[number] {
            used[number] = true;
            list(n, left - 1, used, &format!("{line}{number} "), out);
            used[number] = false;
        }
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut out = String::new();
    list(input[0], input[1], &mut [false; 8], "", &mut out);
    print!("{out}");
}
