//! Searches a problem's sources of cases for an input that a solution fails, and shrinks it.

mod climb;
mod schedule;
mod search;
mod shrink;
mod stress;
mod trial;

pub use schedule::{Pick, Schedule};
pub use stress::{Effort, Finding, Progress, Stress, Summary};
