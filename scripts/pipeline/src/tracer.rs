//! Counts the calls of a solution, in an instrumented copy.

use anyhow::{Result, bail};
use boj_cases::have_same_tokens;
use boj_judge::{Input, Program, Run};
use boj_trace::{Bounds, Detail, Divergence, Keep, Options, Outline, STACK_MB, Trace, instrument};

use crate::build::Built;
use crate::event::Observer;
use crate::judge;
use crate::original::{EXTRA_MEMORY_MB, Original, ensure_rust, patience};
use crate::submission::Submission;
use crate::words::Error;

/// A solution that is ready to be traced.
pub struct Tracer {
    program: Program,
    outline: Outline,
    original: Original,
    pub bounds: Bounds,
}

pub struct Traced {
    pub trace: Trace,
    /// Its stderr names the user's files.
    pub run: Run,
}

impl Tracer {
    /// The compiler's words on the solution itself are the inner error.
    pub fn build(
        submission: &Submission,
        function: Option<&str>,
        observer: Observer<'_>,
    ) -> Result<Result<Self, String>> {
        ensure_rust(submission)?;
        let original = match judge::build(submission, observer)?.built {
            Built::Rejected(errors) => return Ok(Err(errors)),
            Built::Ready(solution) => Original::of(submission, &solution)?,
        };
        let plan = &submission.plan;
        let memory_mb = plan.limits.memory_mb + EXTRA_MEMORY_MB;
        let bounds = Bounds { time: patience(plan), memory_mb, stack_mb: STACK_MB };
        let mut errors = String::new();
        for detail in Detail::ALL {
            let options =
                Options { detail, function, origin: &|line: usize| original.origin(line) };
            let copy = instrument(&original.bundle.text, options)?;
            match original.build(&plan.env, &format!("traced-{detail:?}"), copy.text)? {
                Err(words) => errors = words,
                Ok(program) => {
                    return Ok(Ok(Self { program, outline: copy.outline, original, bounds }));
                }
            }
        }
        bail!(Error::BadTracedCopy(errors))
    }

    pub fn run(&self, input: Input<'_>, keep: Keep) -> Result<Traced> {
        let (report, run) = self.original.run(&self.program, input, self.bounds, keep)?;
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
        let has_answer = |it: &&Self| it.trace.ending.is_complete() && it.run.failure.is_none();
        runs.iter()
            .all(has_answer)
            .then(|| have_same_tokens(&runs[0].run.stdout, &runs[1].run.stdout))
    }
}
