//! `boj init` copies the crate through `SOURCES`, so a file missing there breaks new workspaces.

use std::fs;
use std::path::Path;

// By path, so that this runs without the feature too.
#[path = "../../src/sources.rs"]
mod list;

fn files_under(folder: &Path, prefix: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            paths.extend(files_under(&entry.path(), &format!("{path}/")));
        } else if path.ends_with(".rs") {
            paths.push(path);
        }
    }
    paths
}

#[test]
fn the_list_matches_the_folder() {
    let mut found = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "");
    found.sort();
    let listed: Vec<&str> = list::SOURCES.iter().map(|&(path, _)| path).collect();
    assert_eq!(listed, found, "shared/src/sources.rs must list these files, sorted");
}
