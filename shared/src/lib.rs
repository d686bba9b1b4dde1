//! Fast input and output, bitboards, bitsets, backtracking and exact cover for Baekjoon solutions.

mod cpu;
mod fail;
mod input;
mod output;
#[cfg(test)]
mod random;
#[cfg(feature = "sources")]
mod sources;
mod stdin;
mod stdout;

pub use fail::fail;
pub use input::*;
pub use output::{Output, Writable};
#[cfg(feature = "sources")]
pub use sources::SOURCES;

pub mod backtrack;
pub mod bitboard;
pub mod bitset;
pub mod exact_cover;
pub mod lean;
#[cfg(feature = "proconio")]
pub mod proconio;
pub mod queens;
pub mod sudoku;
