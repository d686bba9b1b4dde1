//! What a plan's programs do for a fixture that is being added.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use boj_cases::{Judged, Label};
use boj_files::{decode_text, display_path, write_atomic};
use boj_judge::{Check, Input, Verdict};
use boj_workspace::Problem;
use boj_workspace::create::{FixtureName, add_fixture, fixture_with_input};

use crate::environment::Environment;
use crate::event::{Event, Observer};
use crate::plan::Plan;
use crate::programs::Programs;
use crate::supply::CaseSupply;
use crate::words::{Error, Note};

/// A fixture's expected output, and how much of it counts.
pub struct Expected {
    pub text: Option<String>,
    pub check: Check,
}

/// Passes if there is no validator.
pub fn validate(env: &Environment, plan: &Plan, input: &[u8]) -> Result<()> {
    let oracle = Programs::new(env, plan).oracle();
    oracle.working_validator()?.map_or(Ok(()), |validator| validator.validate(Input::Bytes(input)))
}

/// What the reference prints for `input`. One that is too slow leaves the case unchecked.
pub fn answer(
    env: &Environment,
    plan: &Plan,
    input: &str,
    observer: Observer<'_>,
) -> Result<Expected> {
    ensure!(plan.can_answer(), Error::NoExpectedOutput);
    let (supply, label) = (CaseSupply::new(env, plan, observer), Label::Named("boj case".into()));
    let answer = supply.oracle.answer(Input::Bytes(input.as_bytes()), &label)?;
    let text = answer.text.map(|text| decode_text(&text, "reference")).transpose()?;
    Ok(Expected { text, check: answer.trust.check() })
}

/// Writes the files of a fixture, and returns the input's path.
pub fn add(
    problem: &Problem,
    name: FixtureName<'_>,
    input: &str,
    expected: &Expected,
) -> Result<PathBuf> {
    let path = add_fixture(&problem.fixtures, name, input, expected.text.as_deref())?;
    expected.check.marker(&path).map(|marker| write_atomic(&marker, "")).transpose()?;
    Ok(path)
}

/// The problem that [`save`] would add a fixture to.
pub fn owner(plan: &Plan) -> Result<&Problem> {
    plan.problem.as_ref().context(Error::SaveNeedsProblem)
}

/// Keeps a case that stress found, unless a fixture has its input. Returns the input's path, or
/// `None` after a judge error, which shows no fault of the solution.
pub fn save(plan: &Plan, found: &Judged, observer: Observer<'_>) -> Result<Option<PathBuf>> {
    let (problem, case) = (owner(plan)?, &found.case.files);
    if found.result.verdict == Verdict::Je {
        return Ok(None);
    }
    // Without the checker, another right answer would fail the fixture once the archive is gone.
    let archive = plan.archive.as_ref().filter(|_| plan.has_archived_checker());
    if let Some(copy) = archive.map(|archive| archive.copy_checker(problem)).transpose()?.flatten()
    {
        observer(Event::Note(&Note::CheckerCopied(copy).to_string()));
    }
    let read = |path: &Path| decode_text(&fs::read(path)?, &display_path(path));
    let (input, text) = (read(&case.input)?, case.expected.as_deref().map(read).transpose()?);
    let (name, expected) = (FixtureName::Numbered("stress"), Expected { text, check: case.check });
    fixture_with_input(&problem.fixtures, &input)
        .map_or_else(|| add(problem, name, &input, &expected), Ok)
        .map(Some)
}
