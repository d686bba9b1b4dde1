//! Common causes of a failure that the difference does not show.

use super::Place;

#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    /// The output is empty or cut short, and the program leaves here with its buffer unwritten.
    ExitBeforeFlush(Place),
    /// The output has the expected text in another order, and this `println!` goes around a buffer.
    PrintOvertakes(Place),
    /// Only real numbers differ, by at most this absolute or relative error.
    NearlyRight { error: f64 },
    /// The output has the expected tokens in another order.
    Reordered,
    /// It wrote its output in so many small pieces.
    Unbuffered(u64),
    /// It ran out of time, and has a recursive function. These arguments of `boj trace` show it.
    SlowRecursion(Vec<String>),
}
