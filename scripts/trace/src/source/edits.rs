//! Changes to the source. None adds a line, so a panic names the line that the user wrote.
//!
//! Each name that an edit brings in starts with `§`, which becomes a prefix that the source lacks.

use std::ops::Range;

#[derive(Default)]
pub struct Edits(Vec<Edit>);

struct Edit {
    range: Range<usize>,
    /// Orders the edits at one place: what closes comes first, the innermost of those first.
    rank: (isize, isize),
    text: String,
}

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push(Edit { range, rank: (1, self.0.len() as isize), text: text.into() });
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.replace(offset..offset, text);
    }

    /// Before whatever else begins there, even if that was inserted earlier.
    pub fn insert_first(&mut self, offset: usize, text: impl Into<String>) {
        self.0.push(Edit { range: offset..offset, rank: (1, -1), text: text.into() });
    }

    /// Of two wraps of the same text, the earlier is outside.
    pub fn wrap(
        &mut self,
        range: Range<usize>,
        before: impl Into<String>,
        after: impl Into<String>,
    ) {
        if range.is_empty() {
            return self.insert(range.start, before.into() + &after.into());
        }
        self.insert(range.start, before);
        let rank = (-(range.start as isize), -(self.0.len() as isize));
        self.0.push(Edit { range: range.end..range.end, rank, text: after.into() });
    }

    pub fn apply(mut self, source: &str) -> String {
        self.0.sort_by_key(|edit| (edit.range.start, edit.rank));
        let mut prefixes = (0..).map(|number| format!("__boj{number}_"));
        let prefix = prefixes.find(|prefix| !source.contains(prefix)).unwrap_or_default();
        let (mut text, mut copied) = (String::new(), 0);
        for edit in self.0 {
            text += &source[copied..edit.range.start.max(copied)];
            text += &edit.text.replace('§', &prefix);
            copied = copied.max(edit.range.end);
        }
        text + &source[copied..]
    }
}
