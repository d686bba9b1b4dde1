//! What this crate says, in English and in Korean.

use std::path::Path;

use crate::{display_path, tr};

/// The context of an error in reading a file or a folder.
pub fn cannot_read(path: &Path) -> String {
    tr!("cannot read {}", "{} 경로를 읽을 수 없습니다", display_path(path))
}

/// The context of an error in making, changing or removing a file or a folder.
pub fn cannot_write(path: &Path) -> String {
    tr!("cannot write {}", "{} 경로에 쓸 수 없습니다", display_path(path))
}
