//! `Input` and `Output` without their speed-ups, for a small bundle that builds quickly.
//!
//! They have the methods, the checks and the errors of [`crate::Input`] and [`crate::Output`],
//! which are made from the same files. Only the AVX2 parser, the table of digits and
//! writing without a lock are left out. For a million numbers, delete `lean::` from the `use` line.
//!
//! ```no_run
//! use shared::lean::{Input, Output};
//!
//! let (a, b): (i32, i32) = Input::stdin().read();
//! Output::stdout().line(a + b);
//! ```
//!
//! One type for both would not do, since a bundle holds all the code that a type's methods can reach.

mod reading;
#[allow(dead_code, reason = "some of it serves only the fast `Input`")]
mod scanner;
mod writing;

pub use reading::{ByteString, Index1, Readable};
pub use scanner::Input;
pub use writing::Writable;

use super::stdout::{self, flush as before_read};
use super::{fail, stdin};
use std::io::{Read, Stdout, Write};

impl<R: Read> Input<R> {
    /// There is no batch here.
    #[inline]
    fn batched_integer<T>(
        &mut self,
        expected: &dyn std::fmt::Display,
        allowed: impl Fn(&T) -> bool,
    ) -> T
    where
        T: TryFrom<i64> + std::str::FromStr,
    {
        self.integer(expected, allowed)
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Readable for $type {
            fn read_from(input: &mut Input<impl Read>) -> Self {
                input.integer(&concat!("an integer (", stringify!($type), ")"), |_| true)
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// Collects output and writes it in large pieces, exactly as [`crate::Output`] does.
pub struct Output<W: Write = Stdout> {
    writer: W,
    buffer: Vec<u8>,
    /// Then each write goes on to the queue, which holds the text.
    is_stdout: bool,
}

impl Output {
    /// Writes to standard output. The text is also sent before `Input::stdin()` waits, and at exit.
    pub fn stdout() -> Self {
        Self { writer: std::io::stdout(), buffer: Vec::new(), is_stdout: true }
    }
}

impl<W: Write> Output<W> {
    /// Writes to a file, a `&mut Vec<u8>` or any other writer.
    pub fn new(writer: W) -> Self {
        Self { writer, buffer: Vec::new(), is_stdout: false }
    }

    /// Writes bytes as they are.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
        if self.is_stdout {
            stdout::write(&self.buffer);
            self.buffer.clear();
        } else if self.buffer.len() >= 1 << 16 {
            self.flush();
        }
    }

    fn send_all(&mut self) {
        if self.is_stdout {
            stdout::flush();
        }
        stdout::check(self.writer.write_all(&self.buffer));
        self.buffer.clear();
    }
}

macro_rules! displayed {
    ($($type:ty)*) => {$(
        impl Writable for $type {
            fn write_to(&self, output: &mut Output<impl Write>) {
                self.write_and(b"", output);
            }

            fn write_and(&self, end: &[u8], output: &mut Output<impl Write>) {
                write!(output.buffer, "{self}").unwrap();
                output.bytes(end);
            }
        }
    )*};
}
displayed!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);
displayed!(bool char str String std::fmt::Arguments<'_>);
