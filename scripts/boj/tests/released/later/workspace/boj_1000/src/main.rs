//! 1000 A+B: read, solve, print.
//! <https://www.acmicpc.net/problem/1000>

use shared::lean::{Input, Output};

fn main() {
    let (a, b): (i32, i32) = Input::stdin().read();
    Output::stdout().line(a + b);
}
