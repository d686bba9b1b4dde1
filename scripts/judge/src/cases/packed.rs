//! Archives among cases. People leave the one that they unpacked, and that hides nothing.

use std::path::Path;

use boj_files::{entries_in, is_editor_litter, read_end};

use super::Flaw;

/// A zip file lists its names at its end, within this many bytes if it has some thousands.
const LIST_BYTES: u64 = 1 << 20;
const ENTRY_MARK: &[u8] = b"PK\x01\x02";
const NAME_LENGTH_AT: usize = 28;
const NAME_AT: usize = 46;

/// `None` if what it holds lies beside it, or in a folder of its name.
pub(super) fn flaw(path: &Path) -> Option<Flaw> {
    let mut stem = path.with_extension("");
    if stem.extension().is_some_and(|it| it == "tar") {
        stem.set_extension("");
    }
    let is_there = |name: &String| {
        let is_litter = name.starts_with("__MACOSX") || is_editor_litter(Path::new(name));
        is_litter || path.with_file_name(name).exists() || stem.join(name).exists()
    };
    let is_unpacked = match names_in_zip(path).filter(|names| !names.is_empty()) {
        Some(names) => names.iter().all(is_there),
        None => stem.is_file() || !entries_in(&stem).is_empty(),
    };
    (!is_unpacked).then(|| Flaw::Packed(path.to_owned()))
}

fn names_in_zip(path: &Path) -> Option<Vec<String>> {
    let end = read_end(path, LIST_BYTES).ok()?;
    let name = |at: usize| {
        let length = u16::from_le_bytes(*end.get(at + NAME_LENGTH_AT..)?.first_chunk()?);
        let name = end.get(at + NAME_AT..)?.get(..length.into())?;
        // Names in a code page cannot be compared with the files'.
        Some(std::str::from_utf8(name).ok()?.replace('\\', "/"))
    };
    memchr::memmem::find_iter(&end, ENTRY_MARK).map(name).collect()
}
