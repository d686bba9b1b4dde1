//! What a plan's programs do for a fixture that is being added.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use boj_cases::{Judged, Label, Question, Standing};
use boj_files::{decode_text, display_path};
use boj_judge::{Input, Verdict};
use boj_workspace::Problem;
use boj_workspace::create::{FixtureName, Sample, add_fixture, fixture_with_input};

use crate::event::{Event, Observer};
use crate::plan::Plan;
use crate::programs;
use crate::supply::CaseSupply;
use crate::words::{Error, Note};

/// Passes if there is no validator.
pub fn validate(plan: &Arc<Plan>, input: &[u8]) -> Result<()> {
    let oracle = programs::oracle(plan);
    oracle.working_validator()?.map_or(Ok(()), |validator| validator.validate(Input::Bytes(input)))
}

/// `input`, with what the reference prints for it. One that is too slow leaves the case unchecked.
pub fn answer(plan: &Arc<Plan>, input: &str, observer: Observer<'_>) -> Result<Sample> {
    ensure!(plan.can_answer(), Error::NoExpectedOutput);
    let (supply, label) = (CaseSupply::new(plan, observer), Label::Named("boj case".into()));
    let question = Question::new(Input::Bytes(input.as_bytes()), &label, Standing::Firm);
    let answer = supply.oracle.answer(question)?;
    let text = answer.text.map(|text| decode_text(&text, "reference")).transpose()?;
    Ok(Sample { input: input.to_owned(), expected: text, check: answer.trust.check() })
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
    let _alone = plan.env.workspace()?.lock()?;
    // Without the checker, another right answer would fail the fixture once the archive is gone.
    let archive = plan.archive.as_ref().filter(|_| plan.has_archived_checker());
    if let Some(copy) = archive.map(|archive| archive.copy_checker(problem)).transpose()?.flatten()
    {
        observer(Event::Note(&Note::CheckerCopied(copy).to_string()));
    }
    let read = |path: &Path| decode_text(&fs::read(path)?, &display_path(path));
    let (input, text) = (read(&case.input)?, case.expected.as_deref().map(read).transpose()?);
    let sample = Sample { input, expected: text, check: case.check };
    fixture_with_input(&problem.fixtures, &sample.input)
        .map_or_else(
            || add_fixture(&problem.fixtures, FixtureName::Numbered("stress"), &sample),
            Ok,
        )
        .map(Some)
}
