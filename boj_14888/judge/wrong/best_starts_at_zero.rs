//! verdict: WA
//!
//! Starts the largest result at 0, which no expression has to reach: all of them may be negative.

fn search(value: i64, rest: &[i64], left: &mut [i64], best: &mut (i64, i64)) {
    let Some((&next, rest)) = rest.split_first() else {
        *best = (best.0.max(value), best.1.min(value));
        return;
    };
    let outcomes = [value + next, value - next, value * next, value / next];
    for (operator, outcome) in outcomes.into_iter().enumerate() {
        if left[operator] > 0 {
            left[operator] -= 1;
            search(outcome, rest, left, best);
            left[operator] += 1;
        }
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (numbers, counts) = input[1..].split_at(input[0] as usize);
    let mut best = (0, i64::MAX);
    search(numbers[0], &numbers[1..], &mut counts.to_vec(), &mut best);
    println!("{}\n{}", best.0, best.1);
}
