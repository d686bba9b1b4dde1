//! Keeps a bounded part of a program's stderr, and reads in it why the program died.

use std::io::{ErrorKind, Read};

/// Bytes kept of the start, and as many of the end.
const KEPT: usize = 8 << 10;

/// Reads to the end, however much comes. Calls `on_backlog` when the writer is ahead of the reader.
pub(crate) fn head_and_tail(mut stream: impl Read, on_backlog: impl Fn()) -> String {
    let (mut kept, mut left_out) = (Vec::new(), 0);
    let mut chunk = [0; 1 << 14];
    loop {
        match stream.read(&mut chunk) {
            Ok(length @ 1..) => {
                kept.extend_from_slice(&chunk[..length]);
                if length == chunk.len() {
                    on_backlog();
                }
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => break,
        }
        if kept.len() > 2 * KEPT {
            left_out += kept.drain(KEPT..kept.len() - KEPT).len();
        }
    }
    if left_out > 0 {
        kept.splice(KEPT..KEPT, format!("\n… {left_out} bytes left out …\n").into_bytes());
    }
    String::from_utf8_lossy(&kept).into_owned()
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
pub(crate) fn uncaught_error(stderr: &str) -> Option<String> {
    let lines: Vec<&str> = stderr.lines().collect();
    let rust = || {
        let is_panic = |line: &&str| line.contains("thread '") && line.contains(" panicked at ");
        let at = lines.iter().position(is_panic)?;
        let place = lines[at].split_once(" panicked at ")?.1;
        Some(format!("panicked at {place} {}", lines.get(at + 1).unwrap_or(&"")))
    };
    let java = || {
        let thread = lines.iter().find_map(|line| line.split_once("Exception in thread \""))?.1;
        Some(thread.split_once("\" ")?.1.to_owned())
    };
    let java_launcher = || {
        const SIGNS: [&str; 2] = ["Error: Could not find or load main", "Error: Main method "];
        let failure = lines.iter().find(|line| SIGNS.iter().any(|sign| line.starts_with(sign)));
        failure.map(|line| line.to_string())
    };
    let python = || {
        let at =
            lines.iter().rposition(|line| line.ends_with("Traceback (most recent call last):"))?;
        lines[at + 1..].iter().find(|line| !line.starts_with(' ')).map(|line| line.to_string())
    };
    let node = || {
        let version = lines.iter().rfind(|line| line.starts_with("Node.js v"));
        let first_frame = lines.iter().position(|line| line.starts_with("    at "));
        let error = first_frame.and_then(|at| lines[..at].last());
        error.or(version).map(|line| line.to_string())
    };
    rust().or_else(java).or_else(java_launcher).or_else(python).or_else(node)
}

/// The first words of `text`, on one line and safe to print.
pub(crate) fn summary(text: &str) -> String {
    const WIDTH: usize = 300;
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let mut line = lines.join(" / ");
    if let Some((cut, _)) = line.char_indices().nth(WIDTH) {
        line.replace_range(cut.., "…");
    }
    boj_files::printable(&line)
}
