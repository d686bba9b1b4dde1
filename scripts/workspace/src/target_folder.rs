//! Finds cargo's build folder as cargo does.

use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::Result;
use boj_files::{cargo_configs, read_manifest, tidy_path};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    build: Build,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Build {
    target_dir: Option<PathBuf>,
}

/// A variable wins, then the nearest of cargo's configuration files that has `build.target-dir`.
pub(crate) fn of_workspace(root: &Path) -> Result<PathBuf> {
    let variables = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"];
    let absolute = |variable: &str| path::absolute(env::var_os(variable)?).ok();
    if let Some(folder) = variables.into_iter().find_map(absolute) {
        return Ok(folder);
    }
    for file in cargo_configs(root).iter().filter(|file| file.is_file()) {
        if let Some(target) = read_manifest::<Config>(file)?.build.target_dir {
            return Ok(tidy_path(file.join("../..").join(target)));
        }
    }
    Ok(root.join("target"))
}
