//! A workspace's copy of `shared`, and how it follows a newer tool.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result};
use boj_files::{Fingerprint, cannot_write, read_source, tokens, write_atomic};

use super::append::append_lines;
use super::template::fill;

/// In `shared/`: a line `FINGERPRINT PATH` for each file, as the tool last wrote it.
pub(super) const RECORD: &str = ".boj-files";
const ROOT: &str = "src/lib.rs";

/// The files under `shared/src` that the tool carries, as `(path, text)`.
#[derive(Clone, Copy, Debug)]
pub struct Library(pub &'static [(&'static str, &'static str)]);

/// What an update did, by path within `shared/`.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Refresh {
    pub written: Vec<String>,
    pub removed: Vec<String>,
    /// The user has edited these, so they stay.
    pub kept: Vec<String>,
    /// These stay as they were too, because an edited file of their module needs them so.
    pub held_back: Vec<String>,
    /// The lines that an edited `src/lib.rs` gained, for the new modules and names.
    pub declared: Vec<String>,
}

impl Library {
    /// Brings each file of `folder` up to date, unless the user has edited it.
    pub fn refresh(self, folder: &Path) -> Result<Refresh> {
        let files = self.compare(folder);
        // The files of a module fit only their own version of each other.
        let holding = files.iter().filter(|file| file.holds_its_module(folder));
        let held = BTreeSet::from_iter(holding.map(File::module));
        let (mut refresh, mut record) = (Refresh::default(), String::new());
        for file in &files {
            let (name, path) = (file.name.clone(), folder.join(&file.name));
            let is_held = held.contains(file.module());
            let mut written = &file.latest;
            if file.is_edited() {
                written = &file.recorded;
                refresh.kept.push(name);
            } else if file.present == file.latest {
                // It is up to date.
            } else if is_held && file.present == file.recorded {
                written = &file.recorded;
                refresh.held_back.extend(file.present.is_some().then_some(name));
            } else if let Some(text) = &file.text {
                write_atomic(&path, text)?;
                refresh.written.push(name);
            } else {
                fs::remove_file(&path).with_context(|| cannot_write(&path))?;
                refresh.removed.push(name);
            }
            record.extend(written.as_ref().map(|it| format!("{it} {}\n", file.name)));
        }
        if refresh.kept.iter().any(|name| name == ROOT) {
            let known = files.iter().filter(|file| file.recorded.is_some());
            let known = BTreeSet::from_iter(known.map(File::module));
            refresh.declared = self.declare(&folder.join(ROOT), &known, &held)?;
        }
        write_atomic(&folder.join(RECORD), record)?;
        Ok(refresh)
    }

    /// Appends to the user's `root` what it lacks of this version's: the modules that are not
    /// `known` from the last one, and the names that are exported from any module.
    fn declare(
        self,
        root: &Path,
        known: &BTreeSet<&str>,
        held: &BTreeSet<&str>,
    ) -> Result<Vec<String>> {
        let text = read_source(root)?;
        let mut theirs = tokens(&text);
        let ours = self.0.iter().find(|(name, _)| *name == "lib.rs").map_or("", |(_, text)| text);
        let (mut lines, mut attributes) = (Vec::new(), Vec::new());
        for line in ours.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
            let has = |run: &[&str]| theirs.windows(run.len()).any(|it| it == run);
            let is_ours = |module: &str| !held.contains(module) && has(&["mod", module]);
            let added = match tokens(line)[..] {
                ["#", ..] => {
                    attributes.push(line.to_owned());
                    continue;
                }
                [.., "mod", module, ";"] => {
                    let is_new = !known.contains(module) && !held.contains(module);
                    (is_new && !has(&["mod", module])).then(|| line.to_owned())
                }
                ["pub", "use", module, ":", ":", ref names @ .., ";"]
                    if is_ours(module) && !has(&[module, ":", ":", "*"]) =>
                {
                    let is_lacking =
                        |name: &&str| *name == "*" || !"{,}".contains(name) && !has(&[name]);
                    match Vec::from_iter(names.iter().copied().filter(is_lacking))[..] {
                        [] => None,
                        [name] => Some(format!("pub use {module}::{name};")),
                        ref names => Some(format!("pub use {module}::{{{}}};", names.join(", "))),
                    }
                }
                _ => None,
            };
            if let Some(added) = added {
                theirs.extend(tokens(line));
                lines.extend(attributes.drain(..).chain([added]));
            }
            attributes.clear();
        }
        if !lines.is_empty() {
            append_lines(root, &Vec::from_iter(lines.iter().map(String::as_str)))?;
        }
        Ok(lines)
    }

    /// This version's files, and then those that it has dropped.
    fn compare(self, folder: &Path) -> Vec<File> {
        let version = [("version", env!("CARGO_PKG_VERSION"))];
        let manifest = fill(include_str!("../../assets/shared.toml"), &version);
        let sources = self.0.iter().map(|&(name, text)| (format!("src/{name}"), text));
        let file = |name: String, text: Option<String>, recorded: Option<String>| File {
            latest: text.as_ref().map(|text| Fingerprint::of(text).to_string()),
            present: fingerprint(&folder.join(&name)),
            name,
            text,
            recorded,
        };
        let (mut record, mut files) = (read_record(folder), Vec::new());
        for (name, text) in sources.chain([("Cargo.toml".to_owned(), &*manifest)]) {
            files.push(file(name.clone(), Some(text.replace("\r\n", "\n")), record.remove(&name)));
        }
        files.extend(record.into_iter().map(|(name, recorded)| file(name, None, Some(recorded))));
        files
    }
}

