//! Reads everything, adds, and prints once.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let sums: String =
        input[1..].chunks(2).map(|pair| (pair[0] + pair[1]).to_string() + "\n").collect();
    print!("{sums}");
}
