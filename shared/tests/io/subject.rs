//! The readers' own source over a `fail` that unwinds, so that one process can try many errors.

use std::fmt::Display;
use std::io::{self, Read};
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};

#[path = "../../src"]
#[allow(dead_code, unused_imports, reason = "each user of this copy calls a part of it")]
mod copy {
    use super::fail;
    pub mod input;
    pub mod lean;
    mod stdin;
    mod stdout;
}

pub use copy::{input as fast, lean};

struct Failure(String);

fn fail(message: impl Display) -> ! {
    resume_unwind(Box::new(Failure(message.to_string())))
}

/// What `read` gives, or the message that it stops the program with.
pub fn attempt<T>(read: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(read)).map_err(|payload| match payload.downcast::<Failure>() {
        Ok(failure) => failure.0,
        Err(panic) => resume_unwind(panic),
    })
}

/// A pipe that delivers `text` in pieces of the given sizes, over and over. A size of 0 is a read
/// that a signal interrupts.
pub struct Pipe<'a> {
    text: &'a [u8],
    sizes: std::iter::Cycle<std::slice::Iter<'a, usize>>,
    left_in_piece: usize,
}

impl<'a> Pipe<'a> {
    pub fn new(text: &'a [u8], sizes: &'a [usize]) -> Self {
        Self { text, sizes: sizes.iter().cycle(), left_in_piece: 0 }
    }
}

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left_in_piece == 0 {
            self.left_in_piece = *self.sizes.next().unwrap();
        }
        if self.left_in_piece == 0 {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let size = buffer.len().min(self.left_in_piece);
        let count = self.text.read(&mut buffer[..size])?;
        self.left_in_piece -= count;
        Ok(count)
    }
}
