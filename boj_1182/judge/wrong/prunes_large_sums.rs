//! verdict: WA
//!
//! Sorts the numbers and gives up once the sum passes S. That is sound only for positive numbers:
//! -2 is past -3, and adding -1 still reaches it.

fn count(numbers: &[i32], sum: i32, target: i32) -> u32 {
    let mut total = 0;
    for (index, number) in numbers.iter().enumerate() {
        if sum + number > target {
            break;
        }
        total += u32::from(sum + number == target);
        total += count(&numbers[index + 1..], sum + number, target);
    }
    total
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut numbers = input[2..].to_vec();
    numbers.sort_unstable();
    println!("{}", count(&numbers, 0, input[1]));
}
