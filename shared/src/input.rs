//! Reading numbers, words and lines as fast as possible.
//!
//! An integer is read in the first of three ways that can handle it:
//!
//! 1. after the first few thousand, [`batch`] has parsed hundreds ahead with AVX2;
//! 2. otherwise [`scanner`] parses it by itself, on any processor;
//! 3. whatever is unusual (`+5`, a value beyond `i64`, the edge of the buffer, any mistake) is
//!    declined by both and goes to `str::parse`, so errors come from one place.
//!
//! All but the first way, and every check, is the source of [`lean`](crate::lean), compiled again.

mod ascii;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod batch;
#[path = "lean/reading.rs"]
#[allow(clippy::duplicate_mod)]
mod reading;
#[path = "lean/scanner.rs"]
#[allow(clippy::duplicate_mod)]
mod scanner;
#[cfg(test)]
pub mod tests;
mod waiting;

pub use reading::{ByteString, Index1, Readable};

use super::{fail, stdin, stdout};
use batch::Batch;
use scanner::{is_space, Input as Scanner};
use std::fmt::Display;
use std::io::{Read, Stdin};
use std::str::FromStr;
use waiting::before_read;

/// Reads values that any whitespace separates.
///
/// It never waits for more than the byte after a value, so a keyboard and an interactive judge
/// work. A bad value or an early end stops the program through [`fail`], naming the
/// line and what was expected. So does a number of over 4,096 bytes, and a word or line of over
/// 64 MiB.
///
/// ```
/// let mut input = shared::Input::new("3 -7\n1 2 3\n#.\n.#\n".as_bytes());
/// let (n, sum): (usize, i64) = input.read();
/// assert_eq!((n, sum), (3, -7));
/// assert_eq!(input.vec::<u32>(n), [1, 2, 3]);
/// assert_eq!(input.byte_grid(2, 2), [b"#.", b".#"]);
/// assert!(input.is_end());
/// ```
pub struct Input<R = Stdin> {
    scanner: Scanner<R>,
    batch: Batch,
}

impl Input {
    /// Reads standard input, from where the last such `Input` stopped. That one reads ahead, so it
    /// must be dropped, or have seen the end in `is_end`, before this one reads.
    pub fn stdin() -> Self {
        Self { scanner: Scanner::stdin(), batch: Batch::new() }
    }
}

impl<R: Read> Input<R> {
    /// Reads a file, a `&[u8]` or any other reader.
    pub fn new(reader: R) -> Self {
        Self { scanner: Scanner::new(reader), batch: Batch::new() }
    }

    /// The next word, borrowed. Read a `String` to keep it.
    #[inline]
    pub fn word(&mut self) -> &str {
        ascii::take_word(self.begin_word())
    }

    /// Whether only whitespace is left. Blank lines and indentation, up to 1 MiB of them, are
    /// still there for [`line`](Self::line) afterwards.
    #[inline]
    pub fn is_end(&mut self) -> bool {
        !self.batch.has_more() && self.begin_text().is_end()
    }

    /// Takes the next word, which `parse` must accept.
    #[inline]
    fn token<T>(
        &mut self,
        expected: &dyn Display,
        limit: usize,
        parse: impl Fn(&[u8]) -> Option<T>,
    ) -> T {
        ascii::token(self.begin_word(), expected, limit, parse)
    }

    fn letter(&mut self) -> char {
        let letter = self.begin_word().letter();
        // The batch counts whole words.
        if !self.scanner.unread().first().is_some_and(|&byte| is_space(byte)) {
            self.batch.close();
        }
        letter
    }

    /// Takes the next integer, which `allowed` must accept.
    #[inline]
    fn batched_integer<T>(&mut self, expected: &dyn Display, allowed: impl Fn(&T) -> bool) -> T
    where
        T: TryFrom<i64> + FromStr,
    {
        self.batch.take_integer(&allowed).unwrap_or_else(|| self.begin_batch(expected, allowed))
    }

    /// Takes an integer that the batch does not hold, and then parses a new batch if one is due.
    #[cold]
    #[inline(never)]
    fn begin_batch<T>(&mut self, expected: &dyn Display, allowed: impl Fn(&T) -> bool) -> T
    where
        T: TryFrom<i64> + FromStr,
    {
        let value = self.integer(expected, allowed);
        self.batch.offer(&self.scanner.text);
        value
    }

    /// Takes the next integer if that is easy, and `allowed` accepts it.
    #[inline]
    fn plain<T: TryFrom<i64>>(&mut self, allowed: impl Fn(&T) -> bool) -> Option<T> {
        if self.batch.is_open() {
            return self.batch.take_integer(allowed);
        }
        self.scanner.plain(allowed)
    }

    /// Takes the next integer from its text. A bundle that needs only this has no AVX2 parser.
    #[inline]
    fn integer<T>(&mut self, expected: &dyn Display, allowed: impl Fn(&T) -> bool) -> T
    where
        T: TryFrom<i64> + FromStr,
    {
        self.begin_word().integer(expected, allowed)
    }

    fn next_line(&mut self) -> Option<&str> {
        self.begin_text().next_line()
    }

    fn reject(&self, expected: &dyn Display, length: usize, limit: usize) -> ! {
        self.scanner.reject(expected, length, limit)
    }

    /// The scanner, for reading one whole word, once it has caught up with the batch.
    #[inline]
    fn begin_word(&mut self) -> &mut Scanner<R> {
        self.scanner.go_to(self.batch.pass());
        &mut self.scanner
    }

    /// The scanner, for reading any amount of text. The batch is given up.
    #[inline]
    fn begin_text(&mut self) -> &mut Scanner<R> {
        self.scanner.go_to(self.batch.pass());
        self.batch.close();
        &mut self.scanner
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Readable for $type {
            #[inline]
            fn read_from(input: &mut Input<impl Read>) -> Self {
                input.batched_integer(&concat!("an integer (", stringify!($type), ")"), |_| true)
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
