//! The one place where text, as people and programs save it, becomes text as the judge holds it:
//! UTF-8 with no byte-order mark, and LF line ends.

use std::fs::{self, File};
use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::{EUC_KR, Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::words::Fault;
use crate::{cannot_read, display_path};

const CHUNK: u64 = 1 << 16;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| cannot_read(path))
}

/// The clean text of a file, however it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    decode_text(&read_bytes(path)?, &display_path(path))
}

/// Reads a source file or manifest, which must be UTF-8, because rustc and cargo take nothing else.
pub fn read_source(path: &Path) -> Result<String> {
    let bytes = read_bytes(path)?;
    let origin = path.display().to_string();
    let is_utf_16 = Encoding::for_bom(&bytes).is_some_and(|(encoding, _)| encoding != UTF_8);
    ensure!(!is_utf_16, Fault::Utf16(origin));
    decode_text(&bytes, &origin)
}

/// Clean text that must be valid. Its last line is left as it is. `origin` names it in errors.
pub fn decode_text(bytes: &[u8], origin: &str) -> Result<String> {
    let mut text = CleanText::new(bytes);
    text.ends_last_line = false;
    text.refuse_unmarked_utf_16(origin)?;
    String::from_utf8(text.into_bytes()?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = memchr::memchr_iter(b'\n', valid).count() + 1;
        let (_, is_not_korean) = EUC_KR.decode_without_bom_handling(bytes);
        let fault = if is_not_korean { Fault::Invalid } else { Fault::Cp949 };
        anyhow!(fault(origin.to_owned(), line))
    })
}

/// Streams clean text, with a final newline. Bytes that are not UTF-8 pass through.
pub struct CleanText<R = File> {
    decoded: DecodeReaderBytes<R, Vec<u8>>,
    raw: Vec<u8>,
    clean: Vec<u8>,
    consumed: usize,
    /// Carriage returns whose meaning depends on the byte after them.
    pending_returns: usize,
    line_is_open: bool,
    ends_last_line: bool,
    finished: bool,
}

impl CleanText {
    /// Opens a file that a person saved.
    pub fn open(path: &Path) -> Result<Self> {
        let mut text = Self::new(File::open(path).with_context(|| cannot_read(path))?);
        text.refuse_unmarked_utf_16(&display_path(path))?;
        Ok(text)
    }
}

impl<R: Read> CleanText<R> {
    /// Takes any bytes, such as those that a program printed.
    pub fn new(source: R) -> Self {
        Self {
            decoded: DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .strip_bom(true)
                .build(source),
            raw: Vec::new(),
            clean: Vec::new(),
            consumed: 0,
            pending_returns: 0,
            line_is_open: false,
            ends_last_line: true,
            finished: false,
        }
    }

    pub fn into_bytes(mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).map(|()| bytes)
    }

    pub fn write_to(&mut self, target: &mut impl Write) -> io::Result<()> {
        while !self.fill_buf()?.is_empty() {
            target.write_all(&self.clean[self.consumed..])?;
            self.consumed = self.clean.len();
        }
        Ok(())
    }

    fn refuse_unmarked_utf_16(&mut self, origin: &str) -> Result<()> {
        let start = self.fill_buf().with_context(|| cannot_read(origin.as_ref()))?;
        let has_gaps = matches!(start, [1..=255, 0, ..] | [0, 1..=255, ..]);
        ensure!(!has_gaps, Fault::UnmarkedUtf16(origin.to_owned()));
        Ok(())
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
            let missing = usize::from(self.line_is_open && self.ends_last_line);
            self.clean.resize(self.pending_returns.max(missing), b'\n');
        } else if let Some(&last) = self.clean.last() {
            self.line_is_open = last != b'\n';
        }
        Ok(())
    }
}

impl<R: Read> BufRead for CleanText<R> {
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

impl<R: Read> Read for CleanText<R> {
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
        CleanText::new(&bytes[..]).into_bytes().unwrap()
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
                    marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                ];
                assert!(
                    forms.into_iter().all(|form| clean(form) == text.as_bytes()),
                    "{line_end:?}"
                );
            }
        }
    }

    #[test]
    fn marks_and_carriage_returns_go() {
        assert_eq!(decode_text(b"\xef\xbb\xbfa\r\nb", "x").unwrap(), "a\nb");
        assert_eq!(decode_text(b"\xff\xfea\0\r\0\n\0", "x").unwrap(), "a\n");
    }

    #[test]
    fn cp949_is_named_with_its_line() {
        let error = decode_text(&EUC_KR.encode("fn main() {}\n// 풀이").0, "a.rs").unwrap_err();
        assert!(error.to_string().starts_with("a.rs:2: this is saved as CP949"), "{error}");
    }

    #[test]
    fn utf_16_needs_its_mark() {
        for bytes in [b"1\0\n\0", b"\x001\0\n"] {
            assert!(
                decode_text(bytes, "a").unwrap_err().to_string().contains("no byte-order mark")
            );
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
