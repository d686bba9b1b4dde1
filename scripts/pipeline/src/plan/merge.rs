//! Takes each thing from the first part that gives it.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use boj_workspace::{ProblemSettings, Role};

use super::part::{Origin, Part};
use crate::words::Lack;

/// A value, and the source that gave it.
#[derive(Clone, Copy, Debug)]
pub struct Given<T> {
    pub value: T,
    pub origin: Origin,
}

pub type Found<T> = Result<Given<T>, Lack>;

pub(crate) fn required<T>(found: &Found<T>) -> Result<&T> {
    found.as_ref().map(|given| &given.value).map_err(|lack| anyhow!(lack.clone()))
}

pub(crate) fn is_missing<T>(found: &Found<T>) -> bool {
    matches!(found, Err(Lack::Missing(_)))
}

pub(super) fn setting<T>(
    parts: &[Part],
    get: impl Fn(&ProblemSettings) -> Option<T>,
) -> Option<Given<T>> {
    parts.iter().find_map(|part| Some(Given { value: get(&part.settings)?, origin: part.origin }))
}

pub(super) fn program(parts: &[Part], role: Role) -> Option<Found<PathBuf>> {
    parts.iter().find_map(|part| match part.programs(role)[..] {
        [] => None,
        [path] => Some(Ok(Given { value: path.clone(), origin: part.origin })),
        [first, second, ..] => Some(Err(Lack::Two(role, first.clone(), second.clone()))),
    })
}
