//! Migrates the root manifest of version 0.1.0, whose `cargo test` also ran the tests of `shared`,
//! and optimised all that it built.

use anyhow::{Context, Result};
use boj_files::{cannot_read, read_source};
use toml_edit::{Array, DocumentMut, Item, Table, value};

use crate::Workspace;
use crate::change::rewrite;

/// Returns the keys that it added. What the user has set stays.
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
