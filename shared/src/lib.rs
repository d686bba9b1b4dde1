//! Fast input and output, bitboards and backtracking for Baekjoon solutions.

mod fail;
mod input;
mod output;

pub use fail::fail;
pub use input::{Input, Readable};
pub use output::{Output, Writable};

pub mod backtrack;
pub mod bitboard;
pub mod queens;
pub mod sudoku;
