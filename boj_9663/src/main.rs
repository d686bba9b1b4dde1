//! 9663 N-Queen: in how many ways do N queens stand on an N x N board, none attacking another?
//!
//! Each row holds one queen, so fill the rows in turn. Three bit masks tell which squares of the
//! next row are attacked: along a column, and along either diagonal. Going down a row shifts the
//! diagonal masks by one place, and that is all the bookkeeping there is.
//!
//!     . . Q . .     column     . . x . .
//!     . x x x .     leftward   . x . . .
//!                   rightward  . . . x .
//!
//! `shared::queens` also skips the turned and mirrored copies of each board, and extends many
//! partial boards at once. BOJ stops at N = 14; this program goes on to 18.

use shared::{queens, Input, Output};

fn main() {
    let n = Input::stdin().read_in(1..=18);
    Output::stdout().line(queens::count(n));
}
