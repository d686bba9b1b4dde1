//! verdict: WA
//!
//! Divides as Python's `//` does, rounding down. The problem rounds toward zero: -1 / 2 is 0.

fn search(value: i64, rest: &[i64], left: &mut [i64], results: &mut Vec<i64>) {
    let Some((&next, rest)) = rest.split_first() else { return results.push(value) };
    let outcomes = [value + next, value - next, value * next, value.div_euclid(next)];
    for (operator, outcome) in outcomes.into_iter().enumerate() {
        if left[operator] > 0 {
            left[operator] -= 1;
            search(outcome, rest, left, results);
            left[operator] += 1;
        }
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (numbers, counts) = input[1..].split_at(input[0] as usize);
    let mut results = Vec::new();
    search(numbers[0], &numbers[1..], &mut counts.to_vec(), &mut results);
    println!("{}\n{}", results.iter().max().unwrap(), results.iter().min().unwrap());
}
