//! 15649 N과 M (1): <https://www.acmicpc.net/problem/15649>
//!
//! Backtracking at its plainest: choose an unused number, explore what can follow, undo the choice.
//! Trying small numbers first reaches the sequences in lexicographic order, so nothing is sorted.
//!
//! ```text
//!      1         2         3
//!    2   3     1   3     1   2       N = 3, M = 2
//! ```

use shared::backtrack::permutations;
use shared::{Input, Output};

fn main() {
    let mut input = Input::stdin();
    let n: usize = input.read_in(1..=8);
    let length = input.read_in(1..=n);

    let numbers: Vec<usize> = (1..=n).collect();
    let mut output = Output::stdout();
    permutations(&numbers, length).for_each(|sequence| output.row(sequence));
}
