use kit::{line, Generator, Random};
use std::ops::RangeInclusive;

const LIMIT: i64 = 1_000_000_000;

/// The largest size of any value on the way, or one beyond the limit.
fn peak(value: i64, rest: &[i64], unused: &mut [usize; 4]) -> i64 {
    let mut largest = value.abs();
    for kind in 0..4 {
        if unused[kind] > 0 && largest <= LIMIT {
            let next = [value + rest[0], value - rest[0], value * rest[0], value / rest[0]][kind];
            unused[kind] -= 1;
            largest = largest.max(peak(next, &rest[1..], unused));
            unused[kind] += 1;
        }
    }
    largest
}

/// `n` numbers from `values` and operators from `symbols`, whose peak is at least `least_peak`.
fn input(
    random: &mut Random,
    n: usize,
    values: RangeInclusive<i64>,
    symbols: &str,
    least_peak: i64,
) -> String {
    let mut numbers = vec![random.int(values.clone())];
    let symbols: Vec<char> = symbols.chars().collect();
    // An operator is drawn with its number, so that shrinking deletes the two together.
    let steps = random.vec(n - 1, |random| (random.pick(&symbols), random.int(values.clone())));
    numbers.extend(steps.iter().map(|&(_, number)| number));
    let mut counts =
        ['+', '-', '*', '/'].map(|kind| steps.iter().filter(|step| step.0 == kind).count());
    random.require((least_peak..=LIMIT).contains(&peak(numbers[0], &numbers[1..], &mut counts)));
    line([n]) + &line(numbers) + &line(counts)
}

fn main() {
    Generator::new()
        .stress("any", 4, |random| {
            let n = random.length(2..=11);
            input(random, n, 1..=100, "+-*/", 0)
        })
        .stress("small", 6, |random| {
            let n = random.length(2..=4);
            input(random, n, 1..=20, "+-*/", 0)
        })
        .shape("largest", 4, |random| input(random, 11, 1..=100, "+-*/", 0))
        .shape("tiny_values", 3, |random| input(random, 11, 1..=3, "+-*/", 0))
        .shape("only_plus", 1, |random| input(random, 11, 90..=100, "+", 0))
        .shape("only_minus", 1, |random| input(random, 11, 90..=100, "-", 0))
        .shape("only_times", 1, |random| input(random, 11, 3..=9, "*", LIMIT / 10))
        .shape("only_divide", 1, |random| input(random, 11, 1..=100, "/", 0))
        .shape("negative_division", 4, |random| input(random, 7, 2..=9, "---*/", 0))
        .shape("minus_and_divide", 3, |random| input(random, 5, 1..=30, "-/", 0))
        .shape("near_the_limit", 4, |random| input(random, 11, 2..=100, "+-***/", LIMIT / 2))
        .shape("large_division", 3, |random| input(random, 8, 3..=60, "-****/", LIMIT / 2))
        .run();
}
