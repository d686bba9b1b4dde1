//! Brings the manifests that version 0.1.0 wrote up to date.

use anyhow::{Context, Result};
use boj_files::{cannot_read, read_source};
use toml_edit::{Array, DocumentMut, Item, Table, value};

use crate::change::rewrite;
use crate::{Archive, Change, MemoryLimit, Problem, TimeLimit, Workspace};

/// `boj new` wrote an empty title, 2 seconds and 256 MB when it was told nothing. Those would beat
/// the limits of an archive, or of a variant's original. Returns the keys that it removed.
pub fn remove_placeholders(
    problem: &Problem,
    archive: Option<&Archive>,
) -> Result<Vec<&'static str>> {
    let own = &problem.settings;
    let is_untitled = own.title.as_deref() == Some("");
    let mut time = own.time_limit == Some(TimeLimit::default());
    let mut memory = own.memory_limit == Some(MemoryLimit::default());
    if problem.original.is_some() || !is_untitled {
        // One alone may have been given on purpose, to differ from an original or an archive.
        time &= memory
            && (is_untitled || problem.original.is_none() && !may_be_true(problem, archive)?);
        memory = time;
    }
    let keys = [("title", is_untitled), ("time-limit", time), ("memory-limit", memory)];
    let keys = Vec::from_iter(keys.into_iter().filter_map(|(key, goes)| goes.then_some(key)));
    if !keys.is_empty() {
        Change::apply_all(&Vec::from_iter(keys.iter().copied().map(Change::removal)), problem)?;
    }
    Ok(keys)
}

/// 2 seconds and 256 MB are also the true limits of many problems. Those came with samples, from a
/// page or from an archive, and the archive does not contradict them.
fn may_be_true(problem: &Problem, archive: Option<&Archive>) -> Result<bool> {
    let archived = archive.map(|archive| archive.problem(&problem.id)).transpose()?;
    let known = archived.flatten().unwrap_or_default().settings;
    let limits = (known.time_limit.unwrap_or_default(), known.memory_limit.unwrap_or_default());
    Ok(problem.fixtures.join("sample_1.in").exists() && limits == Default::default())
}

/// `cargo test` also ran the tests of `shared`, and optimised all that it built. What the user has
/// set stays. Returns the keys that it added.
pub fn add_test_settings(workspace: &Workspace) -> Result<Vec<&'static str>> {
    let path = workspace.manifest();
    let mut root: DocumentMut = read_source(&path)?.parse().with_context(|| cannot_read(&path))?;
    let mut added = Vec::new();
    // A root package is the default member already.
    let is_open = !root.contains_key("package") && !has(&root, "workspace", "default-members");
    let members = root.get("workspace").and_then(|table| table.get("members")?.as_array());
    if let Some(members) = members.filter(|_| is_open) {
        let names = members.iter().filter_map(|member| member.as_str());
        let own = Array::from_iter(names.filter(|name| name.trim_matches(['.', '/']) != "shared"));
        root["workspace"]["default-members"] = value(own);
        added.push("workspace.default-members");
    }
    if has(&root, "profile", "dev") && !has(&root, "profile", "test") {
        root["profile"]["test"] = Item::Table(Table::from_iter([("opt-level", 0)]));
        added.push("profile.test");
    }
    if !added.is_empty() {
        rewrite(&path, root.to_string())?;
    }
    Ok(added)
}

fn has(root: &Table, table: &str, key: &str) -> bool {
    root.get(table).is_some_and(|table| table.get(key).is_some())
}
