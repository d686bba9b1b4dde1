//! Line number k is k written in base N, with 1 added to each digit.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, length) = (input[0], input[1]);
    let mut out = String::new();
    for line in 0..n.pow(length) {
        for place in (0..length).rev() {
            out.push(char::from_digit(line / n.pow(place) % n + 1, 10).unwrap());
            out.push(if place == 0 { '\n' } else { ' ' });
        }
    }
    print!("{out}");
}
