//! Changes a problem's settings in its manifest, and leaves the rest of the file as it is.

use std::fs;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};
use boj_files::{cannot_write, parse_toml, printable, read_source, write_atomic};
use toml_edit::{Document, DocumentMut, Item, Key, Table, TableLike, Value};

use crate::quantity::{MemoryLimit, TimeLimit, Tolerance};
use crate::settings::{ProblemSettings, Status};
use crate::{Fault, Problem};

/// `KEY=VALUE`, or `KEY=` to remove the setting.
#[derive(Clone, Debug)]
pub struct Change {
    pub key: String,
    value: Option<Value>,
}

impl FromStr for Change {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (key, text) = text.split_once('=').with_context(|| Fault::NoValue(text.to_owned()))?;
        let (key, text) = (key.trim(), text.trim());
        let value = match key {
            _ if text.is_empty() => None,
            "time-limit" => Some(seconds(text.parse()?)),
            "memory-limit" => Some(megabytes(text.parse()?)),
            "tolerance" => Some(error(text.parse()?)),
            "title" => Some(text.into()),
            _ => Some(spelt(text)),
        };

        let dotted = Vec::from_iter(parts_of(key).map(|part| Key::new(part).to_string())).join(".");
        // A key that is removed must be known too, so it is tried with some value.
        let line = format!("{dotted} = {}", value.clone().unwrap_or(0.into()));
        match parse_toml::<ProblemSettings>(&line) {
            Ok(settings) => settings.check_title()?,
            Err(fault) if value.is_none() && !fault.is_unknown_key() => {}
            Err(fault) => bail!("{}: {fault}", printable(key)),
        }
        Ok(Self { key: key.to_owned(), value })
    }
}

impl Change {
    /// What it takes to write the settings that a problem's page or `boj new` can give.
    pub fn all_of(settings: &ProblemSettings) -> Vec<Self> {
        let values = [
            ("title", settings.title.as_deref().map(Value::from)),
            ("url", settings.url.as_deref().map(Value::from)),
            ("time-limit", settings.time_limit.map(seconds)),
            ("memory-limit", settings.memory_limit.map(megabytes)),
            ("tolerance", settings.tolerance.map(error)),
            ("edition", settings.edition.map(|edition| edition.to_string().into())),
            ("interactive", settings.interactive.then(|| true.into())),
            ("status", (settings.status == Status::Unsolved).then(|| "unsolved".into())),
        ];
        let given = values.into_iter().filter(|(_, value)| value.is_some());
        given.map(|(key, value)| Self { key: key.to_owned(), value }).collect()
    }

    pub(crate) fn removal(key: &str) -> Self {
        Self { key: key.to_owned(), value: None }
    }

    /// The value as a manifest spells it, unless the setting is removed.
    pub fn value(&self) -> Option<String> {
        self.value.as_ref().map(Value::to_string)
    }

    pub fn apply_all(changes: &[Self], problem: &Problem) -> Result<()> {
        let mut text = read_source(&problem.manifest())?;
        for Self { key, value } in changes {
            text = match value {
                Some(value) => with(&text, key, value.clone()),
                None => without(text, key),
            }
            .with_context(|| cannot_write(&problem.manifest()))?;
        }
        rewrite(&problem.manifest(), text)
    }
}

fn seconds(TimeLimit(time): TimeLimit) -> Value {
    spelt(&time.as_secs_f64().to_string())
}

fn megabytes(MemoryLimit(size): MemoryLimit) -> Value {
    spelt(&size.to_string())
}

fn error(Tolerance(size): Tolerance) -> Value {
    spelt(&format!("{size:e}"))
}

/// A number, a boolean or a list as it is spelt, and anything else as a string.
fn spelt(text: &str) -> Value {
    text.parse().unwrap_or_else(|_| text.into())
}

/// Replaces the text of a manifest. Its line ends, its byte-order mark and a link to it stay.
pub(crate) fn rewrite(manifest: &Path, mut text: String) -> Result<()> {
    let path = manifest.canonicalize()?;
    let saved = fs::read(&path)?;
    if saved.windows(2).any(|pair| pair == b"\r\n") {
        text = text.replace('\n', "\r\n");
    }
    let mark = if saved.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    write_atomic(&path, format!("{mark}{text}"))
}

/// `subtasks.NAME` is a key of an inner table, whatever NAME holds.
fn parts_of(key: &str) -> impl Iterator<Item = &str> {
    key.splitn(2, '.')
}

/// The keys that lead to the table of `key`, as `root` spells them, and its name there.
fn path_to<'a>(key: &'a str, root: &Item) -> (Vec<&'a str>, &'a str) {
    let metadata = root.get("package").and_then(|package| package.get("metadata"));
    let is_there = |name: &&str| metadata.is_some_and(|it| it.get(name).is_some());
    let boj = ["BOJ", "Boj"].into_iter().find(is_there).unwrap_or("boj");
    let mut path = Vec::from_iter(["package", "metadata", boj].into_iter().chain(parts_of(key)));
    let name = path.pop().unwrap_or(key);
    (path, name)
}

