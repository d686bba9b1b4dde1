//! Case files as people save them, read as the judge would hold them.

use std::fs::File;
use std::io::{self, BufRead, Cursor, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::cases::shown;

const CHUNK: u64 = 1 << 16;

/// Streams a case file as UTF-8 with no byte-order mark, LF line ends and a final newline.
/// Bytes that are not UTF-8 pass through.
pub struct CleanText {
    decoded: Box<dyn Read + Send>,
    raw: Vec<u8>,
    clean: Vec<u8>,
    consumed: usize,
    /// Carriage returns whose meaning depends on the byte after them.
    pending_returns: usize,
    line_is_open: bool,
    finished: bool,
}

impl CleanText {
    pub fn open(path: &Path) -> Result<Self> {
        File::open(path).and_then(Self::new).with_context(|| format!("cannot read {}", shown(path)))
    }

    fn new(mut source: impl Read + Send + 'static) -> io::Result<Self> {
        let mut start = Vec::with_capacity(4);
        source.by_ref().take(4).read_to_end(&mut start)?;
        let (encoding, mark_length) = utf_16_or_mark(&start);
        let bytes = Cursor::new(start.split_off(mark_length)).chain(source);
        let decoded: Box<dyn Read + Send> = match encoding {
            None => Box::new(bytes),
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(bytes)),
        };
        Ok(Self {
            decoded,
            raw: Vec::new(),
            clean: Vec::new(),
            consumed: 0,
            pending_returns: 0,
            line_is_open: false,
            finished: false,
        })
    }

    /// Writes the clean form of `from` to the new file `to`, and returns its length.
    pub(crate) fn copy(from: &Path, to: &Path) -> Result<u64> {
        let mut text = Self::open(from)?;
        let mut copy = || -> io::Result<u64> {
            let (mut file, mut total) = (File::create(to)?, 0);
            while !text.fill_buf()?.is_empty() {
                file.write_all(&text.clean)?;
                total += text.clean.len() as u64;
                text.consume(text.clean.len());
            }
            Ok(total)
        };
        copy().with_context(|| format!("cannot copy {} to {}", shown(from), shown(to)))
    }

    fn refill(&mut self) -> io::Result<()> {
        self.raw.clear();
        self.clean.clear();
        self.consumed = 0;
        self.finished = self.decoded.by_ref().take(CHUNK).read_to_end(&mut self.raw)? == 0;
        let mut rest = self.raw.as_slice();
        while let Some(&first) = rest.first() {
            if first == b'\r' {
                self.pending_returns += 1;
                rest = &rest[1..];
                continue;
            }
            // Returns before a line feed belong to it; alone, each ends a line.
            if first != b'\n' {
                self.clean.resize(self.clean.len() + self.pending_returns, b'\n');
            }
            self.pending_returns = 0;
            let (plain, later) = rest.split_at(memchr::memchr(b'\r', rest).unwrap_or(rest.len()));
            self.clean.extend_from_slice(plain);
            rest = later;
        }
        if self.finished {
            self.clean.resize(self.pending_returns.max(self.line_is_open.into()), b'\n');
        } else if let Some(&last) = self.clean.last() {
            self.line_is_open = last != b'\n';
        }
        Ok(())
    }
}

/// The kind of UTF-16 that a file starts like, if any, and the length of its byte-order mark.
fn utf_16_or_mark(start: &[u8]) -> (Option<&'static Encoding>, usize) {
    match start {
        [0xef, 0xbb, 0xbf, ..] => (None, 3),
        [0xff, 0xfe, ..] => (Some(UTF_16LE), 2),
        [0xfe, 0xff, ..] => (Some(UTF_16BE), 2),
        [b'\t'..=b'~', 0, b'\t'..=b'~', 0] => (Some(UTF_16LE), 0),
        [0, b'\t'..=b'~', 0, b'\t'..=b'~'] => (Some(UTF_16BE), 0),
        _ => (None, 0),
    }
}

impl BufRead for CleanText {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.consumed == self.clean.len() && !self.finished {
            self.refill()?;
        }
        Ok(&self.clean[self.consumed..])
    }

    fn consume(&mut self, amount: usize) {
        self.consumed += amount;
    }
}

impl Read for CleanText {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clean(bytes: Vec<u8>) -> Vec<u8> {
        let mut text = Vec::new();
        CleanText::new(Cursor::new(bytes)).unwrap().read_to_end(&mut text).unwrap();
        text
    }

    #[test]
    fn every_way_of_saving_reads_the_same() {
        // Some line end straddles a chunk's border for one length of padding or another.
        for padding in [0, 1, 2, 3] {
            let text = format!("{}{}\n끝 😀\n", "7".repeat(padding), "1 2\n".repeat(14_000));
            for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
                let saved = text.replace('\n', line_end);
                let marked = format!("\u{feff}{saved}");
                let forms = [
                    saved.trim_end().as_bytes().to_vec(),
                    marked.as_bytes().to_vec(),
                    marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                    saved.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                ];
                assert!(
                    forms.into_iter().all(|form| clean(form) == text.as_bytes()),
                    "{line_end:?}"
                );
            }
        }
    }

    #[test]
    fn nothing_else_changes() {
        for text in [&b""[..], b"\n", b" 1  2 \n\n\n", b"\xbf\xb9\0\xff\n"] {
            assert_eq!(clean(text.to_vec()), text);
        }
        assert_eq!(clean(b"\xef\xbb\xbf".to_vec()), b"");
    }
}
