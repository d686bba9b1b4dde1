//! What both kinds of `Output` can write, given their ways to write bytes, numbers and text.

use super::{stdout::check, Output};
use std::io::{self, Write};

impl<W: Write> Output<W> {
    /// Writes a value and nothing after it.
    #[inline]
    pub fn write(&mut self, value: impl Writable) {
        value.write_to(self);
    }

    /// Writes a value and a newline.
    #[inline]
    pub fn line(&mut self, value: impl Writable) {
        value.write_and(b"\n", self);
    }

    /// Writes values with a space between them, and a newline.
    #[inline]
    pub fn row(&mut self, values: impl IntoIterator<Item = impl Writable>) {
        let mut values = values.into_iter();
        let Some(mut last) = values.next() else { return self.bytes(b"\n") };
        for next in values {
            std::mem::replace(&mut last, next).write_and(b" ", self);
        }
        self.line(last);
    }

    /// Writes each value on a line of its own.
    #[inline]
    pub fn lines(&mut self, values: impl IntoIterator<Item = impl Writable>) {
        values.into_iter().for_each(|value| self.line(value));
    }

    /// Writes each row of bytes as it is, on a line of its own.
    pub fn byte_grid(&mut self, rows: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        for row in rows {
            self.bytes(row.as_ref());
            self.bytes(b"\n");
        }
    }

    /// Sends everything written so far.
    pub fn flush(&mut self) {
        self.send_all();
        check(self.writer.flush());
    }

    /// Sends everything written so far and ends the program with status 0. Unlike
    /// `process::exit`, it also serves an `Output` from `new`.
    pub fn flush_and_exit(&mut self) -> ! {
        self.flush();
        std::process::exit(0)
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

/// A type that [`Output`] can write: numbers, `bool`, `char` and text as `Display` shows them,
/// `format_args!`, and tuples, with a space between their parts.
pub trait Writable {
    /// Writes the value and nothing after it.
    fn write_to(&self, output: &mut Output<impl Write>);

    /// Writes the value and at most one more byte, which a number does in a single step.
    #[doc(hidden)]
    #[inline]
    fn write_and(&self, end: &[u8], output: &mut Output<impl Write>) {
        self.write_to(output);
        output.bytes(end);
    }
}

impl<T: Writable + ?Sized> Writable for &T {
    #[inline]
    fn write_to(&self, output: &mut Output<impl Write>) {
        T::write_to(self, output);
    }

    #[inline]
    fn write_and(&self, end: &[u8], output: &mut Output<impl Write>) {
        T::write_and(self, end, output);
    }
}

macro_rules! tuples {
    ($(($($T:ident $index:tt)*, $last:tt))*) => {$(
        impl<$($T: Writable,)* Z: Writable> Writable for ($($T,)* Z) {
            #[inline]
            fn write_to(&self, output: &mut Output<impl Write>) {
                $(self.$index.write_and(b" ", output);)*
                self.$last.write_to(output);
            }
        }
    )*};
}
tuples!((A 0, 1) (A 0 B 1, 2) (A 0 B 1 C 2, 3) (A 0 B 1 C 2 D 3, 4) (A 0 B 1 C 2 D 3 E 4, 5));
