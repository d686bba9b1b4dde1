//! What a report shows of a wrong output.

/// Where an output first departs from the expected text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// In the output, from 1.
    pub line: u64,
    /// In the output, in characters, from 1.
    pub column: u64,
    pub expected: Excerpt,
    pub output: Excerpt,
}

/// One side of a [`Difference`]. Its text is not escaped, and `…` stands for what was cut.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The number of the line that differs, from 1.
    pub line: u64,
    /// The lines just above it.
    pub before: Vec<String>,
    /// That line up to the difference.
    pub head: String,
    /// That line from the difference on, without its line feed.
    pub tail: String,
    /// The lines just below it.
    pub after: Vec<String>,
    /// The text ends at the difference.
    pub ended: bool,
}
