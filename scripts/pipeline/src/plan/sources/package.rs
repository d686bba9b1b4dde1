//! What a Kattis problem package says.

use std::path::Path;

use anyhow::Result;
use boj_cases::package::Package;

use super::Request;
use crate::environment::Environment;
use crate::plan::part::{Origin, Part};

pub(super) fn part(env: &Environment, request: &Request, root: &Path) -> Result<Part> {
    let Package { settings, comparison, data_folder, cases, grading, notes } =
        Package::open(root, &request.settings, |path| env.builder().knows(path))?;
    Ok(Part {
        origin: Origin::Package,
        settings,
        comparison: Some(comparison),
        cases: Some((data_folder, cases)),
        grading: Some(grading),
        notes: notes.iter().map(ToString::to_string).collect(),
        ..Part::default()
    })
}
