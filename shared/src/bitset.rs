//! A set of integers below a capacity that is chosen at run time, at one bit each.
//!
//! ```
//! use shared::bitset::Bitset;
//!
//! // Which sums can some of the weights make?
//! let mut sums = Bitset::new(20);
//! sums.insert(0);
//! for weight in [3, 5, 14] {
//!     sums.or_shl(weight);
//! }
//! assert_eq!(sums.iter().collect::<Vec<_>>(), [0, 3, 5, 8, 14, 17, 19]);
//! assert_eq!(sums.previous_from(10), Some(8));
//! ```
//!
//! An operation on a whole set handles 256 positions at once with AVX2, and 64 or more without.
//! Shifts and `sweep` are vectorised only at `opt-level=3`; in Rust 1.85, `-O` still means level 2.
//! Tested against a `Vec<bool>` on both paths, at every boundary of a word.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod limit;
mod members;
mod operators;
mod set;
mod shift;
mod sweep;
#[cfg(test)]
pub mod tests;
mod words;

pub use members::Members;
pub use set::Bitset;
