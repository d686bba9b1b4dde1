//! Finds the lines on which a solution spends its time and memory.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use boj_bundle::Owner;
use boj_cases::{Case, Group};
use boj_judge::{Input, Run, Verdict};
use boj_trace::{Bounds, Ending, Keep, Usage, mark};

use crate::build::Solution;
use crate::event::{Event, Observer};
use crate::original::{EXTRA_MEMORY_MB, Original, ensure_rust, patience};
use crate::submission::Submission;
use crate::supply::CaseSupply;
use crate::words::Error;

#[derive(Debug)]
pub struct Profiled {
    /// Its lines are the bundle's: see [`Profiled::place`].
    pub usage: Usage,
    /// Its stderr names the user's files.
    pub run: Run,
    pub bounds: Bounds,
    pub limit_mb: u64,
    original: Original,
}

impl Profiled {
    pub fn of(
        submission: &Submission,
        solution: &Solution,
        input: Input<'_>,
        observer: Observer<'_>,
    ) -> Result<Self> {
        ensure_rust(submission)?;
        observer(Event::Profiling);
        Self::within(patience(&submission.plan), submission, solution, input)
    }

    pub(crate) fn within(
        time: Duration,
        submission: &Submission,
        solution: &Solution,
        input: Input<'_>,
    ) -> Result<Self> {
        let (plan, original) = (&submission.plan, Original::of(submission, solution)?);
        let is_own = |line: usize| original.bundle.owner(line) == Some(Owner::Solution);
        let origin = |line: usize| original.origin(line).filter(|_| is_own(line));
        let marked = mark(&original.bundle.text, &origin)?;
        let copy = original.build(&plan.env, "profiled", marked.text)?.map_err(Error::BadCopy)?;

        let limit_mb = plan.limits_for(&solution.program).memory_mb;
        let memory_mb = limit_mb + EXTRA_MEMORY_MB;
        // Elsewhere the linker has fixed the main thread's stack.
        let stack_mb =
            if cfg!(target_os = "linux") { memory_mb.min(2048) } else { boj_trace::STACK_MB };
        let bounds = Bounds { time, memory_mb, stack_mb };
        let (report, run) = original.run(&copy, input, bounds, Keep::Little)?;
        Ok(Self { usage: marked.outline.read(&report)?, run, bounds, limit_mb, original })
    }

    /// The user's file and line.
    pub fn place(&self, line: usize) -> (&Path, usize) {
        self.original.bundle.origin(line).expect("only the user's lines are marked")
    }

    /// The resident size, as the judge measures it, or what the system refused to give.
    pub fn peak_kb(&self) -> u64 {
        let resident = self.run.memory_kb.saturating_sub(self.usage.overhead_kb);
        let asked = self.usage.heap_stack_static_kb().iter().sum();
        if self.usage.ending == Ending::TooLarge { resident.max(asked) } else { resident }
    }
}

/// The first case that breaks a limit, or else the slowest. Large inputs are tried first.
pub fn slowest_case(
    cases: &CaseSupply<'_>,
    submission: &Submission,
    solution: &Solution,
) -> Result<Option<Case>> {
    ensure_rust(submission)?;
    let (plan, mut slowest, mut tried) = (cases.plan, None::<(u128, Case)>, HashSet::new());
    ensure!(!plan.is_interactive(), Error::NeedsDialogue);
    for is_made in [false, true] {
        let mut batch = if is_made { cases.all()? } else { cases.fixtures()? };
        batch.retain(|it: &Case| it.group != Group::Hunt && tried.insert(it.name().to_owned()));
        batch.sort_by_cached_key(|it: &Case| Reverse(it.input_bytes()));
        for case in batch {
            let limits = plan.limits_for(&solution.program);
            let run = solution.program.run(&[], Input::File(&case.files.input), limits)?;
            if matches!(run.failure, Some(Verdict::Tle | Verdict::Mle)) {
                return Ok(Some(case));
            }
            // Less than a millisecond is chance.
            if slowest.as_ref().is_none_or(|it| run.cpu.as_millis() > it.0) {
                slowest = Some((run.cpu.as_millis(), case));
            }
        }
    }
    Ok(slowest.map(|it| it.1))
}
