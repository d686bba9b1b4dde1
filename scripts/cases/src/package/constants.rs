//! A package's constants, which stand as `{{name}}` in its programs and its groups' settings.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use boj_files::{Fingerprint, cannot_read, files_under, write_atomic};

use super::keys::{self, Keys};

/// By `name` and by `name.variant`.
#[derive(Default)]
pub(super) struct Constants(BTreeMap<String, String>);

impl Constants {
    pub fn new(constants: &Keys) -> Self {
        let mut all = BTreeMap::new();
        for (name, value) in &constants.0 {
            let name = keys::text(name);
            for (variant, value) in value.as_mapping().into_iter().flatten() {
                all.insert(format!("{name}.{}", keys::text(variant)), keys::text(value));
            }
            let value = keys::text(value.get("value").unwrap_or(value));
            all.extend([(format!("{name}.value"), value.clone()), (name, value)]);
        }
        Self(all)
    }

    /// Whatever names no constant stays.
    pub fn fill(&self, text: &str) -> String {
        let fill = |piece: &str| {
            let (before, name) = piece.strip_suffix("}}")?.rsplit_once("{{")?;
            Some(format!("{before}{}", self.0.get(name)?))
        };
        text.split_inclusive("}}").map(|piece| fill(piece).unwrap_or(piece.to_owned())).collect()
    }

    /// The file or the folder itself if it uses no constant, or else a filled copy in `cache`.
    pub fn fill_program(&self, program: &Path, cache: &Path) -> Result<PathBuf> {
        if self.0.is_empty() {
            return Ok(program.to_owned());
        }
        let paths = if program.is_dir() { files_under(program) } else { vec![program.to_owned()] };
        let (mut files, mut has_changed, mut key) = (Vec::new(), false, Fingerprint::default());
        for path in paths {
            let (bytes, mut filled) =
                (fs::read(&path).with_context(|| cannot_read(&path))?, vec![]);
            for chunk in bytes.utf8_chunks() {
                filled.extend([self.fill(chunk.valid()).as_bytes(), chunk.invalid()].concat());
            }
            has_changed |= filled != bytes;
            key = key.and(path.as_os_str().as_encoded_bytes()).and(&filled);
            files.push((path, filled));
        }
        if !has_changed {
            return Ok(program.to_owned());
        }
        let (entry, above) = (cache.join(key.to_string()), program.parent().unwrap_or(program));
        for (path, filled) in files {
            let copy = entry.join(path.strip_prefix(above)?);
            if !copy.exists() {
                write_atomic(&copy, filled)?;
                fs::set_permissions(&copy, fs::metadata(&path)?.permissions())?;
            }
        }
        Ok(entry.join(program.strip_prefix(above)?))
    }
}
