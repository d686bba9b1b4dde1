//! How the tool runs a validator backwards: it loads it as a library, and answers each of its reads.
//!
//! The tool's stand-in for `testlib.h` makes the same calls.

use std::cell::Cell;
use std::ffi::c_void;
use std::panic::{self, Location};
use std::slice;

/// What a validator asks for. A reply is put in `low`, `real_low` or `text`.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Signed,
    Unsigned,
    /// With `low` to `high` digits after the point.
    Real,
    /// For these three, `text` is a pattern in testlib's syntax.
    Token,
    Line,
    Letter,
    Exact,
    /// `text`, if it comes next.
    Take,
    AtEnd,
    AtLineEnd,
    End,
    Passed,
    Failed,
    NextTest,
    /// Whether `name` matches the pattern.
    Matches,
}

#[repr(C)]
pub struct Text(*const u8, usize);

impl Text {
    pub fn new(bytes: &[u8]) -> Self {
        Self(bytes.as_ptr(), bytes.len())
    }

    /// # Safety
    ///
    /// The bytes that it was made from must still be there.
    pub unsafe fn bytes<'a>(&self) -> &'a [u8] {
        unsafe { slice::from_raw_parts(self.0, self.1) }
    }
}

#[repr(C)]
pub struct Call {
    pub verb: Verb,
    pub line: u32,
    pub column: u32,
    pub name: Text,
    pub text: Text,
    pub low: i64,
    pub high: i64,
    pub real_low: f64,
    pub real_high: f64,
}

/// Returns whether the validator may go on.
pub type Answer = unsafe extern "C" fn(*mut c_void, *mut Call) -> bool;

thread_local!(static HOST: Cell<Option<(Answer, *mut c_void)>> = const { Cell::new(None) });

struct Stop;

/// Runs `main` with its reads answered by the tool.
///
/// # Safety
///
/// `answer` must take `host`, and the text of each reply must last until the next call.
pub unsafe fn run<T>(answer: Answer, host: *mut c_void, main: fn() -> T) {
    HOST.set(Some((answer, host)));
    if panic::catch_unwind(main).is_err_and(|cause| !cause.is::<Stop>()) {
        _ = panic::catch_unwind(|| Call::new(Verb::Failed, "", "panic").ask());
    }
    HOST.set(None);
}

pub(super) fn is_present() -> bool {
    HOST.get().is_some()
}

impl Call {
    #[track_caller]
    pub(super) fn new(verb: Verb, name: &str, text: &str) -> Self {
        let (line, column) = (Location::caller().line(), Location::caller().column());
        let (name, text) = (Text::new(name.as_bytes()), Text::new(text.as_bytes()));
        Self { verb, line, column, name, text, low: 0, high: 0, real_low: 0.0, real_high: 0.0 }
    }

    pub(super) fn ask(mut self) -> Self {
        // SAFETY: `run` was promised this, and each call is asked while its texts are there.
        if !HOST.get().is_some_and(|(answer, host)| unsafe { answer(host, &mut self) }) {
            panic::resume_unwind(Box::new(Stop));
        }
        self
    }

    pub(super) fn ask_word(self) -> String {
        // SAFETY: the reply is copied before the next call.
        String::from_utf8_lossy(unsafe { self.ask().text.bytes() }).into_owned()
    }
}
