//! Fast input and output, bitboards and backtracking for Baekjoon solutions.

pub mod bitboard;
