//! Finds cargo's configuration as cargo does.

use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::Result;
use toml::{Table, Value};

use crate::{read_manifest, tidy_path};

/// Every file that a cargo which starts in `folder` looks for, the one that wins first.
pub fn cargo_configs(folder: &Path) -> Vec<PathBuf> {
    let home = absolute(if cfg!(windows) { "USERPROFILE" } else { "HOME" });
    let cargo_home = absolute("CARGO_HOME").or(home.map(|home| home.join(".cargo")));
    let mut files = Vec::new();
    for folder in folder.ancestors().map(|above| above.join(".cargo")).chain(cargo_home) {
        // Where both exist, cargo takes the older name.
        add(folder.join("config"), &mut files);
        if !folder.join("config").is_file() {
            add(folder.join("config.toml"), &mut files);
        }
    }
    files
}

/// The build folder of the workspace at `root`. A variable wins over `build.target-dir`.
pub fn cargo_target(root: &Path) -> Result<PathBuf> {
    if let Some(folder) = absolute("CARGO_TARGET_DIR").or(absolute("CARGO_BUILD_TARGET_DIR")) {
        return Ok(folder);
    }
    for file in cargo_configs(root).iter().filter(|file| file.is_file()) {
        let config: Table = read_manifest(file)?;
        if let Some(target) = config.get("build").and_then(|it| it.get("target-dir")?.as_str()) {
            return Ok(tidy_path(file.join("../..").join(target)));
        }
    }
    Ok(root.join("target"))
}

fn absolute(variable: &str) -> Option<PathBuf> {
    path::absolute(env::var_os(variable)?).ok()
}

/// Follows `include = ["a.toml", { path = "b.toml" }]`, in which a later file wins.
fn add(file: PathBuf, files: &mut Vec<PathBuf>) {
    if files.contains(&file) {
        return;
    }
    let config: Table = read_manifest(&file).unwrap_or_default();
    files.push(file.clone());
    let entries = config.get("include").and_then(Value::as_array).into_iter().flatten().rev();
    for path in entries.filter_map(|entry| entry.get("path").unwrap_or(entry).as_str()) {
        add(tidy_path(file.with_file_name(path)), files);
    }
}
