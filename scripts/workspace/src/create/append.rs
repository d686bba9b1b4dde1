//! Adds lines to a file of the user's, and leaves every byte that it had.

use std::path::Path;

use anyhow::{Context, Result};
use boj_files::{cannot_read, read_bytes, write_atomic};

/// The new lines end as the file's own do.
pub(super) fn append_lines(path: &Path, lines: &[&str]) -> Result<()> {
    let mut content = read_bytes(path)?;
    let end = if content.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
    let is_open = content.last().is_some_and(|&last| last != b'\n');
    for line in is_open.then_some(&"").into_iter().chain(lines) {
        content.extend([line, end].concat().bytes());
    }
    write_atomic(&path.canonicalize().with_context(|| cannot_read(path))?, content)
}
