//! `boj init --update`: refreshes `shared`, unless the user's edits would then no longer build.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result};
use boj_files::{cannot_write, files_under, read_bytes, write_atomic};

use super::{Library, Refresh};

/// The second needs no other crate, so it also works before proconio is downloaded.
const CHECKS: [&[&str]; 2] = [&["--features", "proconio"], &[]];

#[derive(Debug)]
pub enum Update {
    Done(Refresh),
    /// The library did not build on its own before, so nobody knows whether it does now.
    Unchecked(Refresh),
    /// Nothing was changed, because with the `edited` files the new version gives `errors`.
    Refused {
        edited: Vec<String>,
        errors: String,
    },
}

impl Library {
    /// With edited files, the update is first made and compiled in a copy.
    pub fn update(self, root: &Path) -> Result<Update> {
        let folder = &root.join("shared");
        let trial = tempfile::tempdir().with_context(|| cannot_write(&env::temp_dir()))?;
        let [old, new, target] = ["old", "new", "target"].map(|name| trial.path().join(name));
        copy(folder, &new)?;
        let Refresh { written, removed, kept: edited, .. } = self.refresh(&new)?;
        if edited.is_empty() || written.is_empty() && removed.is_empty() {
            return self.refresh(folder).map(Update::Done);
        }
        copy(folder, &old)?;
        for package in [&old, &new] {
            make_standalone(package, root)?;
        }
        for flags in CHECKS {
            match errors_in(&new, flags, root, &target) {
                None => return self.refresh(folder).map(Update::Done),
                Some(errors) if errors_in(&old, flags, root, &target).is_none() => {
                    return Ok(Update::Refused { edited, errors });
                }
                Some(_) => {}
            }
        }
        self.refresh(folder).map(Update::Unchecked)
    }
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    let files = files_under(from).into_iter().chain([from.join(super::library::RECORD)]);
    for file in files.filter(|file| file.is_file() && !file.starts_with(from.join("target"))) {
        write_atomic(&to.join(file.strip_prefix(from)?), read_bytes(&file)?)?;
    }
    Ok(())
}

fn make_standalone(package: &Path, root: &Path) -> Result<()> {
    if let Ok(lock) = fs::read(root.join("Cargo.lock")) {
        write_atomic(&package.join("Cargo.lock"), lock)?;
    }
    let manifest = package.join("Cargo.toml");
    let text = fs::read(&manifest).unwrap_or_default();
    write_atomic(&manifest, [&text[..], b"\n[workspace]\n"].concat())
}

/// Cargo starts in `root`, to see the user's configuration and toolchain.
fn errors_in(package: &Path, flags: &[&str], root: &Path, target: &Path) -> Option<String> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["check", "--quiet", "--offline", "--all-targets", "--message-format=short"]);
    cargo.args(flags).arg("--manifest-path").arg(package.join("Cargo.toml"));
    cargo.env("CARGO_TARGET_DIR", target).env("CARGO_BUILD_BUILD_DIR", target);
    match cargo.arg("--color=never").current_dir(root).stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => None,
        Ok(output) => Some(String::from_utf8_lossy(&output.stderr).into_owned()),
        Err(error) => Some(error.to_string()),
    }
}
