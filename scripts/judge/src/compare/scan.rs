//! Finds where two streams first differ under a rule.

use std::io::{self, BufRead};

use super::kattis::DefaultValidator;
use super::number::{LONGEST_NUMBER, is_close};

/// Tokens that agree for longer than this are shown from where they part, not from their start.
const LONGEST_SHOWN_START: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rule {
    /// Whitespace at the end, and one space at a line's end, are ignored. Other spacing is `PE`.
    Boj,
    /// Any spacing passes.
    Tokens,
    /// Any spacing passes, and numbers may differ by this much, absolutely or relatively.
    Tolerance(f64),
    Kattis(DefaultValidator),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Token,
    Spacing,
}

/// What differs, and the offset in each stream that shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mismatch {
    pub part: Part,
    pub expected: u64,
    pub output: u64,
}

impl Mismatch {
    fn moved(self, by: usize) -> Self {
        Self { expected: self.expected + by as u64, output: self.output + by as u64, ..self }
    }
}

pub(super) fn first_mismatch(
    expected: impl BufRead,
    output: impl BufRead,
    rule: Rule,
) -> io::Result<Option<Mismatch>> {
    let mut pair = Pair { expected: Stream::new(expected), output: Stream::new(output) };
    match rule {
        Rule::Boj => pair.compare_text(),
        Rule::Tokens => Ok(pair.compare_text()?.filter(|found| found.part != Part::Spacing)),
        Rule::Tolerance(tolerance) => pair.compare_tokens(
            |wanted, got| wanted == got || is_close(wanted, got, tolerance),
            |wanted, got| wanted == got,
            Gaps::Any,
        ),
        Rule::Kattis(rules) => pair.compare_tokens(
            |wanted, got| rules.accepts(wanted, got),
            |wanted, got| rules.is_same_text(wanted, got),
            if rules.is_space_sensitive { Gaps::Exact } else { Gaps::Any },
        ),
    }
}

/// As C's `isspace`.
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

#[derive(Clone, Copy, PartialEq)]
enum Gaps {
    Any,
    Exact,
}

struct Pair<E, O> {
    expected: Stream<E>,
    output: Stream<O>,
}

impl<E: BufRead, O: BufRead> Pair<E, O> {
    fn here(&self, part: Part) -> Mismatch {
        Mismatch { part, expected: self.expected.offset, output: self.output.offset }
    }

    /// Races through what is identical, and thinks only where the streams part.
    fn compare_text(&mut self) -> io::Result<Option<Mismatch>> {
        let in_token = |byte: Option<u8>| byte.is_some_and(|byte| !is_space(byte));
        let mut bad_spacing = None;
        loop {
            let previous = self.skip_common()?;
            let (wanted, got) = (self.expected.peek()?, self.output.peek()?);
            let token_differs = match in_token(previous) {
                true => in_token(wanted) || in_token(got),
                false => in_token(wanted) && in_token(got),
            };
            if token_differs {
                return Ok(Some(self.here(Part::Token)));
            }
            let gap = self.here(Part::Spacing);
            let one_space_ends_the_line = match (wanted, got) {
                _ if previous == Some(b' ') => false,
                (Some(b' '), Some(b'\n')) => self.expected.step()? == Some(b'\n'),
                (Some(b'\n'), Some(b' ')) => self.output.step()? == Some(b'\n'),
                _ => false,
            };
            if one_space_ends_the_line {
                continue;
            }
            match (self.expected.skip_spaces()?, self.output.skip_spaces()?) {
                (None, None) => return Ok(bad_spacing),
                (Some(_), Some(_)) => bad_spacing = bad_spacing.or(Some(gap)),
                _ => return Ok(Some(self.here(Part::Token))),
            }
        }
    }

