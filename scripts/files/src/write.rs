//! Writes that leave either the old file or the new one, whenever they are interrupted.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::cannot_write;

/// Makes or replaces `path`, and the folders above it.
pub fn write_atomic(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let content = content.as_ref();
    match draft(path, content).and_then(|draft| Ok(draft.persist(path).map(drop)?)) {
        // Windows replaces no file that is open, and runs side by side write and read the same records.
        Err(_) if path.is_file() && fs::read(path).is_ok_and(|stored| stored == content) => Ok(()),
        written => written.with_context(|| cannot_write(path)),
    }
}

/// Makes `path`, and the folders above it. Fails if it exists.
pub fn create_new(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    create_together(&[(path.to_owned(), content)])
}

/// Makes all of `files` or none. They appear in their order, once the last is written in full.
pub fn create_together(files: &[(PathBuf, impl AsRef<[u8]>)]) -> Result<()> {
    let mut drafts = Vec::new();
    for (path, content) in files {
        drafts.push((path, draft(path, content.as_ref()).with_context(|| cannot_write(path))?));
    }
    for (made, (path, draft)) in drafts.into_iter().enumerate() {
        if let Err(failure) = draft.persist_noclobber(path) {
            files[..made].iter().for_each(|(path, _)| _ = fs::remove_file(path));
            return Err(failure.error).with_context(|| cannot_write(path));
        }
    }
    Ok(())
}

/// The draft lies beside `path`, because a rename is atomic only within one file system.
fn draft(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    // An ordinary `create_new`, so the file gets the user's usual permissions.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    draft.write_all(content)?;
    Ok(draft)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_write_atomic_replaces() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a/b.txt");
        create_new(&path, "first").unwrap();
        assert!(create_new(&path, "second").is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "first");
        assert!(create_together(&[(path.with_extension("in"), ""), (path.clone(), "")]).is_err());
        write_atomic(&path, "third").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "third");
        assert_eq!(fs::read_dir(folder.path().join("a")).unwrap().count(), 1);
    }

    #[test]
    fn a_second_run_may_write_what_a_third_is_reading() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("record");
        write_atomic(&path, "same").unwrap();
        let _reader = fs::File::open(&path).unwrap();
        write_atomic(&path, "same").unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert!(write_atomic(folder.path(), "").is_err());
    }
}
