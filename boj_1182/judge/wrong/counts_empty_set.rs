//! verdict: WA
//!
//! Leaving out every number sums to 0, so the count is one too high whenever S is 0.

fn count(numbers: &[i32], missing: i32) -> u32 {
    match numbers {
        [] => u32::from(missing == 0),
        [first, rest @ ..] => count(rest, missing) + count(rest, missing - first),
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", count(&input[2..], input[1]));
}
