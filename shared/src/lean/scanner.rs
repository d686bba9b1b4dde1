//! A window that slides over the input, the values in it, and the errors that point into it.
//!
//! This type is the lean `Input`, and the fast `Input` wraps it. So whatever is written here is in
//! nearly every bundle, and plain loops are preferred to iterators, which take longer to compile.

use super::{fail, stdin::*};
use std::fmt::Display;
use std::io::{ErrorKind, Read, Stdin};
use std::str::{from_utf8, FromStr};

/// The most bytes in a number.
pub const NUMBER_LIMIT: usize = 4096;
/// The most bytes in a word or a line.
pub const TEXT_LIMIT: usize = 64 << 20;
/// In a list of parsed words, this stands for one that is not plainly an `i64`, and must be read
/// from its text.
pub const ODD: i64 = i64::MIN;
/// The most whitespace that is kept while looking for the end.
const BLANK_LIMIT: usize = 1 << 20;

/// Whether `byte` is a space, or from `\t` to `\r`. One comparison rules out every visible byte.
pub fn is_space(byte: u8) -> bool {
    byte <= b' ' && 0x1_0000_3E00u64 >> byte & 1 > 0
}

/// The first word of `text[at..]` and where it ends, if it is plainly an `i64` and whitespace follows it.
/// Nineteen digits stay below 2^64, so an overflow shows as a negative `size`.
///
/// A minus is read as a leading zero. Then neither a branch nor the next address waits for the sign.
/// It declines a word in the last 20 bytes, so that one check of the length serves every digit.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "a range is unrolled, and compiles sooner")]
pub fn parse(text: &[u8], mut at: usize) -> Option<(i64, usize)> {
    while is_space(*text.get(at)?) {
        at += 1;
    }
    let word = text.get(at..at + 21)?;
    let minus = word[0] == b'-';
    let mut size = 0i64;
    for len in 0..21 {
        let digit = if len == 0 && minus { 0 } else { word[len] as i64 ^ 48 };
        if digit > 9 {
            let plain = matches!(len - minus as usize, 1..20) && is_space(word[len]) && size >= 0;
            return plain.then(|| (if minus { -size } else { size }, at + len));
        }
        size = size.wrapping_mul(10).wrapping_add(digit);
    }
    None
}

/// Reads values that any whitespace separates, with the checks and errors of [`crate::Input`].
pub struct Input<R = Stdin> {
    reader: R,
    pub(super) text: Window,
    is_stdin: bool,
}

impl Input {
    /// Reads standard input, from where the last such `Input` stopped. That one reads ahead, so it
    /// must be dropped, or have seen the end in `is_end`, before this one reads.
    pub fn stdin() -> Self {
        Self { is_stdin: true, ..Self::new(std::io::stdin()) }
    }
}

impl<R: Read> Input<R> {
    /// Reads a file, a `&[u8]` or any other reader.
    pub fn new(reader: R) -> Self {
        Self { reader, text: Window::default(), is_stdin: false }
    }

    /// The next word, borrowed. Read a `String` to keep it.
    pub fn word(&mut self) -> &str {
        self.token(&"a word", TEXT_LIMIT, |word| from_utf8(word).ok())
    }

    /// Whether only whitespace is left. Blank lines and indentation, up to 1 MiB of them, are
    /// still there for `line` afterwards.
    #[inline]
    pub fn is_end(&mut self) -> bool {
        // Mostly one separator stands before the next word.
        self.unread().get(1).is_none_or(|&byte| is_space(byte)) && self.only_blanks_follow()
    }

    pub(super) fn unread(&self) -> &[u8] {
        &self.text.bytes[self.text.start..self.text.end]
    }

    /// Marks `count` bytes, which end with a value, as read, and gives them.
    #[inline]
    pub(super) fn advance(&mut self, count: usize) -> &[u8] {
        (self.text.start, self.text.mid_line) = (self.text.start + count, true);
        &self.text.bytes[self.text.start - count..self.text.start]
    }

