//! What a Kattis problem package says.

use std::path::Path;

use anyhow::Result;
use boj_cases::package::{Asked, Package};
use boj_workspace::Role;

use super::Request;
use crate::environment::Environment;
use crate::plan::part::{Origin, Part};

pub(super) fn part(env: &Environment, request: &Request, root: &Path) -> Result<Part> {
    let mut roles = request.programs.iter().map(|(role, _)| *role);
    let asked = Asked {
        root,
        source: request.source.as_deref(),
        settings: &request.settings,
        replaces_validator: request.settings.tolerance.is_some()
            || roles.any(|role| matches!(role, Role::Checker | Role::Interactor)),
        builder: env.builder(),
        cache: &env.cache_store().root.join("packages"),
    };
    let Package { settings, comparison, data_folder, cases, grading, source, notes } =
        Package::open(&asked)?;
    Ok(Part {
        origin: Origin::Package,
        settings,
        comparison: Some(comparison),
        cases: Some((data_folder, cases)),
        grading: Some(grading),
        source,
        notes: notes.iter().map(ToString::to_string).collect(),
        ..Part::default()
    })
}
