//! What a dependency's build script tells the compiler.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use boj_files::{Fingerprint, entries_in, tidy_path};
use serde::{Deserialize, Serialize};

use super::{Package, Shadow};
use crate::inputs::Inputs;
use crate::words::Fault;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// Each is `name` or `name="value"`.
    pub cfgs: Vec<String>,
    pub env: Vec<(String, String)>,
    pub out_dir: PathBuf,
    pub linked_libs: Vec<String>,
    package_id: String,
}

/// Something that cargo compiled.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    filenames: Vec<PathBuf>,
}

/// Runs the script, by checking its package, unless an earlier run still holds.
pub fn run(shadow: &Shadow, package: &Package, inputs: &mut Inputs) -> Result<Outcome> {
    let name = Fingerprint::of(format!("{} {:?}", package.id, package.features)).to_string();
    let make = |used: &mut Inputs| {
        // With those that only build scripts need.
        let local = Vec::from_iter(shadow.metadata()?.local_packages());
        // Cargo goes by the times of files, so it would miss one that an older file has replaced.
        if !local.is_empty() {
            let packages = local.iter().flat_map(|package| ["--package", &package.id]);
            shadow.cargo(&Vec::from_iter(["clean", "--offline"].into_iter().chain(packages)))?;
        }
        let output = shadow.cargo(&["check", "--message-format=json", "--package", &package.id])?;
        let folder_of = |id: &str| Some(&local.iter().find(|package| package.id == id)?.folder);
        let mut own = None;
        for line in output.stdout.split(|&byte| byte == b'\n') {
            if let Ok(outcome) = serde_json::from_slice::<Outcome>(line) {
                note_watched(&outcome, folder_of(&outcome.package_id), used);
                own = Some(outcome).filter(|it| it.package_id == package.id).or(own);
            } else if let Ok(artifact) = serde_json::from_slice::<Artifact>(line) {
                if folder_of(&artifact.package_id).is_some() {
                    note_compiled(&artifact, &shadow.cache, used);
                }
            }
        }
        own.ok_or_else(|| {
            local.iter().for_each(|package| used.note_tree(&package.folder));
            anyhow!(Fault::ScriptFailed(String::from_utf8_lossy(&output.stderr).into()))
        })
    };
    shadow.cached(&name, inputs, make, |outcome| outcome.out_dir.exists())
}

/// Records what would make cargo run a script again: what it names, or else its whole package.
/// Only a local package has a `folder`.
fn note_watched(outcome: &Outcome, folder: Option<&PathBuf>, inputs: &mut Inputs) {
    let printed = fs::read(outcome.out_dir.with_file_name("output")).unwrap_or_default();
    let printed = String::from_utf8_lossy(&printed);
    let named = |key: &'static str| {
        printed.lines().filter_map(move |line| Some(line.split_once(key)?.1.trim()))
    };
    named(":rerun-if-env-changed=").for_each(|name| inputs.note_variable(name));
    let Some(folder) = folder else { return };
    let mut paths = Vec::from_iter(named(":rerun-if-changed=").map(|path| folder.join(path)));
    if paths.is_empty() {
        paths.push(folder.clone());
    }
    paths.iter().for_each(|path| inputs.note_tree(&tidy_path(path)));
}

/// Records what rustc read for a script, or for a crate that a script is linked with.
fn note_compiled(artifact: &Artifact, generated: &Path, inputs: &mut Inputs) {
    // A crate that was only checked has no other file, and no part in any script.
    let is_code = |file: &&PathBuf| file.extension().is_none_or(|it| it != "rmeta");
    let Some(file) = artifact.filenames.iter().find(is_code) else { return };
    for line in dep_info(file).unwrap_or_default().lines() {
        if let Some(variable) = line.strip_prefix("# env-dep:") {
            inputs.note_variable(variable.split('=').next().unwrap_or_default());
        } else if let Some(path) = line.strip_suffix(':') {
            let path = tidy_path(path.replace("\\ ", " "));
            if !path.starts_with(generated) {
                inputs.note(&path);
            }
        }
    }
}

/// rustc's list of what it read. `libNAME.rlib` has `NAME.d` beside it. A script has a folder to
/// itself, in which the names differ.
fn dep_info(compiled: &Path) -> Option<String> {
    let stem = compiled.file_stem()?.to_str()?;
    let library = format!("{}.d", stem.strip_prefix("lib").unwrap_or(stem));
    let is_list = |path: &PathBuf| match stem.starts_with("build-script-") {
        true => path.extension().is_some_and(|it| it == "d"),
        false => path.ends_with(&library) || path.ends_with(format!("{stem}.d")),
    };
    fs::read_to_string(entries_in(compiled.parent()?).into_iter().find(is_list)?).ok()
}
