//! 15663 N과 M (9): <https://www.acmicpc.net/problem/15663>
//!
//! Two equal numbers in the same place start the same branch. Sort, so that they are neighbours,
//! and try each value once in each place. No sequence is made twice, so none has to be remembered.
//!
//! ```text
//!      1         9        (9)
//!    9  (9)    1   9               1 9 9, M = 2; (9) is skipped
//! ```

use shared::backtrack::distinct_permutations;
use shared::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let n: usize = input.read_in(1..=8);
    let length = input.read_in(1..=n);
    let numbers: Vec<u32> = (0..n).map(|_| input.read_in(1..=10_000)).collect();

    let mut output = Output::stdout();
    distinct_permutations(&numbers, length).for_each(|sequence| output.row(sequence));
}
