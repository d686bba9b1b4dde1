//! Buffered writing.

mod decimal;
mod writable;

pub use writable::Writable;

use crate::fail;
use std::io::{self, ErrorKind, Stdout, Write};

/// The buffer starts small, since a short answer should not pay for clearing a large one.
const FIRST_SIZE: usize = 512;
const FULL_SIZE: usize = 1 << 16;

/// Collects output and writes it in large pieces, the last when it is dropped.
///
/// A panic drops it too, so what was written before the panic is seen; [`fail`] and
/// `process::exit` do not. If the reader has gone, as after `| head`, the program ends quietly with
/// status 0. Any other failure to write goes to [`fail`], so `write!` never returns an error.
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
    buffer: Vec<u8>,
    used: usize,
}

impl Output {
    /// Writes to standard output. It holds no lock, so it can move to another thread.
    pub fn stdout() -> Self {
        Self::new(io::stdout())
    }
}

impl<W: Write> Output<W> {
    /// Writes to a file, a `&mut Vec<u8>` or any other writer.
    pub fn new(writer: W) -> Self {
        Self { writer, buffer: vec![0; FIRST_SIZE], used: 0 }
    }

    /// Writes a value and nothing after it.
    #[inline]
    pub fn write(&mut self, value: impl Writable) {
        value.write_to(self);
    }

    /// Writes a value and a newline.
    #[inline]
    pub fn line(&mut self, value: impl Writable) {
        self.write(value);
        self.bytes(b"\n");
    }

    /// Writes values with a space between them, and a newline.
    #[inline]
    pub fn row(&mut self, values: impl IntoIterator<Item = impl Writable>) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.bytes(b" ");
            }
            self.write(value);
        }
        self.bytes(b"\n");
    }

    /// Writes bytes as they are.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        if bytes.len() > FULL_SIZE {
            return self.send(bytes);
        }
        self.room(bytes.len()).copy_from_slice(bytes);
        self.used += bytes.len();
    }

    /// Sends everything written so far, as an interactive judge needs after each question.
    pub fn flush(&mut self) {
        self.send(&[]);
        check(self.writer.flush());
    }

    /// The next `size` free bytes, where `size` is at most `FULL_SIZE`.
    #[inline]
    fn room(&mut self, size: usize) -> &mut [u8] {
        let free = self.used..self.used.wrapping_add(size);
        if self.buffer.get(free.clone()).is_none() {
            return self.make_room(size);
        }
        &mut self.buffer[free]
    }

    #[cold]
    fn make_room(&mut self, size: usize) -> &mut [u8] {
        self.buffer.resize(FULL_SIZE, 0);
        if self.used + size > FULL_SIZE {
            self.send(&[]);
        }
        &mut self.buffer[self.used..][..size]
    }

    /// Hands the writer the buffer, and then `more`.
    fn send(&mut self, more: &[u8]) {
        for bytes in [&self.buffer[..std::mem::take(&mut self.used)], more] {
            check(self.writer.write_all(bytes));
        }
    }
}

/// Ends the program if a write failed, unless a panic is ending it with a status of its own.
fn check(result: io::Result<()>) {
    match result {
        Err(error) if !std::thread::panicking() => match error.kind() {
            ErrorKind::BrokenPipe => std::process::exit(0),
            _ => fail(format!("cannot write the output: {error}")),
        },
        _ => {}
    }
}

impl<W: Write> Write for Output<W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Output::flush(self);
        Ok(())
    }
}

impl<W: Write> Drop for Output<W> {
    fn drop(&mut self) {
        self.flush();
    }
}