    /// Returns the last byte skipped.
    fn skip_common(&mut self) -> io::Result<Option<u8>> {
        let mut last = None;
        loop {
            let (wanted, got) = (self.expected.reader.fill_buf()?, self.output.reader.fill_buf()?);
            let length = common_prefix(wanted, got);
            if length == 0 {
                return Ok(last);
            }
            last = Some(wanted[length - 1]);
            self.expected.advance(length);
            self.output.advance(length);
        }
    }

    /// `is_same_rest` judges the later pieces of a token that is too long to be a number.
    fn compare_tokens(
        &mut self,
        accepts: impl Fn(&[u8], &[u8]) -> bool,
        is_same_rest: impl Fn(&[u8], &[u8]) -> bool,
        gaps: Gaps,
    ) -> io::Result<Option<Mismatch>> {
        let (mut wanted, mut got) = (Vec::new(), Vec::new());
        loop {
            if gaps == Gaps::Exact && !self.skip_same_gap()? {
                return Ok(Some(self.here(Part::Spacing)));
            }
            if (self.expected.skip_spaces()?, self.output.skip_spaces()?) == (None, None) {
                return Ok(None);
            }
            let start = self.here(Part::Token);
            self.expected.read_token(&mut wanted)?;
            self.output.read_token(&mut got)?;
            if !accepts(&wanted, &got) {
                let common = common_prefix(&wanted, &got);
                let skipped = if common > LONGEST_SHOWN_START { common } else { 0 };
                return Ok(Some(start.moved(skipped)));
            }
            while wanted.len() == LONGEST_NUMBER {
                let start = self.here(Part::Token);
                self.expected.read_token(&mut wanted)?;
                self.output.read_token(&mut got)?;
                if !is_same_rest(&wanted, &got) {
                    return Ok(Some(start.moved(common_prefix(&wanted, &got))));
                }
            }
        }
    }

    /// Whether both streams have the same whitespace here.
    fn skip_same_gap(&mut self) -> io::Result<bool> {
        loop {
            let (wanted, got) = (self.expected.peek()?, self.output.peek()?);
            let is_in_gap = wanted.is_some_and(is_space) || got.is_some_and(is_space);
            if !is_in_gap || wanted != got {
                return Ok(!is_in_gap);
            }
            self.expected.advance(1);
            self.output.advance(1);
        }
    }
}

fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    const BLOCK: usize = 256;
    let most = left.len().min(right.len());
    let mut length = 0;
    while length + BLOCK <= most && left[length..length + BLOCK] == right[length..length + BLOCK] {
        length += BLOCK;
    }
    while length < most && left[length] == right[length] {
        length += 1;
    }
    length
}

struct Stream<R> {
    reader: R,
    offset: u64,
}

impl<R: BufRead> Stream<R> {
    fn new(reader: R) -> Self {
        Self { reader, offset: 0 }
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.reader.fill_buf()?.first().copied())
    }

    fn advance(&mut self, length: usize) {
        self.reader.consume(length);
        self.offset += length as u64;
    }

    /// Passes the byte just peeked at, and peeks at the next.
    fn step(&mut self) -> io::Result<Option<u8>> {
        self.advance(1);
        self.peek()
    }

    /// Peeks at the first byte that is no whitespace.
    fn skip_spaces(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.reader.fill_buf()?.iter().take_while(|&&byte| is_space(byte)).count() {
                0 => return self.peek(),
                length => self.advance(length),
            }
        }
    }

    /// Reads up to the next whitespace, but at most [`LONGEST_NUMBER`] bytes.
    fn read_token(&mut self, token: &mut Vec<u8>) -> io::Result<()> {
        token.clear();
        loop {
            let buffer = self.reader.fill_buf()?;
            let room = &buffer[..buffer.len().min(LONGEST_NUMBER - token.len())];
            let length = room.iter().position(|&byte| is_space(byte)).unwrap_or(room.len());
            if length == 0 {
                return Ok(());
            }
            token.extend_from_slice(&room[..length]);
            self.advance(length);
        }
    }
}
