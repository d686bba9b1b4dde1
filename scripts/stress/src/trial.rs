//! A valid input's way through the oracle and the referee.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use boj_cases::deadline::count_work;
use boj_cases::{Answer, Case, Excuse, Judged, Question, Referee, Standing, Trust};
use boj_files::Lease;
use boj_judge::{CaseResult, Input, Verdict};

use crate::schedule::Pick;

/// What shows that a solution fails an input.
#[derive(Clone)]
pub struct Evidence {
    pub result: CaseResult,
    pub answer: Answer,
    pub output: Vec<u8>,
    pub standing: Standing,
}

pub enum Tried {
    /// If it is not checked, nothing could tell whether the output is right.
    Passed {
        is_checked: bool,
        cpu: Duration,
    },
    Excused(Excuse),
    Failed(Box<Evidence>),
}

impl Tried {
    pub fn is_checked(&self) -> bool {
        matches!(self, Self::Passed { is_checked: true, .. } | Self::Failed(_))
    }
}

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub referee: Referee<'a>,
    pub lease: &'a Arc<Lease>,
    /// No input counts for more than this, whatever its source.
    pub standing: Standing,
}

impl Trial<'_> {
    pub fn is_valid(&self, input: &[u8], pick: Pick<'_>) -> Result<bool> {
        let oracle = self.referee.oracle;
        let checked = oracle.validate(Input::Bytes(input), &pick.label(), pick.source.on_invalid());
        Ok(oracle.notes.absorb(checked)?.is_some())
    }

    /// `input` is that of `pick`, or was edited from it.
    pub fn run(&self, input: &[u8], pick: Pick<'_>) -> Result<Tried> {
        self.attempt(input, pick, false)
    }

    pub fn run_largest(&self, input: &[u8], pick: Pick<'_>) -> Result<Tried> {
        self.attempt(input, pick, true)
    }

    /// Leaves no file behind.
    fn attempt(&self, text: &[u8], pick: Pick<'_>, is_largest: bool) -> Result<Tried> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let referee = Referee { outputs: &self.lease.folder, ..self.referee };
        let (label, standing) =
            (&pick.label(), pick.source.standing_of(pick.recipe).max(self.standing));
        let is_unedited = |_: &&Path| pick.make().is_ok_and(|made| made == text);
        let question = Question::new(Input::Bytes(text), label, standing).largest_if(is_largest);
        let answer = match pick.source.answer_file(pick.recipe).filter(is_unedited) {
            Some(path) => Answer { text: Some(fs::read(path)?), trust: Trust::ArchiveFile },
            None => referee.oracle.answer(question)?,
        };
        let name = NEXT.fetch_add(1, Relaxed).to_string();
        let mut case = Case::write(self.lease, &name, pick.source.origin(), text, &answer)?;
        (case.standing, case.recipe) = (standing, Some(pick.recipe));
        let mut files =
            Vec::from_iter(case.files.expected.iter().chain([&case.files.input]).cloned());
        let tried = referee.judge().case(referee.solution, &case.files).and_then(|result| {
            // A solution that sleeps out its time would do so on an idle machine too.
            count_work(if result.verdict == Verdict::Tle { result.wall } else { result.cpu });
            files.extend(result.output.clone());
            let judged = referee.review(case, result, label)?;
            files.extend(judged.case.files.expected.clone());
            Ok(match (judged.excuse, &judged.result) {
                (Some(excuse), _) => Tried::Excused(excuse),
                (None, &CaseResult { verdict: Verdict::Ac, checked, cpu, .. }) => {
                    Tried::Passed { is_checked: checked, cpu }
                }
                (None, _) => Tried::Failed(Box::new(Evidence::of(&judged)?)),
            })
        });
        files.iter().for_each(|path| _ = fs::remove_file(path));
        tried
    }
}

impl Evidence {
    pub fn of(Judged { case, result, .. }: &Judged) -> Result<Self> {
        let text = case.files.expected.as_ref().map(fs::read).transpose()?;
        Ok(Self {
            result: CaseResult { output: None, ..result.clone() },
            answer: Answer { text, trust: case.trust },
            output: result.output.as_ref().map_or(Ok(Vec::new()), fs::read)?,
            standing: case.standing,
        })
    }
}
