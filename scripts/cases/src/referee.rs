//! A second look at a result, where the fault may be the case's and not the solution's.

use std::fs;
use std::path::Path;

use anyhow::Result;
use boj_files::write_atomic;
use boj_judge::{CaseResult, Comparison, Input, Judge, Limits, Program, Verdict};

use crate::case::{Case, Excuse, Judged, Standing, Trust};
use crate::oracle::Oracle;
use crate::program::Helper;
use crate::vote::Vote;
use crate::words::{self, Label, Note};

/// How far the comparison's word against an output goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Authority {
    Final,
    /// It is the archive's checker with this name, which may crash.
    ArchiveChecker(String),
    /// That checker does not build, so tokens are compared in its place.
    BrokenChecker,
    /// The archive says that several answers are right, and has no checker.
    NoChecker,
}

/// A solution, with all that decides whether it fails a case.
#[derive(Clone, Copy)]
pub struct Referee<'a> {
    pub solution: &'a Program,
    pub limits: Limits,
    pub comparison: &'a Comparison,
    pub authority: &'a Authority,
    pub oracle: &'a Oracle,
    /// The solution with overflow checks, where no reference can show that its arithmetic wraps.
    pub with_checks: Option<&'a Helper>,
    /// Where failing outputs are kept.
    pub outputs: &'a Path,
}

impl Referee<'_> {
    pub fn judge(&self) -> Judge {
        Judge::new(self.limits, self.comparison.clone(), self.outputs)
    }

    /// Whether [`Referee::review`] would leave `result` as it is, and run nothing.
    pub fn is_final(&self, case: &Case, result: &CaseResult) -> bool {
        match result.verdict {
            Verdict::Ac => case.trust != Trust::Disputed && !self.may_wrap(case),
            _ if case.standing != Standing::Firm => false,
            verdict if !verdict.is_about_output() => true,
            _ => !case.trust.needs_vote() && *self.authority == Authority::Final,
        }
    }

    /// Why a failure with this `verdict` on `case` is not held against the solution, if it is not.
    pub fn excuse(&self, case: &Case, verdict: Verdict) -> Option<Excuse> {
        // One that does not build is as good as none.
        case.excuse(verdict, || self.oracle.references.iter().any(|it| it.program().is_ok()))
    }

    pub fn review(&self, mut case: Case, mut result: CaseResult, label: &Label) -> Result<Judged> {
        if self.is_final(&case, &result) {
            return Ok(Judged { case, result, excuse: None });
        }
        if result.verdict == Verdict::Ac && self.wraps(&case) {
            (result.verdict, result.checked, result.message) = (Verdict::Wa, true, words::wraps());
        }
        let (vote, verdict) = (Vote { referee: *self, case: &case, label }, result.verdict);
        let mut excuse = None;
        if case.trust.needs_vote() && (verdict == Verdict::Ac || verdict.is_about_output()) {
            result = match vote.majority()? {
                Some(answer) => self.with_answer(&mut case, result, &answer)?,
                None => unchecked(result),
            };
        } else if case.trust.needs_vote() && case.standing != Standing::Firm {
            excuse = (!vote.has_sound_reference()?).then_some(Excuse::NoReferencePasses(verdict));
        } else if verdict != Verdict::Ac {
            excuse = self.excuse(&case, verdict);
        }
        let result = if excuse.is_some() { unchecked(result) } else { self.weigh(&case, result)? };
        Ok(Judged { case, result, excuse })
    }

    /// Judges `case` again, if the majority's `answer` is not the one that it has.
    fn with_answer(
        &self,
        case: &mut Case,
        result: CaseResult,
        answer: &[u8],
    ) -> Result<CaseResult> {
        if case.files.expected.as_ref().map(fs::read).transpose()?.as_deref() == Some(answer) {
            return Ok(result);
        }
        let path = self.outputs.join(case.files.file_name("majority"));
        write_atomic(case.files.expected.insert(path), answer)?;
        self.judge().case(self.solution, &case.files)
    }

    fn may_wrap(&self, case: &Case) -> bool {
        self.with_checks.is_some() && case.trust == Trust::Nobody && case.recipe.is_some()
    }

    /// With no answer to compare, arithmetic that wraps is the one sign of a wrong one.
    pub fn wraps(&self, case: &Case) -> bool {
        let overflows = |program: &Helper| program.overflows(Input::File(&case.files.input));
        self.may_wrap(case) && self.with_checks.is_some_and(overflows)
    }

    /// Where the comparison cannot be trusted, only the very tokens of the answer are known to be right.
    fn weigh(&self, case: &Case, result: CaseResult) -> Result<CaseResult> {
        let compared = result.output.as_ref().filter(|_| result.verdict.is_about_output());
        let Some((output, expected)) = compared.zip(case.files.expected.as_ref()) else {
            return Ok(result);
        };
        let (notes, is_saved) = (&self.oracle.notes, case.trust == Trust::Person);
        let rejects_answer =
            || self.judge().verdict_on(&case.files, expected).map(|it| it != Verdict::Ac);
        match self.authority {
            Authority::ArchiveChecker(checker)
                if result.verdict == Verdict::Je || !is_saved && rejects_answer()? =>
            {
                notes.add(Note::CheckerFailed(checker.clone(), result.message.clone()));
            }
            Authority::NoChecker if !is_saved => notes.add(Note::NoChecker),
            Authority::BrokenChecker => {}
            _ => return Ok(result),
        }
        let by_tokens = Judge::new(self.limits, Comparison::Tokens, self.outputs);
        Ok(match by_tokens.verdict_on(&case.files, output)? {
            Verdict::Ac => CaseResult { checked: true, ..unchecked(result) },
            _ if is_saved => CaseResult { verdict: Verdict::Je, ..result },
            _ => unchecked(result),
        })
    }
}

fn unchecked(result: CaseResult) -> CaseResult {
    let (verdict, message) = (Verdict::Ac, String::new());
    CaseResult { verdict, checked: false, message, output: None, difference: None, ..result }
}
