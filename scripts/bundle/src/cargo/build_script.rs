//! What a dependency's build script tells the compiler.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use boj_files::Fingerprint;
use serde::{Deserialize, Serialize};

use super::{Package, Shadow};
use crate::inputs::Inputs;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// Each is `name` or `name="value"`.
    pub cfgs: Vec<String>,
    pub env: Vec<(String, String)>,
    pub out_dir: PathBuf,
    pub linked_libs: Vec<String>,
    package_id: String,
}

/// Runs the script, by checking its package, unless an earlier run still holds.
pub fn run(shadow: &Shadow, package: &Package, inputs: &mut Inputs) -> Result<Outcome> {
    let name = Fingerprint::of(format!("{} {:?}", package.id, package.features)).to_string();
    let make = |used: &mut Inputs| {
        if let Some(script) = package.build_script.as_ref().filter(|_| package.is_local) {
            used.note(script);
        }
        let output = shadow.cargo(&["check", "--message-format=json", "--package", &package.id])?;
        let outcome = (output.stdout.split(|&byte| byte == b'\n'))
            .filter_map(|line| serde_json::from_slice::<Outcome>(line).ok())
            .rfind(|outcome| outcome.package_id == package.id);
        let Some(outcome) = outcome else {
            let said = String::from_utf8_lossy(&output.stderr);
            bail!("its build script did not run:\n{}", said.trim_end());
        };
        if package.is_local {
            note_watched(package, &outcome, used);
        }
        Ok(outcome)
    };
    shadow.cached(&name, inputs, make, |outcome| outcome.out_dir.exists())
}

/// Records what would make cargo run the script again: the files it names, or else the package.
fn note_watched(package: &Package, outcome: &Outcome, inputs: &mut Inputs) {
    let printed = fs::read_to_string(outcome.out_dir.with_file_name("output")).unwrap_or_default();
    let named = printed.lines().filter_map(|line| line.split_once(":rerun-if-changed="));
    let mut watched: Vec<PathBuf> = named.map(|(_, path)| package.folder.join(path)).collect();
    if watched.is_empty() {
        watched.push(package.folder.clone());
    }
    watched.iter().for_each(|path| note_tree(path, inputs));
}

fn note_tree(path: &Path, inputs: &mut Inputs) {
    let Ok(entries) = fs::read_dir(path) else {
        inputs.note(path);
        return;
    };
    for entry in entries.flatten() {
        let name = entry.file_name();
        let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
        if name != "target" && !name.to_string_lossy().starts_with('.') && !is_link {
            note_tree(&entry.path(), inputs);
        }
    }
}
