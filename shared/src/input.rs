//! Reading numbers, words and lines.

mod buffer;
mod readable;

pub use readable::Readable;

use crate::fail;
use buffer::{is_space, Buffer};
use std::fmt::{Debug, Display};
use std::io::{self, Read, Stdin};
use std::ops::RangeBounds;

/// The most bytes in a number.
const NUMBER_LIMIT: usize = 4096;
/// The most bytes in a word or a line.
const TEXT_LIMIT: usize = 64 << 20;

/// Reads values that whitespace separates.
pub struct Input<R = Stdin> {
    buffer: Buffer<R>,
    mid_line: bool,
}

impl Input {
    /// Reads standard input. Make only one, since it reads ahead.
    pub fn stdin() -> Self {
        Self::new(io::stdin())
    }
}

impl<R: Read> Input<R> {
    /// Reads a file, a `&[u8]` or any other reader.
    pub fn new(reader: R) -> Self {
        Self { buffer: Buffer::new(reader), mid_line: false }
    }

    /// The next value: a number, a `char`, a `String`, or a tuple or array of them.
    pub fn read<T: Readable>(&mut self) -> T {
        T::read_from(self)
    }

    /// The next value, which must lie in `range`.
    pub fn read_in<T>(&mut self, range: impl RangeBounds<T> + Debug) -> T
    where
        T: Readable + PartialOrd + Debug,
    {
        let value = self.read();
        if !range.contains(&value) {
            self.stop(format_args!("a value in {range:?}"), format_args!("{value:?}"));
        }
        value
    }

    /// The next `count` values.
    pub fn vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
        let mut values = Vec::with_capacity(count.min(1 << 20));
        (0..count).for_each(|_| values.push(self.read()));
        values
    }

    /// The next `rows` times `columns` values, row by row.
    pub fn grid<T: Readable>(&mut self, rows: usize, columns: usize) -> Vec<Vec<T>> {
        let mut grid = Vec::new();
        (0..rows).for_each(|_| grid.push(self.vec(columns)));
        grid
    }

    /// The next `rows` words, each of exactly `columns` bytes, such as the rows of a maze.
    pub fn byte_grid(&mut self, rows: usize, columns: usize) -> Vec<Vec<u8>> {
        let mut grid = Vec::new();
        for _ in 0..rows {
            let row = self.token("a row", TEXT_LIMIT, |row| Some(row.to_vec()));
            if row.len() != columns {
                self.stop(format_args!("a row of {columns} bytes"), row.len());
            }
            grid.push(row);
        }
        grid
    }

    /// The bytes of the next word.
    pub fn bytes(&mut self) -> Vec<u8> {
        self.token("a word", TEXT_LIMIT, |word| Some(word.to_vec()))
    }

    /// The next line, without its ending. After a value, that is the rest of the value's line
    /// without the spaces in front, or the following line if there is no more on this one.
    pub fn line(&mut self) -> String {
        let line = self.lines().next();
        line.unwrap_or_else(|| self.stop("a line", "the end of the input"))
    }

    /// Every remaining line, blank ones too.
    pub fn lines(&mut self) -> impl Iterator<Item = String> + '_ {
        std::iter::from_fn(|| {
            if std::mem::take(&mut self.mid_line) {
                self.buffer.skip(|byte| byte != b'\n' && is_space(byte));
                self.buffer.start += usize::from(self.buffer.unread().starts_with(b"\n"));
            }
            let length = self.buffer.span(TEXT_LIMIT, |byte| byte != b'\n');
            let unread = self.buffer.unread();
            if unread.is_empty() {
                return None;
            }
            let line = unread[..length].strip_suffix(b"\r").unwrap_or(&unread[..length]);
            let Ok(line) = String::from_utf8(line.to_vec()) else {
                self.stop("a line", "no UTF-8")
            };
            self.buffer.start += unread.len().min(length + 1);
            Some(line)
        })
    }

    /// Whether only whitespace is left.
    pub fn is_end(&mut self) -> bool {
        self.buffer.span(TEXT_LIMIT, is_space) == self.buffer.unread().len()
    }

    fn token<T>(
        &mut self,
        expected: &str,
        limit: usize,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> T {
        self.buffer.skip(is_space);
        let length = self.buffer.span(limit, |byte| !is_space(byte));
        let token = &self.buffer.unread()[..length];
        if length == 0 {
            self.stop(expected, "the end of the input");
        }
        let Some(value) = parse(token).filter(|_| length <= limit) else {
            self.stop(
                expected,
                format_args!("{:?}", String::from_utf8_lossy(&token[..length.min(40)])),
            )
        };
        self.buffer.start += length;
        self.mid_line = true;
        value
    }

    fn stop(&self, expected: impl Display, got: impl Display) -> ! {
        fail(format_args!("line {}: expected {expected}, got {got}", self.buffer.line_number()))
    }
}
