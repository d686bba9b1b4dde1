//! itertools lists the permutations of a sorted range in lexicographic order.

use itertools::Itertools;
use proconio::input;

fn main() {
    input! { n: usize, length: usize }
    println!("{}", (1..=n).permutations(length).map(|line| line.iter().join(" ")).join("\n"));
}
