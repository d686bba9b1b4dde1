//! One attempted simplification of a sequence, be it of choices or of tokens.

use std::ops::Range;

/// Indices are those of the sequence before the edit. Deleted ranges may overlap.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit<T> {
    pub set: Vec<(usize, T)>,
    pub delete: Vec<Range<usize>>,
}

impl<T: Clone> Edit<T> {
    pub fn setting(set: impl IntoIterator<Item = (usize, T)>) -> Self {
        Self { set: set.into_iter().collect(), delete: Vec::new() }
    }

    pub fn deleting(delete: impl IntoIterator<Item = Range<usize>>) -> Self {
        Self { set: Vec::new(), delete: delete.into_iter().collect() }
    }

    pub fn and_set(&self, index: usize, value: T) -> Self {
        let mut edit = self.clone();
        edit.set.push((index, value));
        edit
    }

    /// The edited sequence, with `None` in each deleted place.
    pub fn apply(&self, items: impl Iterator<Item = T>) -> Vec<Option<T>> {
        let mut items: Vec<Option<T>> = items.map(Some).collect();
        for (index, value) in &self.set {
            items[*index] = Some(value.clone());
        }
        for range in &self.delete {
            items[range.clone()].fill(None);
        }
        items
    }
}

/// Pieces of `0..length` to try deleting: the whole, its halves, and so on down to single items.
/// Later pieces come first, since deleting them moves nothing else.
pub fn pieces(length: usize) -> impl Iterator<Item = Range<usize>> {
    let halve = |&width: &usize| (width > 1).then(|| width.div_ceil(2));
    std::iter::successors((length > 0).then_some(length), halve).flat_map(move |width| {
        (0..length).step_by(width).rev().map(move |start| start..length.min(start + width))
    })
}
