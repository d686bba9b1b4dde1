//! What can be learnt of a file that may be too large to read whole.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// A file that is missing counts as empty.
pub fn length_of(path: &Path) -> u64 {
    path.metadata().map_or(0, |file| file.len())
}

pub fn read_start(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(most_bytes).read_to_end(&mut start).map(|_| start)
}

pub fn read_end(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let (mut file, mut end) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(length_of(path).saturating_sub(most_bytes)))?;
    file.read_to_end(&mut end).map(|_| end)
}
