//! Paths as people read and leave them.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::printable;

/// A path for a message: relative to the current folder when it lies inside, and printable.
pub fn display_path(path: &Path) -> String {
    let inside = env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    let short = inside.filter(|short| !short.as_os_str().is_empty()).unwrap_or(path);
    printable(&short.to_string_lossy())
}

/// The path from `folder` on, with `/` on every system.
pub fn name_within(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
}

/// Whether this is a swap, backup or lock file of an editor or a file manager.
pub fn is_editor_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // Vim probes a folder by creating `4913`.
    name.starts_with('.')
        || name.starts_with('#') && name.ends_with('#')
        || ["~", ".swp", ".tmp", ".bak", "___"].iter().any(|end| name.ends_with(end))
        || ["4913", "Thumbs.db", "desktop.ini", "__pycache__"].contains(&&*name)
}

/// The files and folders in `folder`, sorted, without editors' litter.
pub fn entries_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = entries.filter(|path| !is_editor_litter(path)).collect();
    paths.sort();
    paths
}

/// The files at any depth in `folder`, in the order of [`entries_in`]. No link is followed.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let is_folder = |path: &Path| path.is_dir() && !path.is_symlink();
    let files = |path: PathBuf| if is_folder(&path) { files_under(&path) } else { vec![path] };
    entries_in(folder).into_iter().flat_map(files).collect()
}
