//! Take or skip, but remember each result.
//!
//! A call's result depends only on how many numbers are left and on what is still missing. So each
//! such pair is worked out once. That saves much when the numbers are small and their sums
//! coincide, and nothing when every subset has a sum of its own.

use std::collections::HashMap;

use shared::{Input, Output};

/// How many subsets of `numbers` sum to `missing`.
fn count(numbers: &[i32], missing: i32, known: &mut HashMap<(usize, i32), u32>) -> u32 {
    let Some((first, rest)) = numbers.split_first() else { return u32::from(missing == 0) };
    if let Some(&total) = known.get(&(numbers.len(), missing)) {
        return total;
    }
    let total = count(rest, missing - first, known) + count(rest, missing, known);
    known.insert((numbers.len(), missing), total);
    total
}

fn main() {
    let mut input = Input::stdin();
    let n: usize = input.read_in(1..=20);
    let target: i32 = input.read_in(-1_000_000..=1_000_000);
    let numbers: Vec<i32> = (0..n).map(|_| input.read_in(-100_000..=100_000)).collect();

    // The empty set sums to 0, and does not count.
    Output::stdout().line(count(&numbers, target, &mut HashMap::new()) - u32::from(target == 0));
}