    /// Moves to the end of a value in the window, if one is given.
    #[inline]
    pub(super) fn go_to(&mut self, place: Option<usize>) {
        if let Some(place) = place {
            self.text.start = place;
        }
    }

    /// Takes the next integer if `parse` can read it and `fits` holds.
    #[inline]
    pub(super) fn plain<T: TryFrom<i64>>(&mut self, fits: impl Fn(&T) -> bool) -> Option<T> {
        let (value, end) = parse(&self.text.bytes[..self.text.end], self.text.start)?;
        let value = T::try_from(value).ok().filter(fits)?;
        (self.text.start, self.text.mid_line) = (end, true);
        Some(value)
    }

    /// Takes the next integer, for which `fits` must hold. `-0` loses its sign, because unsigned
    /// types refuse to parse it.
    #[inline]
    pub(super) fn integer<T: TryFrom<i64> + FromStr>(
        &mut self,
        expected: &dyn Display,
        fits: impl Fn(&T) -> bool,
    ) -> T {
        if let Some(value) = self.plain(&fits) {
            return value;
        }
        self.token(expected, NUMBER_LIMIT, |word| {
            let zero = matches!(word, [b'-', rest @ ..] if rest == vec![b'0'; rest.len()]);
            from_utf8(&word[zero as usize..]).ok()?.parse().ok().filter(fits)
        })
    }

    /// Takes the next word, of at most `limit` bytes, which `parse` must accept.
    #[cold]
    pub(super) fn token<'a, T>(
        &'a mut self,
        expected: &dyn Display,
        limit: usize,
        parse: impl FnOnce(&'a [u8]) -> Option<T>,
    ) -> T {
        self.skip(is_space);
        let len = self.span(0, limit, |byte| !is_space(byte));
        match parse(&self.text.bytes[self.text.start..][..len]) {
            Some(value) if len > 0 && len <= limit => {
                self.text.start += len;
                value
            }
            _ => self.reject(expected, len, limit),
        }
    }

    /// Takes the next character that is not whitespace.
    pub(super) fn letter(&mut self) -> char {
        self.skip(is_space);
        let width = self.unread().first().map_or(1, |byte| byte.leading_ones().max(1) as usize);
        let len = self.span(0, width - 1, |_| true).min(width);
        let Ok(Ok(letter)) = from_utf8(&self.unread()[..len]).map(str::parse) else {
            self.reject(&"a character", len, len)
        };
        self.text.start += len;
        letter
    }

    /// Takes the next line, or what is left of the line that a value was read from.
    pub(super) fn next_line(&mut self) -> Option<&str> {
        self.claim();
        if self.text.mid_line {
            self.skip(|byte| byte != b'\n' && is_space(byte));
            self.text.start += usize::from(self.unread().starts_with(b"\n"));
            self.text.mid_line = false;
        }
        let len = self.span(0, TEXT_LIMIT, |byte| byte != b'\n');
        let unread = &self.text.bytes[self.text.start..self.text.end];
        if unread.is_empty() {
            return None;
        }
        let line = match from_utf8(&unread[..len]) {
            Ok(line) if len <= TEXT_LIMIT => line.trim_end_matches('\r'),
            _ => self.reject(&"a line", len, TEXT_LIMIT),
        };
        self.text.start += unread.len().min(len + 1);
        Some(line)
    }

    /// Stops the program, because the next `len` bytes are not what was expected.
    pub(super) fn reject(&self, expected: &dyn Display, len: usize, limit: usize) -> ! {
        let n = self.lines_read() + 1;
        let stop =
            |got: &dyn Display| fail(format_args!("line {n}: expected {expected}, got {got}"));
        match from_utf8(&self.unread()[..len]) {
            _ if len == 0 => stop(&"the end of the input"),
            _ if len > limit => stop(&format_args!("more than {limit} bytes")),
            Ok(text) if len <= 60 => stop(&format_args!("{text:?}")),
            Ok(text) => stop(&format_args!("{:?}... ({len} bytes)", format!("{text:.40}"))),
            _ => stop(&"text that is not UTF-8"),
        }
    }

