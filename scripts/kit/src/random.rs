//! Random values for a generator's shapes.

use std::ops::RangeBounds;

use super::choices::{self, Choices, Kind, Reach, Source};
use super::int::{ends, Int};

/// Draws a shape's random values.
///
/// A hidden case draws evenly from each range as written. `boj stress` starts near zero in every
/// range and widens, and it shrinks a failing input by replaying the shape with simpler draws.
///
/// ```
/// let mut random = kit::Random::new(7);
/// let n = random.length(2..=10);
/// let weights: Vec<i64> = random.ints(n, -100..=100);
/// let queries = random.vec(3, |random| [random.int(1..=n), random.int(1..=n)]);
/// let maze = random.vec(n, |random| random.string(n, ".#"));
/// assert_eq!((weights.len(), queries.len(), maze[0].len()), (n, 3, n));
/// assert_eq!(random.tree(n).len(), n - 1);
/// ```
pub struct Random {
    pub(super) choices: Choices,
}

impl Random {
    /// A stream of its own. A shape must use the one that it is given, or it cannot be shrunk.
    pub fn new(seed: u64) -> Self {
        let source = Source::Seeded { state: seed, reach: Reach::FULL };
        Self { choices: Choices { source, made: 0, record: None } }
    }

    /// A count of items, rows or vertices. Stress keeps it small for longer than an [`int`](Self::int).
    #[track_caller]
    pub fn length(&mut self, range: impl RangeBounds<usize>) -> usize {
        let (low, high) = ends(&range);
        self.choices.choose(low, high, Kind::Length) as usize
    }

    /// An integer, which shrinks toward zero.
    #[track_caller]
    pub fn int<T: Int>(&mut self, range: impl RangeBounds<T>) -> T {
        let (low, high) = ends(&range);
        T::narrow(self.choices.choose(low, high, Kind::Value))
    }

    /// `count` integers.
    #[track_caller]
    pub fn ints<T: Int>(&mut self, count: usize, range: impl RangeBounds<T>) -> Vec<T> {
        let (low, high) = ends(&range);
        assert!(count == 0 || low <= high, "there is nothing to choose from in {low}..={high}");
        self.vec(count, |random| T::narrow(random.choices.choose(low, high, Kind::Value)))
    }

    /// A number from `low` to `high`, in a million steps. It shrinks toward `low`.
    pub fn float(&mut self, low: f64, high: f64) -> f64 {
        (low + (high - low) * (self.below(1_000_001) as f64 / 1e6)).min(high)
    }

    /// True with the given probability. It shrinks to false.
    pub fn chance(&mut self, probability: f64) -> bool {
        let (low, high) = (i128::from(probability >= 1.0), i128::from(probability > 0.0));
        self.choices.choose(low, high, Kind::Chance(probability)) == 1
    }

    /// One of `items`. It shrinks toward the first.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// `count` items, any of which shrinking may delete when it lowers the count.
    pub fn vec<T>(&mut self, count: usize, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut borders = Vec::new();
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            borders.extend(self.recorded());
            items.push(item(self));
        }
        borders.extend(self.recorded());
        if let Some(record) = &mut self.choices.record {
            record.lists.push(borders);
        }
        items
    }

    /// `rows` vectors of `columns` cells.
    pub fn grid<T>(
        &mut self,
        rows: usize,
        columns: usize,
        mut cell: impl FnMut(&mut Self) -> T,
    ) -> Vec<Vec<T>> {
        self.vec(rows, |random| random.vec(columns, &mut cell))
    }

    /// `length` characters, each one of those in `alphabet`.
    pub fn string(&mut self, length: usize, alphabet: &str) -> String {
        let letters: Vec<char> = alphabet.chars().collect();
        // As a value, so that small inputs repeat their letters.
        self.ints(length, 0..letters.len()).into_iter().map(|index| letters[index]).collect()
    }

    /// Puts `items` in a random order. It shrinks toward leaving them as they are.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        let mut placed = 0;
        self.vec(items.len(), |random| {
            items.swap(placed, placed - random.below(placed + 1));
            placed += 1;
        });
    }

    /// 1 to `n` in a random order.
    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        let mut items: Vec<usize> = (1..=n).collect();
        self.shuffle(&mut items);
        items
    }

    /// The edges of a tree on the vertices 1 to `n`, in a random order and direction.
    pub fn tree(&mut self, n: usize) -> Vec<[usize; 2]> {
        let mut child = 0;
        let mut edges = self.vec(n.saturating_sub(1), |random| {
            child += 1;
            let parent = random.below(child);
            [[parent, child], [child, parent]][random.below(2)]
        });
        let names = self.permutation(n);
        self.shuffle(&mut edges);
        edges.into_iter().map(|edge| edge.map(|vertex| names[vertex])).collect()
    }

    /// Unless `condition` holds, drops this input and starts the shape again with new draws.
    pub fn require(&mut self, condition: bool) {
        if !condition {
            choices::reject();
        }
    }

    #[track_caller]
    fn below(&mut self, count: usize) -> usize {
        self.choices.choose(0, count as i128 - 1, Kind::Free) as usize
    }

    fn recorded(&self) -> Option<usize> {
        self.choices.record.as_ref().map(|record| record.choices.len())
    }
}
