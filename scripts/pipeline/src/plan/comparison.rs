//! Chooses how outputs are judged.

use std::path::PathBuf;
use std::slice;

use boj_judge::{Comparison, LetterCase};
use boj_workspace::{Role, Spacing, Tolerance};

use super::merge::{self, Found, Given};
use super::part::{Origin, Part};
use super::protocol;
use crate::words::Lack;

/// The first part that has an interactor, a checker, a tolerance or a whole comparison decides alone,
/// and within a part the first three count in that order.
/// `None` if that part is interactive and has no interactor.
pub(super) fn choose(
    parts: &[Part],
    notes: &mut Vec<String>,
) -> Option<Found<Comparison<PathBuf>>> {
    let has = |part: &Part, role: Role| !part.programs(role).is_empty();
    let decides = |part: &&Part| {
        let settings = &part.settings;
        part.comparison.is_some()
            || settings.interactive
            || settings.tolerance.is_some()
            || has(part, Role::Interactor)
            || has(part, Role::Checker)
    };
    let part = parts
        .iter()
        .find(decides)
        .or(parts.iter().find(|part| part.origin == Origin::Workspace))?;
    if part.settings.interactive && !has(part, Role::Interactor) {
        return None;
    }
    Some(of_part(part, parts, notes).map(|value| Given { value, origin: part.origin }))
}

fn of_part(
    part: &Part,
    parts: &[Part],
    notes: &mut Vec<String>,
) -> Result<Comparison<PathBuf>, Lack> {
    if let Some(comparison) = &part.comparison {
        return Ok(comparison.clone());
    }
    let mut program = |role: Role| {
        let Some(found) = merge::program(slice::from_ref(part), role) else { return Ok(None) };
        let path = found?.value;
        protocol::choose(&path, role, part, parts, notes).map(|protocol| Some((path, protocol)))
    };
    let spacing = merge::setting(parts, |settings| settings.spacing).map(|given| given.value);
    let letter_case = merge::setting(parts, |settings| settings.letter_case).map(|it| it.value);
    let words = |rule: Comparison<PathBuf>| match letter_case {
        Some(LetterCase::Any) => Comparison::AnyCase(rule.into()),
        _ => rule,
    };
    Ok(match (program(Role::Interactor)?, program(Role::Checker)?, part.settings.tolerance) {
        (Some((path, protocol)), checker, _) => Comparison::Interactor(path, protocol, checker),
        (None, Some((path, protocol)), _) => Comparison::Checker(path, protocol),
        (None, None, Some(Tolerance(error))) => words(Comparison::Tolerance(error)),
        (None, None, None) if spacing == Some(Spacing::Any) => words(Comparison::Tokens),
        (None, None, None) => words(Comparison::Boj),
    })
}
