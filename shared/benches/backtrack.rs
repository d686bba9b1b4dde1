//! `shared::backtrack` beside itertools. Every item of every result goes into a checksum.

use boj_bench::{race, Contender, Table, Target};
use itertools::Itertools;
use shared::backtrack;
use std::hint::black_box;

/// Depends on each item, on its place in the result and on the order of the results.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Checksum {
    sum: u64,
    sum_of_sums: u64,
}

impl Checksum {
    fn add(&mut self, result: &[u8]) {
        let digits = result.iter().fold(1, |digits: u64, &item| digits << 5 ^ u64::from(item));
        self.sum = self.sum.wrapping_add(digits);
        self.sum_of_sums = self.sum_of_sums.wrapping_add(self.sum);
    }
}

fn compare<I: Iterator<Item = Vec<u8>>>(
    table: &Table,
    case: &str,
    ours: impl Fn() -> backtrack::Search<u8>,
    theirs: impl Fn() -> I,
    target: Target,
) {
    let (mut our_sum, mut their_sum) = (Checksum::default(), Checksum::default());
    let contenders = vec![
        Contender::closure("ours", || ours().for_each(|result| our_sum.add(result))),
        Contender::closure("itertools", || theirs().for_each(|result| their_sum.add(&result))),
    ];
    let timings = race(5, contenders);
    assert_eq!(our_sum, their_sum, "{case}");
    table.row(case, &timings[0], &timings[1], target);
}

fn main() {
    let items = |count: u8| black_box(0..count);
    let list = |count: u8| items(count).collect_vec();
    let table = Table::new("Backtracking: all results, each read in full");
    compare(
        &table,
        "permutations of 10",
        || backtrack::permutations(&list(10), black_box(10)),
        || items(10).permutations(black_box(10)),
        Target::AtLeast(5.0),
    );
    compare(
        &table,
        "combinations, 8 of 24",
        || backtrack::combinations(&list(24), black_box(8)),
        || items(24).combinations(black_box(8)),
        Target::None,
    );
    compare(
        &table,
        "product, 7 of 7",
        || backtrack::product(&list(7), black_box(7)),
        || items(7).map(|_| items(7)).multi_cartesian_product(),
        Target::None,
    );
}
