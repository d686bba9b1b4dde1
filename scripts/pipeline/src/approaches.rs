//! The other ways to solve a problem: the single files in its `approaches/` folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use boj_files::{display_path, entries_in, read_source};
use boj_judge::{Profile, Verdict, natural_order};
use boj_workspace::Problem;

use crate::environment::Environment;
use crate::judge::judge;
use crate::judging::{Judging, Order, Selection};
use crate::plan::Plan;
use crate::submission::Submission;
use crate::supply::CaseSupply;
use crate::words::{Error, SLOW};

/// Plainest first, since their names start with a number.
pub fn of(env: &Environment, problem: &Problem) -> Vec<PathBuf> {
    let mut files = entries_in(&problem.folder.join("approaches"));
    files.retain(|path| path.is_file() && env.builder().knows(path));
    files.sort_by(|a, b| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    files
}

/// The approach at `path` passes every fixture, except those that it says it is slow on.
pub fn check(plan: &Arc<Plan>, path: &Path) -> Result<()> {
    let (text, name) = (read_source(path)?, display_path(path));
    let fixtures = CaseSupply::new(plan, &|_| {}).fixtures()?;
    let mut cases = Vec::from_iter(fixtures.into_iter().map(|case| case.files.name));
    let lists = text.lines().filter_map(|line| Some(line.split_once(SLOW)?.1));
    let slow: Vec<&str> = lists.flat_map(|list| list.split([',', ' ', '\t'])).collect();
    if let Some(word) = slow.iter().find(|it| !it.is_empty() && !cases.contains(&it.to_string())) {
        bail!(Error::SlowOnUnknown(name, word.to_string(), cases));
    }
    cases.retain(|case| !slow.contains(&case.as_str()));
    ensure!(!cases.is_empty(), Error::NoFixtureLeft(name));

    let submission = Submission::new(plan, Some(path.to_owned()), Profile::Judge);
    for case in cases {
        let judging = Judging::new(Selection::Named(case), Order::UntilFailure);
        let outcome = judge(&submission, &judging, &|_| {})?;
        if let Some(errors) = outcome.compile_errors() {
            bail!(Error::DoesNotCompile(name, errors.to_owned()));
        }
        if let Some((failure, message)) = outcome.failure().zip(outcome.failure_message()) {
            let case = failure.case.name().to_owned();
            bail!(match failure.result.verdict {
                Verdict::Tle => Error::ApproachIsSlow(name, case, message),
                verdict => Error::ApproachFails(name, verdict, case, message),
            });
        }
    }
    Ok(())
}
