//! Keeps a bounded part of a program's stderr, and reads in it why the program died.

use std::fs;
use std::io::{ErrorKind, Read};
use std::path::Path;

use crate::words::{Notice, Reason};

/// Bytes that a message or JSON holds of the start, and as many of the end.
const KEPT: usize = 8 << 10;
/// Likewise, for a file.
const KEPT_IN_A_FILE: usize = 2 << 20;

/// The start and the end of a stream.
pub(crate) struct Ends {
    bytes: Vec<u8>,
    pub length: usize,
}

impl Ends {
    /// Reads to the end, however much comes. Calls `on_backlog` when the writer is ahead of the
    /// reader.
    pub fn read(mut stream: impl Read, on_backlog: impl Fn()) -> Self {
        let (mut bytes, mut length) = (Vec::new(), 0);
        let mut chunk = [0; 1 << 14];
        loop {
            match stream.read(&mut chunk) {
                Ok(count @ 1..) => {
                    bytes.extend_from_slice(&chunk[..count]);
                    length += count;
                    if count == chunk.len() {
                        on_backlog();
                    }
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                _ => return Self { bytes, length },
            }
            if bytes.len() > 3 * KEPT_IN_A_FILE {
                bytes.drain(KEPT_IN_A_FILE..bytes.len() - KEPT_IN_A_FILE);
            }
        }
    }

    pub fn short(&self) -> String {
        self.text(KEPT)
    }

    /// `None` if the short form is whole.
    pub fn long(&self) -> Option<String> {
        (self.length > 2 * KEPT).then(|| self.text(KEPT_IN_A_FILE))
    }

    fn text(&self, half: usize) -> String {
        let Some(left_out @ 1..) = self.length.checked_sub(2 * half) else {
            return String::from_utf8_lossy(&self.bytes).into_owned();
        };
        let ends = [&self.bytes[..half], &self.bytes[self.bytes.len() - half..]];
        ends.map(String::from_utf8_lossy).join(&Notice::LeftOut(left_out).to_string())
    }
}

/// The line in which a runtime says that it was refused memory.
pub(crate) fn refused_allocation(stderr: &str) -> Option<&str> {
    const SIGNS: [&str; 6] = [
        "std::bad_alloc",
        "java.lang.OutOfMemoryError",
        "JavaScript heap out of memory",
        "Array buffer allocation failed",
        "Fatal JavaScript out of memory",
        "Fatal process out of memory",
    ];
    stderr.lines().map(str::trim).find(|line| {
        (line.starts_with("memory allocation of ") && line.ends_with(" failed"))
            || line.starts_with("MemoryError")
            || SIGNS.iter().any(|sign| line.contains(sign))
    })
}

/// What a runtime says of an uncaught panic or exception. These end a program with an ordinary
/// exit status, so only stderr tells them from a deliberate one.
pub(crate) fn uncaught_error(stderr: &str) -> Option<Reason> {
    let lines: Vec<&str> = stderr.lines().collect();
    let rust = || {
        let at = lines.iter().position(|line| is_panic(line))?;
        let place = lines[at].split_once(" panicked at ")?.1;
        Some(Reason::Panicked(format!("{place} {}", lines.get(at + 1).unwrap_or(&""))))
    };
    let java = || {
        let thread = lines.iter().find_map(|line| line.split_once("Exception in thread \""))?.1;
        Some(thread.split_once("\" ")?.1)
    };
    let java_launcher = || {
        const SIGNS: [&str; 2] = ["Error: Could not find or load main", "Error: Main method "];
        lines.iter().copied().find(|line| SIGNS.iter().any(|sign| line.starts_with(sign)))
    };
    let python = || {
        let at =
            lines.iter().rposition(|line| line.ends_with("Traceback (most recent call last):"))?;
        lines[at + 1..].iter().find(|line| !line.starts_with(' ')).copied()
    };
    let node = || {
        let version = lines.iter().rfind(|line| line.starts_with("Node.js v"));
        let first_frame = lines.iter().position(|line| line.starts_with("    at "));
        let error = first_frame.and_then(|at| lines[..at].last());
        error.or(version).copied()
    };
    let other = || java().or_else(java_launcher).or_else(python).or_else(node);
    rust().or_else(|| Some(Reason::Said(other()?.to_owned())))
}

/// What a runtime says of an error that does not end the program: one in another thread or process,
/// or in a destructor, or a `console.assert`. An error that the program caught and printed is none.
pub(crate) fn survived_error(stderr: &str) -> Option<Reason> {
    let lines: Vec<&str> = stderr.lines().collect();
    let is_sign = |at: &usize| {
        let line = lines[*at];
        let has_traceback = lines.get(at + 1).is_some_and(|next| next.starts_with("Traceback ("));
        let python = ["Exception in thread ", "Exception ignored ", "Error in atexit", "Process "];
        (has_traceback && python.iter().any(|sign| line.contains(sign)))
            || line.contains("Exception in thread \"")
            || (is_panic(line) && !line.contains("thread 'main'"))
            || line.starts_with("Assertion failed")
    };
    let rest = &lines[(0..lines.len()).find(is_sign)?..];
    uncaught_error(&rest.join("\n")).or_else(|| Some(Reason::Said(rest[0].to_owned())))
}

/// What a runtime says of a failed assertion. A relative path in a panic counts from `folder`.
pub(crate) fn failed_assertion(stderr: &str, folder: &Path) -> Option<Reason> {
    const NAMES: [&str; 2] = ["AssertionError", "java.lang.AssertionError"];
    let error = uncaught_error(stderr);
    match &error {
        Some(Reason::Panicked(panic)) => return is_at_an_assert(panic, folder).and(error),
        Some(Reason::Said(it)) if NAMES.iter().any(|name| it.starts_with(name)) => return error,
        _ => {}
    }
    // Node's, then that of C's libraries, whose line starts with the program and the file.
    let in_line = |line: &str| {
        let words = &line[line.find("Assertion")?..];
        let is_cs = words.starts_with("Assertion ") && words.contains("failed");
        (is_cs || line.starts_with("AssertionError [ERR_ASSERTION]")).then(|| words.to_owned())
    };
    stderr.lines().rev().find_map(in_line).or_else(|| failed_conversion(stderr)).map(Reason::Said)
}

/// Some of BOJ's checkers leave it to `std::stoi` and its kin to assert that a token is a number.
fn failed_conversion(stderr: &str) -> Option<String> {
    const FUNCTIONS: [&str; 8] =
        ["stoi", "stol", "stoll", "stoul", "stoull", "stof", "stod", "stold"];
    ["std::invalid_argument", "std::out_of_range"].into_iter().find_map(|exception| {
        let mut words = stderr.rsplit_once(exception)?.1.split(|it: char| !it.is_alphabetic());
        Some(format!("{exception} in {}", words.find(|word| FUNCTIONS.contains(word))?))
    })
}

fn is_panic(line: &str) -> bool {
    line.contains("thread '") && line.contains(" panicked at ")
}

/// `assert!` with a message prints what `panic!` does, so only the source tells them apart.
fn is_at_an_assert(panic: &str, folder: &Path) -> Option<()> {
    panic.match_indices(": ").find_map(|(end, _)| {
        let mut place = panic[..end].rsplitn(3, ':');
        let mut index = || place.next()?.parse::<usize>().ok()?.checked_sub(1);
        let (column, line) = (index()?, index()?);
        let source = fs::read_to_string(folder.join(place.next()?)).ok()?;
        // rustc counts a tab and a wide character as several columns.
        let line = source.lines().nth(line)?;
        let from = if line.is_ascii() && !line.contains('\t') { line.get(column..)? } else { line };
        let call = if from.len() < line.len() { from.split_inclusive('!').next()? } else { from };
        ["assert!", "assert_eq!", "assert_ne!"].iter().any(|name| call.contains(name)).then_some(())
    })
}
