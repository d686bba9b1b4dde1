//! Cache keys made from content.

use std::fmt;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::cannot_read;

/// A 128-bit digest of a sequence of parts. It detects change; it is not cryptographic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(xxh3_128(bytes.as_ref()))
    }

    /// Equals [`Fingerprint::of`] the file's content, which is never held whole.
    pub fn of_file(path: &Path) -> Result<Self> {
        let mut hasher = Xxh3::new();
        (File::open(path).and_then(|mut file| io::copy(&mut file, &mut hasher)))
            .with_context(|| cannot_read(path))?;
        Ok(Self(hasher.digest128()))
    }

    /// Stands for a file too large to read on every run, such as a compiler: its size and times.
    pub fn of_stamp(path: &Path) -> Self {
        let stamp =
            fs::metadata(path).map(|file| (file.len(), file.modified().ok(), changed_at(&file)));
        Self::of(format!("{:?}", stamp.ok()))
    }

    /// Stands for the running tool, so that a new build of it trusts nothing an old one cached.
    pub fn of_tool() -> Self {
        // Cargo links it to a second name, which must not count as a change.
        let tool = std::env::current_exe().and_then(fs::metadata);
        Self::of(format!("{:?}", tool.map(|file| (file.len(), file.modified().ok())).ok()))
    }

    /// Appends a part. `"ab"` then `"c"` differs from `"a"` then `"bc"`.
    #[must_use]
    pub fn and(self, bytes: impl AsRef<[u8]>) -> Self {
        self.join(Self::of(bytes))
    }

    #[must_use]
    pub fn join(self, other: Self) -> Self {
        Self::of([self.0.to_le_bytes(), other.0.to_le_bytes()].as_flattened())
    }
}

/// When a file was last written or put in its place. Unlike its date, `cp -p`, `mv` and `unzip`
/// cannot set this back; on Windows, only a copy shows.
pub fn changed_at(file: &Metadata) -> Option<SystemTime> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let (seconds, nanos) = (file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?);
        SystemTime::UNIX_EPOCH.checked_add(std::time::Duration::new(seconds, nanos))
    }
    #[cfg(not(unix))]
    file.modified().ok().max(file.created().ok())
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{:032x}", self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_keep_their_borders() {
        assert_ne!(Fingerprint::of("ab").and("c"), Fingerprint::of("a").and("bc"));
    }

    #[test]
    fn a_file_equals_its_content() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let content = "0123456789".repeat(20_000);
        fs::write(&file, &content).unwrap();
        assert_eq!(Fingerprint::of_file(file.path()).unwrap(), Fingerprint::of(content));
    }
}
