//! A solution's one file, of which `trace` and `profile` build and run instrumented copies.
//! The submission is never touched.

use std::fs;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use boj_bundle::{Bundle, Edition};
use boj_files::display_path;
use boj_judge::{Input, Limits, Profile, Program, Run, Source, Target};
use boj_trace::{Bounds, Keep};

use crate::build::{self, Built, Solution};
use crate::environment::Environment;
use crate::plan::Plan;
use crate::relocate::relocate;
use crate::submission::Submission;
use crate::words::Error;

/// A copy is slower, so a short limit of the problem's would end it too soon.
const SHORTEST_DEFAULT_TIME: Duration = Duration::from_secs(5);
/// A copy stops itself at its time limit. It has this much longer to write its report.
const REPORT_TIME: Duration = Duration::from_secs(20);
/// And this much more memory, before it is killed.
const MARGIN_MB: u64 = 1024;
/// How far past the problem's limit a copy may go, to show how much it needs.
pub(crate) const EXTRA_MEMORY_MB: u64 = 1024;

#[derive(Debug)]
pub(crate) struct Original {
    pub bundle: Bundle,
    slot: String,
    edition: Edition,
    target: Target,
}

/// How long a command that shows a run lets it go on.
pub(crate) fn patience(plan: &Plan) -> Duration {
    if plan.is_overridden { plan.limits.time } else { plan.limits.time.max(SHORTEST_DEFAULT_TIME) }
}

pub(crate) fn ensure_rust(submission: &Submission) -> Result<()> {
    match submission.file.clone().filter(|path| !build::is_rust(path)) {
        Some(path) => bail!(Error::CannotInstrument(path)),
        None => Ok(()),
    }
}

impl Original {
    pub fn of(submission: &Submission, solution: &Solution) -> Result<Self> {
        let plan = &submission.plan;
        let bundle = match solution.bundle.clone() {
            Some(bundle) => bundle,
            None => submission.bundle()?.map_err(anyhow::Error::msg)?,
        };
        let slot = plan.env.slot(bundle.origin(1).map_or(plan.subject(), |origin| origin.0));
        // A copy needs more stack than the site may give.
        let target = Target { stack_mb: None, ..solution.target.clone() };
        Ok(Self { bundle, slot, edition: submission.edition(), target })
    }

    /// Where a line came from, as `file:line`.
    pub fn origin(&self, line: usize) -> Option<String> {
        self.bundle.origin(line).map(|(path, line)| format!("{}:{line}", display_path(path)))
    }

    /// The compiler's words are the inner error.
    pub fn build(
        &self,
        env: &Environment,
        kind: &str,
        text: String,
    ) -> Result<Result<Program, String>> {
        let (name, edition) = (format!("{}-{kind}", self.slot), self.edition);
        let source = Source::Rust { name, text, edition };
        Ok(match build::source(env, source, &self.target, None, Profile::Judge)? {
            Built::Rejected(errors) => Err(relocate(&errors, &self.bundle)),
            Built::Ready(built) => Ok(built.program.clone()),
        })
    }

    /// Gives the report, and the run with the user's files named in it.
    pub fn run(
        &self,
        copy: &Program,
        input: Input<'_>,
        bounds: Bounds,
        keep: Keep<'_>,
    ) -> Result<(String, Run)> {
        let folder = tempfile::tempdir()?;
        let report = folder.path().join("report");
        let cores = boj_cases::cores().get() as u32;
        let limits = Limits {
            time: bounds.time * cores + REPORT_TIME,
            memory_mb: bounds.memory_mb + MARGIN_MB,
            stack_mb: Some(bounds.stack_mb),
        };
        let copy = copy.with_variable(boj_trace::VARIABLE, bounds.request(keep, &report));
        let mut run = copy.run(&[], input, limits)?;
        run.stderr = relocate(&run.stderr, &self.bundle);
        run.message = relocate(&run.message, &self.bundle);
        let ending = if run.failure.is_some() { run.message.clone() } else { run.exit.to_string() };
        ensure!(report.exists(), Error::NoReport(ending, run.stderr));
        Ok((fs::read_to_string(report)?, run))
    }
}
