//! Buffered writing.

use crate::fail;
use std::fmt::Arguments;
use std::io::{self, ErrorKind, Stdout, Write};

/// Collects output and writes it in large pieces, the last when it is dropped.
pub struct Output<W: Write = Stdout> {
    writer: W,
    bytes: Vec<u8>,
}

impl Output {
    /// Writes to standard output.
    pub fn stdout() -> Self {
        Self::new(io::stdout())
    }
}

impl<W: Write> Output<W> {
    /// Writes to a file, a `&mut Vec<u8>` or any other writer.
    pub fn new(writer: W) -> Self {
        Self { writer, bytes: Vec::new() }
    }

    /// Writes a value and nothing after it.
    pub fn write(&mut self, value: impl Writable) {
        value.write_to(self);
    }

    /// Writes a value and a newline.
    pub fn line(&mut self, value: impl Writable) {
        self.write(value);
        self.bytes(b"\n");
    }

    /// Writes values with a space between them, and a newline.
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
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() >= 1 << 16 {
            self.flush();
        }
    }

    /// Sends everything written so far, as an interactive judge needs after each question.
    pub fn flush(&mut self) {
        match self.writer.write_all(&self.bytes).and_then(|()| self.writer.flush()) {
            Err(_) if std::thread::panicking() => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
            Err(error) => fail(format_args!("cannot write the output: {error}")),
            Ok(()) => self.bytes.clear(),
        }
    }
}

impl<W: Write> Write for Output<W> {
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

/// A type that [`Output`] can write.
pub trait Writable {
    /// Writes the value and nothing after it.
    fn write_to(&self, output: &mut Output<impl Write>);
}

macro_rules! displayed {
    ($($type:ty)*) => {$(
        impl Writable for $type {
            fn write_to(&self, output: &mut Output<impl Write>) {
                let _ = write!(output, "{self}");
            }
        }
    )*};
}
displayed!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 char str String Arguments<'_>);

impl<T: Writable + ?Sized> Writable for &T {
    fn write_to(&self, output: &mut Output<impl Write>) {
        T::write_to(self, output);
    }
}
