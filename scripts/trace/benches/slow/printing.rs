//! Prints line by line.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<usize> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let mut sorted = values.repeat(2);
    sorted.sort_unstable();
    for value in sorted {
        println!("{value}"); // slow
    }
}
