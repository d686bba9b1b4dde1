//! Lists the sum of every non-empty set of positions.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut sums = vec![0];
    for number in &input[2..] {
        let with_number: Vec<i32> = sums.iter().map(|sum| sum + number).collect();
        sums.extend(with_number);
    }
    println!("{}", sums[1..].iter().filter(|&&sum| sum == input[1]).count());
}
