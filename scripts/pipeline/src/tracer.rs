//! Counts the calls of a solution, in an instrumented copy.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use boj_judge::{Input, Limits, Program, Run};
use boj_trace::{Detail, Divergence, Keep, Options, Outline, Request, Trace, instrument};

use crate::build::Built;
use crate::environment::Environment;
use crate::event::Observer;
use crate::judge;
use crate::original::{Original, ensure_rust, patience};
use crate::plan::Plan;
use crate::submission::Submission;
use crate::words::Error;

/// Beyond the problem's memory: deep stacks, and the counts of each depth.
const EXTRA_MEMORY_MB: u64 = 2048;

/// A solution that is ready to be traced.
pub struct Tracer {
    program: Program,
    outline: Outline,
    original: Original,
    memory_mb: u64,
    /// By the wall clock.
    pub time_limit: Duration,
}

pub struct Traced {
    pub trace: Trace,
    /// Its stderr names the user's files.
    pub run: Run,
}

impl Tracer {
    /// The compiler's words on the solution itself are the inner error.
    pub fn build(
        env: &Environment,
        plan: &Plan,
        submission: &Submission,
        function: Option<&str>,
        observer: Observer<'_>,
    ) -> Result<Result<Self, String>> {
        ensure_rust(submission)?;
        let original = match judge::build(env, plan, submission, observer)?.built {
            Built::Rejected(errors) => return Ok(Err(errors)),
            Built::Ready(solution) => Original::of(env, plan, submission, &solution)?,
        };
        let mut errors = String::new();
        for detail in Detail::ALL {
            let options =
                Options { detail, function, origin: &|line: usize| original.origin(line) };
            let copy = instrument(&original.bundle.text, options)?;
            match original.build(env, &format!("traced-{detail:?}"), copy.text)? {
                Err(words) => errors = words,
                Ok(program) => {
                    let (outline, time_limit) = (copy.outline, patience(plan));
                    let memory_mb = plan.limits.memory_mb + EXTRA_MEMORY_MB;
                    return Ok(Ok(Self { program, outline, original, memory_mb, time_limit }));
                }
            }
        }
        bail!(Error::BadTracedCopy(errors))
    }

    pub fn run(&self, input: Input<'_>, keep: Keep) -> Result<Traced> {
        let Self { time_limit, memory_mb, .. } = *self;
        let limits = Limits { time: time_limit, memory_mb, stack_mb: Some(boj_trace::STACK_MB) };
        let request = |report: &Path| Request { time_limit, keep, report }.value();
        let (report, run) = self.original.run(&self.program, input, limits, request)?;
        Ok(Traced { trace: self.outline.read(&report)?, run })
    }

    /// The smallest call whose results differ, if the two versions answered differently. Where
    /// their trees are too large to keep, they are run again.
    pub fn divergence(
        versions: [(&Self, &Traced); 2],
        input: Input<'_>,
    ) -> Result<Option<Divergence>> {
        if Traced::agree(versions.map(|version| version.1)) != Some(false) {
            return Ok(None);
        }
        let rerun =
            |side: usize, focus| Ok(versions[side].0.run(input, Keep::Within(focus))?.trace);
        boj_trace::divergence(versions.map(|version| &version.1.trace), rerun)
    }
}

impl Traced {
    /// Whether two runs printed the same words. `None` if one of them did not come to its end.
    pub fn agree(runs: [&Self; 2]) -> Option<bool> {
        let has_answer = |it: &&Self| it.trace.is_complete() && it.run.failure.is_none();
        let [a, b] = runs
            .map(|it| it.run.stdout.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()));
        runs.iter().all(has_answer).then(|| a.eq(b))
    }
}
