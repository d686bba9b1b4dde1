//! A second look at a result, where the fault may be the case's and not the solution's.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use boj_files::write_atomic;
use boj_judge::{CaseResult, Comparison, Input, Judge, Limits, Program, Verdict};

use crate::case::{Case, Excuse, Judged, Origin, Standing, Trust};
use crate::notes::{Label, Note};
use crate::oracle::Oracle;
use crate::program::Helper;
use crate::vote::Vote;
use crate::words;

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
            verdict if !is_compared(verdict) => true,
            _ => !needs_vote(case) && *self.authority == Authority::Final,
        }
    }

    /// Whether a failure on `case` could be held against the solution.
    pub fn can_count(&self, case: &Case) -> bool {
        match case.standing {
            Standing::Firm => true,
            Standing::Tentative if !case.trust.is_referenced() && !self.has_references() => true,
            Standing::Tentative | Standing::Guessed => case.trust.is_referenced(),
        }
    }

    /// One that does not build is as good as none.
    fn has_references(&self) -> bool {
        self.oracle.references.iter().any(|reference| reference.program().is_ok())
    }

    pub fn review(&self, case: Case, mut result: CaseResult, label: &Label) -> Result<Judged> {
        let judged = |case: Case, result: CaseResult| Judged { case, result, excuse: None };
        if self.is_final(&case, &result) {
            return Ok(judged(case, result));
        }
        if result.verdict == Verdict::Ac && self.wraps(&case) {
            (result.verdict, result.checked, result.message) = (Verdict::Wa, true, words::wraps());
        }
        let (vote, verdict) = (Vote { referee: *self, case: &case, label }, result.verdict);
        if needs_vote(&case) && (verdict == Verdict::Ac || is_compared(verdict)) {
            let Some(answer) = vote.majority()? else { return Ok(judged(case, unchecked(result))) };
            let (case, result) = self.with_answer(case, result, &answer)?;
            let result = self.weigh(&case, result)?;
            return Ok(judged(case, result));
        }
        // A validator seldom knows that an input must have a solution, and a checker may assume it.
        let lacks_proof =
            case.origin == Origin::Limits && case.trust == Trust::Checker && is_compared(verdict);
        let needs_proof = case.standing != Standing::Firm && needs_vote(&case);
        if verdict == Verdict::Ac
            || self.can_count(&case)
                && !lacks_proof
                && (!needs_proof || vote.has_sound_reference()?)
        {
            let result = self.weigh(&case, result)?;
            return Ok(judged(case, result));
        }
        let excuse = match self.has_references() || lacks_proof {
            false => Excuse::GuessedBound(verdict),
            true => Excuse::NoReferencePasses(verdict),
        };
        Ok(Judged { case, result: unchecked(result), excuse: Some(excuse) })
    }

    /// A file among the outputs that belongs to `case` alone.
    pub(crate) fn file_for(&self, case: &Case, extension: &str) -> PathBuf {
        self.outputs.join(format!("{}.{extension}", case.name().replace(['/', '\\', ':'], "_")))
    }

    /// Judges `case` again, if the majority's `answer` is not the one that it has.
    fn with_answer(
        &self,
        mut case: Case,
        result: CaseResult,
        answer: &[u8],
    ) -> Result<(Case, CaseResult)> {
        if case.files.expected.as_ref().map(fs::read).transpose()?.as_deref() == Some(answer) {
            return Ok((case, result));
        }
        let path = self.file_for(&case, "majority");
        write_atomic(case.files.expected.insert(path), answer)?;
        let result = self.judge().case(self.solution, &case.files)?;
        Ok((case, result))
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
        let compared = result.output.as_ref().filter(|_| is_compared(result.verdict));
        let Some((output, expected)) = compared.zip(case.files.expected.as_ref()) else {
            return Ok(result);
        };
        let (notes, is_saved) = (&self.oracle.notes, case.trust == Trust::Person);
        let rejects_answer = || {
            Ok::<bool, anyhow::Error>(
                !is_saved && self.judge().verdict_on(&case.files, expected)? != Verdict::Ac,
            )
        };
        match self.authority {
            Authority::ArchiveChecker(checker)
                if result.verdict == Verdict::Je || rejects_answer()? =>
            {
                let (checker, message) = (checker.clone(), result.message.clone());
                notes.add(Note::CheckerFailed { checker, message });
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

fn is_compared(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Wa | Verdict::Pe | Verdict::Je)
}

fn needs_vote(case: &Case) -> bool {
    matches!(case.trust, Trust::ArchiveReference | Trust::Disputed)
}

fn unchecked(result: CaseResult) -> CaseResult {
    let (verdict, message) = (Verdict::Ac, String::new());
    CaseResult { verdict, checked: false, message, output: None, difference: None, ..result }
}
