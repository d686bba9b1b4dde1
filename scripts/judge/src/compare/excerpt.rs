//! Shows a difference: a few lines around it, and a sentence.

use std::io::{self, BufRead, Read};

use encoding_rs::EUC_KR;

use super::scan::is_space;
use crate::difference::{Difference, Excerpt};
use crate::words::{Reason, Remark};

/// Bytes kept on each side of a difference, from which its context is cut.
const WINDOW: usize = 1 << 14;
const CONTEXT_LINES: usize = 2;
/// Characters kept of a line, or of each half of the line that differs.
const LINE_WIDTH: usize = 200;
const TOKEN_WIDTH: usize = 24;

/// An offset in a text, with the bytes around it.
pub(super) struct Place {
    line: u64,
    column: u64,
    behind: Vec<u8>,
    /// `behind` reaches back to the start of the text.
    behind_is_whole: bool,
    ahead: Vec<u8>,
}

impl Place {
    pub fn find(mut text: impl BufRead, offset: u64) -> io::Result<Self> {
        let (mut line, mut column, mut behind) = (1, 1, Vec::new());
        let mut passed = text.by_ref().take(offset);
        while let chunk @ [_, ..] = passed.fill_buf()? {
            line += memchr::memchr_iter(b'\n', chunk).count() as u64;
            let line_start = memchr::memrchr(b'\n', chunk).map(|feed| feed + 1);
            let characters = chunk[line_start.unwrap_or(0)..].iter().filter(|&&b| !continues(b));
            column = line_start.map_or(column, |_| 1) + characters.count() as u64;
            behind.extend_from_slice(chunk);
            behind.drain(..behind.len().saturating_sub(WINDOW));
            let length = chunk.len();
            passed.consume(length);
        }
        let mut ahead = Vec::new();
        text.take(WINDOW as u64).read_to_end(&mut ahead)?;
        // Two characters can share their first bytes; the difference starts where they do.
        if ahead.first().is_some_and(|&byte| continues(byte)) {
            if let Some(back) = behind.iter().rev().take(3).position(|&byte| byte >= 0xc0) {
                ahead.splice(..0, behind.split_off(behind.len() - back - 1));
                column = (column - 1).max(1);
            }
        }
        Ok(Self { line, column, behind, behind_is_whole: offset <= WINDOW as u64, ahead })
    }

    fn excerpt(&self) -> Excerpt {
        let is_feed = |byte: &u8| *byte == b'\n';
        let mut above: Vec<&[u8]> = self.behind.split(is_feed).collect();
        let head = keep_end(above.pop().unwrap_or_default(), LINE_WIDTH);
        let whole_lines = above.get(usize::from(!self.behind_is_whole)..).unwrap_or_default();
        let before = &whole_lines[whole_lines.len().saturating_sub(CONTEXT_LINES)..];
        let ahead = self.ahead.strip_suffix(b"\n").unwrap_or(&self.ahead);
        let mut below = ahead.split(is_feed).map(|line| keep_start(line, LINE_WIDTH));
        Excerpt {
            line: self.line,
            before: before.iter().map(|line| keep_start(line, LINE_WIDTH)).collect(),
            head,
            tail: below.next().unwrap_or_default(),
            after: below.take(CONTEXT_LINES).collect(),
            ended: self.ahead.is_empty(),
        }
    }

    /// The token around the offset: its part behind, and its part ahead.
    fn token(&self) -> [&[u8]; 2] {
        let start = self.behind.rsplit(|&byte| is_space(byte)).next().unwrap_or_default();
        [start, self.ahead.split(|&byte| is_space(byte)).next().unwrap_or_default()]
    }

    fn shown_gap(&self) -> String {
        let start = self.behind.rsplit(|&byte| !is_space(byte)).next().unwrap_or_default();
        let end = self.ahead.split(|&byte| !is_space(byte)).next().unwrap_or_default();
        keep_end(start, 8) + &keep_start(end, 8)
    }
}

pub(super) fn difference(expected: &Place, output: &Place) -> Difference {
    let (line, column) = (output.line, output.column);
    Difference { line, column, expected: expected.excerpt(), output: output.excerpt() }
}

pub(super) fn describe_tokens(expected: &Place, output: &Place) -> (Reason, Option<Remark>) {
    let (mut wanted, mut got) = (expected.token(), output.token());
    // A text that ends right after a token has matched that token, unless the other's goes on.
    if wanted[0].is_empty() || got[0].is_empty() {
        (wanted[0], got[0]) = (&[], &[]);
    }
    let (wanted_bytes, got_bytes) = (wanted.concat(), got.concat());
    let line = if got_bytes.is_empty() { expected.line } else { output.line };
    let is_cp949_of = |legacy: &[u8], text: &[u8]| {
        legacy != text && EUC_KR.decode_without_bom_handling(legacy).0.as_bytes() == text
    };
    let remark = (is_cp949_of(&wanted_bytes, &got_bytes).then_some(Remark::AnswerInCp949))
        .or(is_cp949_of(&got_bytes, &wanted_bytes).then_some(Remark::OutputInCp949));
    let shown =
        |[start, end]: [&[u8]; 2]| keep_end(start, TOKEN_WIDTH) + &keep_start(end, TOKEN_WIDTH);
    (Reason::Token(line, shown(wanted), shown(got)), remark)
}

pub(super) fn describe_spacing(expected: &Place, output: &Place) -> Reason {
    Reason::Spacing(output.line, expected.shown_gap(), output.shown_gap())
}

/// Whether `byte` continues a UTF-8 character.
fn continues(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// Bytes that are not UTF-8 are spelled out, so that two of them can be told apart.
fn spell(bytes: &[u8]) -> String {
    let pieces = bytes.utf8_chunks();
    pieces.fold(String::new(), |text, piece| {
        text + piece.valid() + &piece.invalid().escape_ascii().to_string()
    })
}

fn keep_start(bytes: &[u8], width: usize) -> String {
    let text = spell(bytes);
    match text.char_indices().nth(width) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

fn keep_end(bytes: &[u8], width: usize) -> String {
    let text = spell(bytes);
    match text.char_indices().nth_back(width - 1) {
        Some((cut @ 1.., _)) => format!("…{}", &text[cut..]),
        _ => text,
    }
}
