//! The conversation with a generator on the kit, whose `generator.rs` describes it.

use std::str::FromStr;

/// The argument that a generator or validator on the kit answers with [`GREETING`].
pub const FLAG: &str = "--kit";
pub const GREETING: &[u8] = b"boj-kit 1\n";

#[derive(Clone, Debug)]
pub struct Shape {
    pub name: String,
    pub cases: usize,
    pub for_stress: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub value: i128,
    pub low: i128,
    pub high: i128,
}

impl Choice {
    pub fn simplest(&self) -> i128 {
        self.low.max(0).min(self.high)
    }
}

/// The choices behind one input.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub choices: Vec<Choice>,
    /// For each list, where each of its items starts in `choices`, and where the last one ends.
    pub lists: Vec<Vec<usize>>,
}

impl Trace {
    /// Fewer choices are simpler, and then smaller early ones.
    pub fn complexity(&self) -> (usize, Vec<u128>) {
        let distance = |choice: &Choice| choice.value.abs_diff(choice.simplest());
        (self.choices.len(), self.choices.iter().map(distance).collect())
    }
}

#[derive(Debug, Default)]
pub struct Reply {
    pub input: Vec<u8>,
    /// Empty unless it was asked for.
    pub trace: Trace,
}

pub fn parse_shapes(text: &[u8]) -> Option<Vec<Shape>> {
    let shape = |line: &str| {
        let mut words = line.strip_prefix("shape ")?.split(' ');
        let (cases, for_stress) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
        Some(Shape { name: words.next()?.to_string(), cases, for_stress })
    };
    std::str::from_utf8(text).ok()?.lines().map(shape).collect()
}

/// A rejected replay is left out.
pub fn parse_replies(mut text: &[u8]) -> Option<Vec<Reply>> {
    let mut replies = Vec::new();
    let mut trace = Trace::default();
    while !text.is_empty() {
        let end = text.iter().position(|&byte| byte == b'\n')?;
        let line = std::str::from_utf8(&text[..end]).ok()?;
        text = &text[end + 1..];
        match line.split_once(' ').unwrap_or((line, "")) {
            ("choices", fields) => {
                let choice = |it: &[i128]| Choice { value: it[0], low: it[1], high: it[2] };
                trace.choices = numbers(fields)?.chunks_exact(3).map(choice).collect();
            }
            ("list", fields) => {
                let borders: Vec<usize> = numbers(fields)?;
                let sound = borders.is_sorted() && *borders.last()? <= trace.choices.len();
                trace.lists.push(sound.then_some(borders)?);
            }
            ("input", length) => {
                let input;
                (input, text) = text.split_at_checked(length.parse().ok()?)?;
                let trace = std::mem::take(&mut trace);
                replies.push(Reply { input: input.to_vec(), trace });
            }
            ("rejected", "") => {}
            _ => return None,
        }
    }
    Some(replies)
}

fn numbers<T: FromStr>(fields: &str) -> Option<Vec<T>> {
    fields.split_ascii_whitespace().map(|field| field.parse().ok()).collect()
}
