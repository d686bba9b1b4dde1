//! Edits of an input's text. They guess at its format, so only a validator can let one through.

use std::collections::BTreeSet;
use std::ops::Range;

use super::edit::{Edit, pieces};
use super::numbers::{self, Number};
use super::size::integer;
use super::{Moves, Pass};

/// How many numbers are tried as a count, or as tied to one.
const COUNTS_TRIED: usize = 4;

pub const PASSES: [Pass<Text, String>; 5] =
    [delete_lines, delete_tokens, delete_letters, lower_values, lower_letters];

/// An input as lines of tokens.
pub struct Text {
    tokens: Vec<String>,
    lines: Vec<Range<usize>>,
}

impl Text {
    pub fn parse(input: &str) -> Self {
        let mut text = Self { tokens: Vec::new(), lines: Vec::new() };
        for line in input.lines() {
            let start = text.tokens.len();
            text.tokens.extend(line.split_ascii_whitespace().map(String::from));
            text.lines.push(start..text.tokens.len());
        }
        text
    }

    /// A line that loses all its tokens goes with them.
    pub fn edited(&self, edit: &Edit<String>) -> String {
        let tokens = edit.apply(self.tokens.iter().cloned());
        let mut input = String::new();
        for line in &self.lines {
            let kept: Vec<&str> = tokens[line.clone()].iter().flatten().map(|it| &**it).collect();
            if !kept.is_empty() || line.is_empty() {
                input += &kept.join(" ");
                input.push('\n');
            }
        }
        input
    }

    fn integers(
        &self,
        indices: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = (usize, i128)> {
        indices.filter_map(|index| Some((index, integer(self.tokens[index].as_bytes())?)))
    }

    /// The integers where counts stand: at the top, and just before the token at `end`.
    fn heads(&self, end: usize) -> impl Iterator<Item = (usize, i128)> {
        let near = end.saturating_sub(COUNTS_TRIED).max(COUNTS_TRIED)..end;
        self.integers((0..end.min(COUNTS_TRIED)).chain(near))
    }

    /// `edit` with a count of `length` before `end` lowered by `fewer`: each such count in turn.
    fn recounted(
        &self,
        edit: &Edit<String>,
        end: usize,
        length: usize,
        fewer: usize,
    ) -> Vec<Edit<String>> {
        let counts = self.heads(end).filter(|(_, value)| value.abs_diff(length as i128) <= 1);
        counts
            .map(|(index, value)| edit.and_set(index, (value - fewer as i128).to_string()))
            .collect()
    }

    /// Takes the same letters out of every word of `length` letters.
    fn without_letters(&self, length: usize, letters: &Range<usize>) -> Edit<String> {
        let words = self.tokens.iter().enumerate().filter(|(_, it)| it.chars().count() == length);
        Edit::setting(words.map(|(index, word)| {
            let kept = word.chars().enumerate().filter(|(place, _)| !letters.contains(place));
            (index, kept.map(|(_, letter)| letter).collect())
        }))
    }
}

fn delete_lines(text: &Text) -> Moves<'_, String> {
    let length = text.lines.len();
    // A test of several lines seldom starts where a half or a quarter does.
    let windows = [2, 3]
        .into_iter()
        .flat_map(move |width| (width..=length).rev().map(move |end| end - width..end));
    let below_head = pieces(length.saturating_sub(1)).map(|it| it.start + 1..it.end + 1);
    Box::new(below_head.chain(windows).map(|lines| {
        let tokens = text.lines[lines.start].start..text.lines[lines.end - 1].end;
        let deletion = Edit::deleting([tokens.clone()]);
        let mut edits = Vec::new();
        for (index, value) in text.heads(block_start(text, lines.start)) {
            let counts = BTreeSet::from([value - lines.len() as i128, value - 1]);
            for count in counts.range(0..) {
                edits.push(deletion.and_set(index, count.to_string()));
            }
        }
        edits.extend(without_rows_and_columns(text, &lines, &deletion));
        edits.push(deletion);
        edits
    }))
}

/// The first token of the run of lines, all as wide as `line`, that it is part of.
fn block_start(text: &Text, line: usize) -> usize {
    let as_wide = |other: &&Range<usize>| other.len() == text.lines[line].len();
    let above = text.lines[1.min(line)..line].iter().rev().take_while(as_wide);
    above.last().unwrap_or(&text.lines[line]).start
}

