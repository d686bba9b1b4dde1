//! What an `Input` has read ahead. On standard input, each `Input` of either kind leaves that to
//! the next.

use std::sync::Mutex;

/// The part of the input that is in memory, and what is known about it.
#[derive(Default)]
pub struct Window {
    /// `bytes[start..end]` has arrived and is not yet read.
    pub bytes: Vec<u8>,
    pub start: usize,
    pub end: usize,
    /// The unread bytes before this place are known to be whitespace.
    pub blanks: usize,
    /// How many lines have ended before `bytes[0]`.
    pub lines: usize,
    /// Whether enough has arrived to tell if there is a byte-order mark.
    pub begun: bool,
    /// A terminal reports its end only once, and would wait again if asked again.
    pub ended: bool,
    /// Whether a value was read since the last whole line.
    pub mid_line: bool,
    pub is_stdin: bool,
}

/// The one window on standard input: `None` before its first use, and `Some(None)` during a use.
pub static LEFT: Mutex<Option<Option<Window>>> = Mutex::new(None);

/// An `Input` has no `Drop` of its own, or the text that it borrows would have to outlive it.
impl Drop for Window {
    fn drop(&mut self) {
        if self.is_stdin {
            let bytes = std::mem::take(&mut self.bytes);
            *LEFT.lock().unwrap() = Some(Some(Self { bytes, ..*self }));
        }
    }
}
