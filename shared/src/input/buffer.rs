//! A window that slides over the input.

use crate::fail;
use std::io::{ErrorKind, Read};

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub struct Buffer<R> {
    reader: R,
    bytes: Vec<u8>,
    pub start: usize,
    end: usize,
    lines_dropped: usize,
    begun: bool,
    ended: bool,
}

impl<R: Read> Buffer<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            bytes: vec![0; 1 << 14],
            start: 0,
            end: 0,
            lines_dropped: 0,
            begun: false,
            ended: false,
        }
    }

    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    pub fn line_number(&self) -> usize {
        self.lines_dropped
            + self.bytes[..self.start].iter().filter(|&&byte| byte == b'\n').count()
            + 1
    }

    pub fn skip(&mut self, wanted: impl Fn(u8) -> bool) {
        loop {
            self.start += self.unread().iter().take_while(|&&byte| wanted(byte)).count();
            if self.start < self.end || !self.refill() {
                return;
            }
        }
    }

    pub fn span(&mut self, limit: usize, wanted: impl Fn(u8) -> bool) -> usize {
        let mut length = 0;
        loop {
            length += self.unread()[length..].iter().take_while(|&&byte| wanted(byte)).count();
            if length < self.unread().len() || length > limit || !self.refill() {
                return length;
            }
        }
    }

    fn refill(&mut self) -> bool {
        self.lines_dropped = self.line_number() - 1;
        self.bytes.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.end == self.bytes.len() {
            self.bytes.resize(2 * self.end, 0);
        }
        let before = self.end;
        while !self.ended && (self.end == before || !self.begun) {
            match self.reader.read(&mut self.bytes[self.end..]) {
                Ok(0) => self.ended = true,
                Ok(count) => self.end += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => fail(format_args!("cannot read the input: {error}")),
            }
            if !self.begun && !b"\xEF\xBB\xBF".starts_with(self.unread()) {
                self.begun = true;
                self.start = if self.unread().starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 };
            }
        }
        self.end > before
    }
}
