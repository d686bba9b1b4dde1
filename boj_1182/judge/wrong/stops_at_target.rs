//! verdict: WA
//!
//! Returns as soon as the sum is S. Later numbers may add up to 0, and each such set counts too.

fn count(numbers: &[i32], missing: i32) -> u32 {
    let take = |(index, &number): (usize, &i32)| {
        if number == missing {
            1
        } else {
            count(&numbers[index + 1..], missing - number)
        }
    };
    numbers.iter().enumerate().map(take).sum()
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", count(&input[2..], input[1]));
}