/// A square grid at the end of the input has one count for its rows and its columns.
fn without_rows_and_columns(
    text: &Text,
    lines: &Range<usize>,
    deletion: &Edit<String>,
) -> Vec<Edit<String>> {
    let row = &text.lines[lines.start];
    let side = if row.len() == 1 { text.tokens[row.start].chars().count() } else { row.len() };
    let Some(top) = text.lines.len().checked_sub(side).filter(|&top| top <= lines.start) else {
        return Vec::new();
    };
    let columns = lines.start - top..lines.end - top;
    let mut edit = match row.len() {
        1 => text.without_letters(side, &columns),
        _ => without_columns(&text.lines[top..], side, &columns),
    };
    edit.delete.extend(deletion.delete.iter().cloned());
    text.recounted(&edit, text.lines[top].start, side, lines.len())
}

fn without_columns(lines: &[Range<usize>], width: usize, columns: &Range<usize>) -> Edit<String> {
    let rows = lines.iter().filter(|line| line.len() == width);
    Edit::deleting(rows.map(|row| row.start + columns.start..row.start + columns.end))
}

fn delete_tokens(text: &Text) -> Moves<'_, String> {
    let lines = text.lines.iter().enumerate().filter(|(_, line)| line.len() > 1);
    Box::new(lines.flat_map(move |(number, line)| {
        pieces(line.len()).skip(1).map(move |columns| {
            let tokens = line.start + columns.start..line.start + columns.end;
            let alone = Edit::deleting([tokens.clone()]);
            let below = without_columns(&text.lines[number..], line.len(), &columns);
            // A count may also open its own line.
            let end = line.start + usize::from(columns.start > 0);
            let mut edits = text.recounted(&below, end, line.len(), columns.len());

            // Another number may have to follow: a second count, or a total of the items.
            let total: i128 = text.integers(tokens).map(|(_, value)| value).sum();
            let after = text.integers((line.end..text.tokens.len()).take(COUNTS_TRIED));
            let others: Vec<(usize, i128)> = text.heads(line.start).chain(after).collect();
            for edit in text.recounted(&alone, end, line.len(), columns.len()) {
                edits.push(edit.clone());
                for &(index, value) in others.iter().filter(|other| other.0 != edit.set[0].0) {
                    let values = [value - columns.len() as i128, value - total];
                    edits.extend(values.map(|value| edit.and_set(index, value.to_string())));
                }
            }
            edits.push(alone);
            edits
        })
    }))
}

fn delete_letters(text: &Text) -> Moves<'_, String> {
    // Short integers are values. Longer ones may be rows of digits.
    let is_word = |token: &str| token.len() > 2 || integer(token.as_bytes()).is_none();
    let words = text.tokens.iter().enumerate().filter(move |(_, token)| is_word(token));
    Box::new(words.flat_map(move |(index, word)| {
        let length = word.chars().count();
        pieces(length).skip(1).map(move |letters| {
            let everywhere = text.without_letters(length, &letters);
            let alone = Edit::setting(everywhere.set.iter().filter(|it| it.0 == index).cloned());
            let mut edits = text.recounted(&everywhere, index, length, letters.len());
            edits.extend(text.recounted(&alone, index, length, letters.len()));
            edits.push(alone);
            edits
        })
    }))
}

fn lower_values(text: &Text) -> Moves<'_, String> {
    let integers = text.integers(0..text.tokens.len());
    let numbers = integers.map(|(index, value)| Number { index, value, simplest: 0 });
    let spelled = |edit: Edit<i128>| {
        Edit::setting(edit.set.into_iter().map(|(index, value)| (index, value.to_string())))
    };
    let moves = numbers::moves(numbers.collect());
    Box::new(moves.map(move |edits| edits.into_iter().map(spelled).collect()))
}

/// Turns one letter of a word into the first of its alphabet.
fn lower_letters(text: &Text) -> Moves<'_, String> {
    let words = text.tokens.iter().enumerate().filter(|(_, it)| integer(it.as_bytes()).is_none());
    Box::new(words.flat_map(|(index, word)| {
        word.char_indices().filter_map(move |(place, letter)| {
            let first = match letter {
                'b'..='z' => "a",
                'B'..='Z' => "A",
                '1'..='9' => "0",
                _ => return None,
            };
            let lowered = [&word[..place], first, &word[place + 1..]].concat();
            Some(vec![Edit::setting([(index, lowered)])])
        })
    }))
}