/// One file, with its fingerprints: in this version, as the tool last wrote it, and on the disk.
struct File {
    name: String,
    text: Option<String>,
    latest: Option<String>,
    recorded: Option<String>,
    present: Option<String>,
}

impl File {
    fn module(&self) -> &str {
        module_of(&self.name)
    }

    /// A file that the user made under one of our names counts too.
    fn is_edited(&self) -> bool {
        self.present.is_some() && self.present != self.recorded && self.present != self.latest
    }

    /// Whether it is edited and this version changes it, or the user has a module of its name.
    fn holds_its_module(&self, folder: &Path) -> bool {
        let as_folder = folder.join(&self.name).with_extension("").join("mod.rs");
        self.is_edited() && self.latest != self.recorded
            || self.recorded.is_none() && as_folder.exists()
    }
}

/// `input` for `src/input.rs` and for all under `src/input/`.
fn module_of(name: &str) -> &str {
    name.trim_start_matches("src/").split(['/', '.']).next().unwrap_or(name)
}

/// Line ends and a byte-order mark are the editor's doing, not an edit.
fn fingerprint(path: &Path) -> Option<String> {
    path.exists().then(|| Fingerprint::of(read_source(path).unwrap_or_default()).to_string())
}

fn read_record(folder: &Path) -> BTreeMap<String, String> {
    let stays_inside =
        |name: &str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    (read_source(&folder.join(RECORD)).unwrap_or_default().lines())
        .filter_map(|line| line.split_once(' '))
        .filter(|(_, name)| stays_inside(name))
        .map(|(fingerprint, name)| (name.to_owned(), fingerprint.to_owned()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_update_spares_only_an_edited_file_and_its_module() {
        let folder = tempfile::tempdir().unwrap();
        let source = |name: &str| folder.path().join("src").join(name);
        let version = |names: &'static str, text: &'static str| {
            Library(Vec::from_iter(names.split(' ').map(|name| (name, text))).leak())
        };
        let new = version("a.rs a/mine.rs a/added.rs crlf.rs added.rs", "2\n");
        version("a.rs a/mine.rs a/gone.rs crlf.rs gone.rs", "1\n").refresh(folder.path()).unwrap();
        fs::write(source("a/mine.rs"), "mine\n").unwrap();
        fs::write(source("crlf.rs"), "1\r\n").unwrap();

        let refresh = new.refresh(folder.path()).unwrap();
        assert_eq!(refresh.written, ["src/crlf.rs", "src/added.rs"]);
        assert_eq!(refresh.removed, ["src/gone.rs"]);
        assert_eq!(refresh.kept, ["src/a/mine.rs"]);
        assert_eq!(refresh.held_back, ["src/a.rs", "src/a/gone.rs"]);
        assert_eq!(fs::read_to_string(source("a/mine.rs")).unwrap(), "mine\n");

        // Undoing the edit lets the next update through, and a file that was removed comes back.
        fs::write(source("a/mine.rs"), "1\n").unwrap();
        fs::remove_file(source("a.rs")).unwrap();
        let refresh = new.refresh(folder.path()).unwrap();
        assert_eq!(refresh.written, ["src/a.rs", "src/a/mine.rs", "src/a/added.rs"]);
        assert_eq!(refresh.removed, ["src/a/gone.rs"]);
    }

    #[test]
    fn an_edited_root_gains_only_the_modules_and_names_that_it_lacks() {
        let folder = tempfile::tempdir().unwrap();
        let source = |name: &str| folder.path().join("src").join(name);
        let root = "//! Ours.\n\npub mod old;\n#[cfg(test)]\nmod new;\npub mod taken;\npub use new::A;\n\
             pub use old::{B, C, D};\n";
        let files = [("lib.rs", root), ("old.rs", "2"), ("new.rs", ""), ("taken.rs", "")];
        Library(&[("lib.rs", "pub mod old;\n"), ("old.rs", "1")]).refresh(folder.path()).unwrap();
        let mine = "// mod new;\r\nmod old; pub use old::B; pub mod taken;";
        fs::write(source("lib.rs"), mine).unwrap();
        write_atomic(&source("taken/mod.rs"), "mine").unwrap();

        for _ in 0..2 {
            Library(Vec::from(files).leak()).refresh(folder.path()).unwrap();
            let added = "#[cfg(test)]\r\nmod new;\r\npub use new::A;\r\npub use old::{C, D};\r\n";
            let expected = format!("{mine}\r\n{added}");
            assert_eq!(fs::read_to_string(source("lib.rs")).unwrap(), expected);
            assert!(!source("taken.rs").exists());
        }
    }
}
