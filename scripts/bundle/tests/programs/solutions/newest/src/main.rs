//! The newest proconio and itertools, from a solution in edition 2024.

use itertools::{Itertools, iproduct};
use proconio::{fastout, input, marker::Usize1};

#[fastout]
fn main() {
    input! { n: usize, values: [Usize1; n] }
    println!("{}", values.iter().sorted().permutations(2).unique().map(|it| it.iter().join("")).format(" "));
    println!("{:?}", iproduct!(0..2, &values).tuple_windows::<(_, _)>().last());
}
