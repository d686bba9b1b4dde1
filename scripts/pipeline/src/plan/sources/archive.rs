//! What an archive in testcase.ac's format says.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use boj_judge::{Comparison, Protocol};
use boj_workspace::{ArchivedProblem, ProblemId, Role};

use super::command_line::{ArchiveChoice, Request};
use crate::environment::Environment;
use crate::plan::part::{Origin, Part};
use crate::words::Error;

/// The archive's entry for a problem.
pub(crate) fn find(
    env: &Environment,
    request: &Request,
    id: Option<&ProblemId>,
    notes: &mut Vec<String>,
) -> Result<Option<ArchivedProblem>> {
    let ArchiveChoice::Used(given) = &request.archive else { return Ok(None) };
    let Some(id) = id else {
        ensure!(given.is_none(), Error::ArchiveNeedsProblem);
        return Ok(None);
    };
    let Some(archive) = env.archive(given.as_deref())? else { return Ok(None) };
    let Some(mut problem) = archive.problem(id)? else {
        let lack = Error::NotInArchive(id.clone());
        match (given, env.has_folder(id) || request.has_generator()) {
            (Some(_), false) => bail!(lack),
            (Some(_), true) => notes.push(lack.to_string()),
            (None, _) => {}
        }
        return Ok(None);
    };
    // A reference in an interpreted language would slow a stress test down.
    let is_compiled =
        |path: &Path| ["cpp", "c", "rs"].iter().any(|it| path.extension() == Some(it.as_ref()));
    problem.references.sort_by_key(|path| !is_compiled(path));
    // If none is installed, the first stays, so that building it says what to install.
    if problem.references.iter().any(|path| env.builder().is_installed(path)) {
        problem.references.retain(|path| env.builder().is_installed(path));
    } else {
        problem.references.truncate(1);
    }
    Ok(Some(problem))
}

pub(crate) fn part(problem: &ArchivedProblem) -> Part {
    let checker = problem.checker.clone();
    Part {
        origin: Origin::Archive,
        settings: problem.settings.clone(),
        programs: problem.validator.iter().map(|path| (Role::Validator, path.clone())).collect(),
        comparison: checker.map(|path| Comparison::Checker(path, Protocol::Archive)),
        ..Part::default()
    }
}
