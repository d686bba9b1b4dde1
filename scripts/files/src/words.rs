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

pub(crate) fn too_much_yaml(path: &Path, kilobytes: usize, brackets: usize) -> String {
    tr!(
        "{} is too large or nested too deeply: a YAML file may have {kilobytes} KB and {brackets} opening brackets",
        "{} 파일이 너무 크거나 너무 깊게 중첩되어 있습니다. YAML 파일은 {kilobytes} KB, 여는 괄호 {brackets}개까지 읽습니다",
        display_path(path)
    )
}
