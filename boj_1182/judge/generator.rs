use kit::{line, Generator, Random};
use std::ops::RangeInclusive;

const MAX: i32 = 100_000;

fn input(numbers: &[i32], target: i32) -> String {
    line([numbers.len() as i32, target.clamp(-10 * MAX, 10 * MAX)]) + &line(numbers)
}

/// Random numbers almost never sum to a random S, so S is the sum of some of them.
fn reachable(random: &mut Random, n: usize, range: RangeInclusive<i32>) -> String {
    let drawn = random.vec(n, |random| (random.int(range.clone()), random.chance(0.5)));
    let numbers: Vec<i32> = drawn.iter().map(|&(number, _)| number).collect();
    input(&numbers, drawn.iter().filter(|&&(_, chosen)| chosen).map(|&(number, _)| number).sum())
}

fn main() {
    Generator::new()
        .stress("small_values", 2, |random| {
            let n = random.length(1..=8);
            input(&random.ints(n, -3..=3), random.int(-3..=3))
        })
        .stress("any_target", 1, |random| {
            let n = random.length(1..=20);
            input(&random.ints(n, -MAX..=MAX), random.int(-10 * MAX..=10 * MAX))
        })
        .stress("reachable", 1, |random| {
            let n = random.length(1..=20);
            reachable(random, n, -MAX..=MAX)
        })
        .shape("largest", 1, |random| reachable(random, 20, -MAX..=MAX))
        .shape("odd_count", 1, |random| reachable(random, 19, -10..=10))
        .shape("positive", 1, |random| reachable(random, 20, 1..=20))
        .shape("negative", 1, |random| reachable(random, 20, -20..=-1))
        .shape("zero_target", 1, |random| input(&random.ints(20, -5..=5), 0))
        .shape("all_equal_high", 1, |_| input(&[MAX; 20], 10 * MAX))
        .shape("all_equal_low", 1, |_| input(&[-MAX; 20], -10 * MAX))
        .shape("whole_set", 1, |random| {
            let numbers = random.ints(20, 1..=MAX / 2);
            input(&numbers, numbers.iter().sum())
        })
        // On the way to S, the running sum goes beyond anything that S may be.
        .shape("overshoots_up", 1, |_| input(&[&[MAX; 15][..], &[-MAX; 5]].concat(), 10 * MAX))
        .shape("overshoots_down", 1, |_| input(&[&[-MAX; 15][..], &[MAX; 5]].concat(), -10 * MAX))
        .shape("no_solution", 1, |random| {
            input(&random.vec(20, |random| 2 * random.int(-9..=9)), 1)
        })
        .run();
}
