//! Which packages a solution is built from, and with which features.

pub mod build_script;
mod config;
mod features;
mod manifest;
mod metadata;
mod shadow;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use manifest::Manifest;
pub use shadow::Shadow;

/// A crate as cargo would build it. In a list of packages, the solution is the first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Package {
    /// Cargo's name for it on the command line.
    pub id: String,
    pub name: String,
    pub version: String,
    pub crate_name: String,
    pub edition: u16,
    pub folder: PathBuf,
    /// The crate's root source file.
    pub root: PathBuf,
    /// Whether it is the user's own, and may change without a new version.
    pub is_local: bool,
    pub is_proc_macro: bool,
    pub build_script: Option<PathBuf>,
    /// The build dependency that shows, without a build, that it holds more than Rust.
    pub native_tool: Option<String>,
    pub about: About,
    pub features: BTreeSet<String>,
    pub declared_features: BTreeSet<String>,
    /// Positions in the list of packages, by the names that this crate's code uses.
    pub dependencies: BTreeMap<String, usize>,
    /// The `cfg` predicate under which it is needed, if that is not everywhere.
    pub condition: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    pub authors: Vec<String>,
    pub description: Option<String>,
    pub homepage: Option<String>,
    pub license: Option<String>,
    pub license_file: Option<PathBuf>,
    pub repository: Option<String>,
    #[serde(alias = "rust-version")]
    pub rust_version: Option<String>,
}

impl Package {
    /// Whether the user wrote it. Their copy of `shared` is local too.
    pub fn is_own(&self) -> bool {
        self.is_local && self.name != "boj-shared"
    }

    /// A variable that cargo sets for the compiler.
    pub fn variable(&self, name: &str) -> Option<String> {
        let release = self.version.split('+').next().unwrap_or_default();
        let (numbers, pre) = release.split_once('-').unwrap_or((release, ""));
        let about = &self.about;
        let value = match name {
            "CARGO_CRATE_NAME" => Some(self.crate_name.as_str()),
            "CARGO_PKG_NAME" | "CARGO_BIN_NAME" => Some(self.name.as_str()),
            "CARGO_PKG_VERSION" => Some(self.version.as_str()),
            "CARGO_PKG_VERSION_MAJOR" => numbers.split('.').next(),
            "CARGO_PKG_VERSION_MINOR" => numbers.split('.').nth(1),
            "CARGO_PKG_VERSION_PATCH" => numbers.split('.').nth(2),
            "CARGO_PKG_VERSION_PRE" => Some(pre),
            "CARGO_PKG_AUTHORS" => return Some(about.authors.join(":")),
            "CARGO_PKG_DESCRIPTION" => about.description.as_deref(),
            "CARGO_PKG_HOMEPAGE" => about.homepage.as_deref(),
            "CARGO_PKG_LICENSE" => about.license.as_deref(),
            "CARGO_PKG_REPOSITORY" => about.repository.as_deref(),
            "CARGO_PKG_RUST_VERSION" => about.rust_version.as_deref(),
            "CARGO_MANIFEST_DIR" => self.folder.to_str(),
            _ => return None,
        };
        Some(value.unwrap_or_default().to_owned())
    }
}
