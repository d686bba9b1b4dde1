//! Checks a `judge/` folder itself: its validator against the inputs, its cases against mistakes.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use boj_files::{Fingerprint, display_path, read_source, write_atomic};
use boj_judge::{Input, Profile, Program, Verdict};

use crate::build::Built;
use crate::judge::judge;
use crate::judging::Judging;
use crate::plan::Plan;
use crate::programs;
use crate::submission::Submission;
use crate::supply::CaseSupply;
use crate::words::{DECLARATION, DECLARATION_LINES, Error};

/// Every fixture passes the validator. Generated cases do so as they are made.
pub fn inputs(plan: &Arc<Plan>) -> Result<()> {
    let supply = CaseSupply::new(plan, &|_| {});
    let validator = supply.oracle.working_validator()?;
    for input in supply.fixtures()?.iter().map(|case| &case.files.input) {
        let checked = validator.map(|validator| validator.validate(Input::File(input)));
        checked.transpose().with_context(|| display_path(input))?;
    }
    supply.designed().map(drop)
}

/// The first case that rejects the program at `path` gives the verdict that it declares.
pub fn wrong_solution(plan: &Arc<Plan>, path: &Path) -> Result<()> {
    let (declared, name) = (declared_verdict(path)?, display_path(path));
    let submission = Submission::new(plan, Some(path.to_owned()), Profile::Judge);
    let program = match submission.build()? {
        Built::Ready(wrong) => wrong.program.clone(),
        Built::Rejected(_) if declared == Verdict::Ce => return Ok(()),
        Built::Rejected(errors) => bail!(Error::DoesNotCompile(name, errors)),
    };
    // A time-out takes its whole limit to show, so a pass is remembered until anything changes.
    let state = state(plan, &program)?.and(declared.to_string()).to_string();
    let record = plan.env.cache_for("audits", path);
    if fs::read_to_string(&record).is_ok_and(|passed| passed == state) {
        return Ok(());
    }
    let outcome = judge(&submission, &Judging::quick(), &|_| {})?;
    match outcome.failure() {
        _ if outcome.verdict() == declared => write_atomic(&record, state),
        None => bail!(Error::WrongSolutionPasses(name, declared)),
        Some(it) => bail!(Error::OtherThanDeclared(name, declared, Box::new(it.result.clone()))),
    }
}

fn state(plan: &Arc<Plan>, program: &Program) -> Result<Fingerprint> {
    let comparison = programs::comparison(plan)?.try_map(|judge| Ok(judge.fingerprint()))?;
    let rules = format!("{comparison:?} {:?}", plan.limits_for(program));
    let start = Fingerprint::of_tool().join(program.fingerprint()).and(rules);
    let supply = CaseSupply::new(plan, &|_| {});
    let start = supply.oracle.validator.iter().fold(start, |state, it| state.join(it.version));
    let cases = [supply.fixtures()?, supply.designed()?].concat();
    let files = cases.iter().flat_map(|case| case.files.expected.iter().chain([&case.files.input]));
    Ok(files.fold(start, |state, file| state.join(Fingerprint::of_stamp(file))))
}

fn declared_verdict(path: &Path) -> Result<Verdict> {
    let text = read_source(path)?.to_lowercase();
    let word = text.lines().take(DECLARATION_LINES).find_map(|line| {
        let after = line.split_once(DECLARATION)?.1;
        after.split(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty())
    });
    word.and_then(|word| word.parse().ok()).with_context(|| Error::Undeclared(display_path(path)))
}
