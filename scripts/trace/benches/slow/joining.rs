//! Builds the output anew for each line.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<usize> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let mut output = String::new();
    for value in &values[..16_000] {
        let doubled = value * 2;
        output = format!("{output}{doubled}\n"); // slow
    }
    print!("{output}");
}
