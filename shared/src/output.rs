//! Buffered writing, as fast as possible. The methods are those of [`lean`](crate::lean), compiled
//! again over a faster way to write numbers.

mod buffer;
mod decimal;
mod scalars;
mod unbuffered;
#[path = "lean/writing.rs"]
#[allow(clippy::duplicate_mod)]
mod writing;

pub use writing::Writable;

use super::stdout;
use buffer::Buffer;
use std::io::Write;
use unbuffered::Stdout;

/// Collects output and writes it in large pieces, the last when it is dropped.
///
/// If the reader has gone, as after `| head`, the program ends quietly with status 0. Any other
/// failure to write goes to [`fail`](crate::fail), so `write!` never returns an error.
///
/// ```
/// let mut text = Vec::new();
/// let mut output = shared::Output::new(&mut text);
/// output.line(("Case", 1));
/// output.row([3, -1, 4]);
/// output.line(format_args!("{:.2}", 2.0 / 3.0));
/// drop(output);
/// assert_eq!(text, b"Case 1\n3 -1 4\n0.67\n");
/// ```
pub struct Output<W: Write = Stdout> {
    writer: W,
    buffer: Buffer,
}

impl Output {
    /// Writes to standard output. The text is also sent before `Input::stdin()` waits, and at exit.
    pub fn stdout() -> Self {
        Self { writer: Stdout, buffer: Buffer::new(true) }
    }
}

impl<W: Write> Output<W> {
    /// Writes to a file, a `&mut Vec<u8>` or any other writer.
    pub fn new(writer: W) -> Self {
        Self { writer, buffer: Buffer::new(false) }
    }

    /// Writes bytes as they are.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        if !self.buffer.try_bytes(bytes) {
            self.overflow(bytes);
        }
    }

    #[cold]
    fn overflow(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let count = self.buffer.make_room(&mut self.writer).min(bytes.len());
            if self.buffer.try_bytes(&bytes[..count]) {
                bytes = &bytes[count..];
            }
        }
    }

    fn send_all(&mut self) {
        self.buffer.send_all(&mut self.writer);
    }
}
