//! Migrates a manifest of version 0.1.0, whose `boj new` wrote an empty title, 2 seconds and 256 MB
//! when it was told nothing. Those would beat the limits of an archive, or of a variant's original.

use anyhow::Result;

use crate::{Archive, Change, MemoryLimit, Problem, TimeLimit};

/// Returns the keys that it removed.
pub fn remove_placeholders(
    problem: &Problem,
    archive: Option<&Archive>,
) -> Result<Vec<&'static str>> {
    let own = &problem.settings;
    let is_untitled = own.title.as_deref() == Some("");
    let mut time = own.time_limit == Some(TimeLimit::default());
    let mut memory = own.memory_limit == Some(MemoryLimit::default());
    if problem.original.is_some() {
        // A variant may have been given one of them on purpose, to differ from its original.
        time &= memory && is_untitled;
        memory = time;
    } else if !is_untitled {
        // They are also the true limits of many problems, so they stay unless they are known to be wrong.
        let archived = archive.map(|archive| archive.problem(&problem.id)).transpose()?;
        let known = archived.flatten().unwrap_or_default().settings;
        time &= known.time_limit.is_some_and(|limit| limit != TimeLimit::default());
        memory &= known.memory_limit.is_some_and(|limit| limit != MemoryLimit::default());
    }
    let keys = [("title", is_untitled), ("time-limit", time), ("memory-limit", memory)];
    let keys = Vec::from_iter(keys.into_iter().filter_map(|(key, goes)| goes.then_some(key)));
    if !keys.is_empty() {
        Change::apply_all(&Vec::from_iter(keys.iter().copied().map(Change::removal)), problem)?;
    }
    Ok(keys)
}