fn table_at<'a>(path: &[&str], document: &'a mut DocumentMut) -> Result<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for &key in path {
        if !table.contains_key(key) {
            let mut inner = Table::new();
            inner.set_implicit(true);
            table.insert(key, Item::Table(inner));
        }
        table = (table.get_mut(key).and_then(Item::as_table_like_mut))
            .with_context(|| Fault::NoTable(key.to_owned()))?;
    }
    Ok(table)
}

fn with(text: &str, key: &str, mut value: Value) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    let (path, key) = path_to(key, document.as_item());
    let settings = table_at(&path, &mut document)?;
    match settings.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = settings.insert(key, value.into()),
    }
    Ok(document.to_string())
}

fn without(mut text: String, key: &str) -> Result<String> {
    let document = Document::parse(text.clone())?;
    let root = document.as_item();
    let (path, key) = path_to(key, root);
    let Some(settings) = path.iter().try_fold(root, Item::get) else { return Ok(text) };
    let value = settings.get(key).and_then(Item::as_value).and_then(Value::span);
    let Some(value) = value.filter(|_| !settings.is_inline_table()) else {
        let mut document = document.into_mut();
        table_at(&path, &mut document)?.remove(key);
        return Ok(document.to_string());
    };
    // The library would remove the comments above and beside the setting with it.
    let start = text[..value.start].rfind('\n').map_or(0, |at| at + 1);
    let rest = text[value.end..].trim_start_matches([' ', '\t']);
    let end = text.len() - rest.strip_prefix('\n').unwrap_or(rest).len();
    text.replace_range(start..end, "");
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(manifest: &str, changes: &[&str]) -> String {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
        let open = || Problem::open("1".parse().unwrap(), folder.path().into(), "".into()).unwrap();
        let changes = Vec::from_iter(changes.iter().map(|change| change.parse().unwrap()));
        Change::apply_all(&changes, &open()).unwrap();
        fs::read_to_string(open().manifest()).unwrap()
    }

    #[test]
    fn comments_and_layout_stay() {
        let old = "\u{feff}[package]\n\n[package.metadata.BOJ] # 내 설정\n# slow\n\
                   time-limit   = 2  # seconds\n# why\nstatus = 'unsolved' # yet\n\n[dependencies]\n";
        let new = old
            .replace("= 2 ", "= 0.5 ")
            .replace("status = 'unsolved' # yet", "tolerance = 1e-9\n# why\n# yet")
            .replacen("# why\n", "", 1);
        let changes = ["time-limit=500ms", "status=", "tolerance=1e-9", "spacing="];
        for end in ["\n", "\r\n"] {
            assert_eq!(changed(&old.replace('\n', end), &changes), new.replace('\n', end));
        }
    }

    #[test]
    fn every_spelling_of_the_table_takes_a_change() {
        for table in [
            "",
            "metadata.boj.time-limit = 1\n",
            "metadata = { boj = { time-limit = 1 } }\n",
            "metadata = { other = 1 }\n",
            "[package.metadata]\nboj = { time-limit = 1, title = 'a' }\n",
        ] {
            let text = changed(&format!("[package]\n{table}"), &["title=2048", "time-limit="]);
            let manifest: toml::Table = text.parse().unwrap();
            assert_eq!(manifest["package"]["metadata"]["boj"].to_string(), r#"{ title = "2048" }"#);
        }
    }

    #[test]
    fn a_subtask_is_set_and_removed_by_its_folder() {
        let old = "[package]\n\n[package.metadata.boj]\ntitle = 'a'\n\n[dependencies]\n";
        let table = "[package.metadata.boj.subtasks]\nsmall = 30\n\"큰/1.2\" = 70\n\n[dep";
        let new = changed(old, &["subtasks.small=30", "subtasks.큰/1.2=70"]);
        assert_eq!(new, old.replace("[dep", table));
        assert_eq!(changed(&new, &["subtasks.small="]), new.replace("small = 30\n", ""));
        assert_eq!(changed(&new, &["subtasks="]), old);
    }

    #[test]
    fn a_mistake_is_named() {
        for (change, words) in [
            ("tolerence=1", "did you mean `tolerance`"),
            ("tolerence=", "did you mean `tolerance`"),
            ("status=unsloved", "did you mean `unsolved`"),
            ("time-limit=0", "a time limit is"),
            ("interactive=yes", "boolean"),
            ("tolerance", "KEY=VALUE"),
        ] {
            let error = change.parse::<Change>().unwrap_err().to_string();
            assert!(error.contains(words), "{error}");
        }
    }
}
