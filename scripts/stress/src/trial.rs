//! A valid input's way through the oracle and the referee.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use boj_cases::deadline::count_work;
use boj_cases::{Answer, Case, Judged, Referee};
use boj_files::Lease;
use boj_judge::{CaseResult, Input, Verdict};

use crate::schedule::Pick;

/// What shows that a solution fails an input.
#[derive(Clone)]
pub struct Evidence {
    pub result: CaseResult,
    pub answer: Answer,
    pub output: Vec<u8>,
}

pub enum Tried {
    Passed,
    /// It kept the limits, and nothing could tell whether the output is right.
    Unchecked,
    Failed(Box<Evidence>),
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub referee: Referee<'a>,
    pub lease: &'a Arc<Lease>,
}

impl Trial<'_> {
    /// Leaves no file behind. `input` is that of `pick`, or was edited from it.
    pub fn run(&self, input: &[u8], pick: Pick<'_>) -> Result<Tried> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let (referee, label) =
            (Referee { outputs: &self.lease.folder, ..self.referee }, pick.label());
        let answer = referee.oracle.answer(Input::Bytes(input), &label)?;
        let name = NEXT.fetch_add(1, Relaxed).to_string();
        let case = Case::write(self.lease, &name, pick.source.origin(), input, &answer)?;
        let mut files =
            Vec::from_iter(case.files.expected.iter().chain([&case.files.input]).cloned());
        let tried = referee.judge().case(referee.solution, &case.files).and_then(|result| {
            // A solution that sleeps out its time would do so on an idle machine too.
            count_work(if result.verdict == Verdict::Tle { result.wall } else { result.cpu });
            files.extend(result.output.clone());
            let Judged { mut result, .. } = referee.review(case, result, &label)?;
            if result.verdict == Verdict::Ac {
                return Ok(if result.checked { Tried::Passed } else { Tried::Unchecked });
            }
            let output = result.output.take().map_or(Ok(Vec::new()), fs::read)?;
            Ok(Tried::Failed(Box::new(Evidence { result, answer, output })))
        });
        files.iter().for_each(|path| _ = fs::remove_file(path));
        tried
    }
}