    /// Takes the one window on stdin, before any read. So an unused `Input` takes nothing.
    fn claim(&mut self) {
        if self.is_stdin && !self.text.is_stdin {
            match LEFT.lock().unwrap().replace(None) {
                None => self.text.is_stdin = true,
                Some(Some(left)) => self.text = left,
                _ => fail("two `Input::stdin()` are in use; keep one"),
            }
        }
    }

    /// Drops the bytes in front of a value that pass the `test`.
    #[inline]
    fn skip(&mut self, test: impl Fn(u8) -> bool) {
        self.claim();
        self.text.mid_line = true;
        while (self.text.start < self.text.end || self.refill())
            && test(self.text.bytes[self.text.start])
        {
            self.text.start += 1;
        }
    }

    /// Counts the bytes ahead that pass the `test`, of which `len` are known, and keeps them unread. It
    /// gives up somewhere past `limit`.
    #[inline]
    fn span(&mut self, mut len: usize, limit: usize, test: impl Fn(u8) -> bool) -> usize {
        loop {
            let text = self.unread();
            while len < text.len() && test(text[len]) {
                len += 1;
            }
            if len < text.len() || len > limit || !self.refill() {
                return len;
            }
        }
    }

    fn only_blanks_follow(&mut self) -> bool {
        self.claim();
        loop {
            let count =
                self.span(self.text.blanks.saturating_sub(self.text.start), BLANK_LIMIT, is_space);
            self.text.blanks = self.text.start + count;
            if count <= BLANK_LIMIT {
                let is_end = self.text.blanks == self.text.end;
                if is_end && self.is_stdin {
                    // Dropping the window leaves it to any `Input`, since no value can be missed.
                    self.text = Window::default();
                }
                return is_end;
            }
            self.text.start += count;
        }
    }

    /// Sums of single bytes let the compiler use vectors, and 128 newlines cannot overflow one.
    #[inline(never)]
    fn lines_read(&self) -> usize {
        let mut sum = self.text.lines;
        for part in self.text.bytes[..self.text.start].chunks(128) {
            let mut n = 0u8;
            for &byte in part {
                n += (byte == b'\n') as u8;
            }
            sum += n as usize;
        }
        sum
    }

    /// Slides the unread bytes to the front and waits for more. False at the end of the input.
    /// It drops a byte-order mark, which may come in pieces.
    ///
    /// The window starts small, since a tiny input should not pay for clearing a large one. It
    /// grows when sliding would make too little room.
    #[cold]
    fn refill(&mut self) -> bool {
        let (lines, text) = (self.lines_read(), &mut self.text);
        let unread = text.end - text.start;
        if text.end == text.bytes.len() && text.start < 60_000 {
            text.bytes.resize(if text.end == 0 { 512 } else { text.end * 3 / 2 + 65_000 }, 0);
        }
        if text.start > 0 {
            text.bytes.copy_within(text.start..text.end, 0);
            (text.start, text.end, text.blanks, text.lines) = (0, unread, 0, lines);
        }
        while !text.ended && (text.end == unread || !text.begun) {
            if self.is_stdin {
                super::before_read();
            }
            match self.reader.read(&mut text.bytes[text.end..]) {
                Ok(count) => (text.end, text.ended) = (text.end + count, count == 0),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => fail(format_args!("cannot read the input: {error}")),
            }
            (text.start, text.begun) = match &text.bytes[..text.end] {
                _ if text.begun => continue,
                [0xFE | 0xFF, ..] => fail("the input is UTF-16; save it as UTF-8"),
                [0xEF, 0xBB, 0xBF, ..] => (3, text.end > 3),
                head => (0, !matches!(head, [] | [0xEF] | [0xEF, 0xBB])),
            };
        }
        text.end - text.start > unread
    }
}
