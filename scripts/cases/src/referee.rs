//! A second look at a failure, where the fault may be the archive's and not the solution's.

use std::fs;
use std::path::Path;

use anyhow::Result;
use boj_judge::{CaseResult, Comparison, Input, Judge, Limits, Program, Verdict};

use crate::case::{Case, Judged, Trust};
use crate::notes::{Label, Note, Quoted};
use crate::oracle::Oracle;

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
    /// Where failing outputs are kept.
    pub outputs: &'a Path,
}

impl Referee<'_> {
    pub fn judge(&self) -> Judge {
        Judge::new(self.limits, self.comparison.clone(), self.outputs)
    }

    /// Whether [`Referee::review`] would leave `result` as it is, and run nothing.
    pub fn is_final(&self, case: &Case, result: &CaseResult) -> bool {
        let was_compared = matches!(result.verdict, Verdict::Wa | Verdict::Pe | Verdict::Je);
        !was_compared
            || case.trust != Trust::ArchiveReference && *self.authority == Authority::Final
    }

    pub fn review(&self, case: Case, result: CaseResult, label: &Label) -> Result<Judged> {
        let result = match result.output.clone().filter(|_| !self.is_final(&case, &result)) {
            None => result,
            Some(output) if self.is_disputed(&case, &output, label)? => unchecked(result),
            Some(output) => self.weigh(&case, &output, result)?,
        };
        Ok(Judged { case, result })
    }

    /// Where the comparison cannot be trusted, only the very tokens of the answer are known to be right.
    fn weigh(&self, case: &Case, output: &Path, result: CaseResult) -> Result<CaseResult> {
        let (notes, is_saved) = (&self.oracle.notes, case.trust == Trust::Person);
        match self.authority {
            Authority::ArchiveChecker(checker) if result.verdict == Verdict::Je => {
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

    /// Asks the other references, and notes one that disagrees. True if it bears out `output`.
    fn is_disputed(&self, case: &Case, output: &Path, label: &Label) -> Result<bool> {
        let (Trust::ArchiveReference, Some(expected), [_, _, ..]) =
            (case.trust, &case.files.expected, &self.oracle.references[..])
        else {
            return Ok(false);
        };
        let (input, expected) = (Input::File(&case.files.input), fs::read(expected)?);
        let (judge, path) = (self.judge(), output.with_extension("second"));
        let mut first = None;
        for reference in &self.oracle.references {
            let Some(answer) = self.oracle.ask(reference, input, label)? else { continue };
            if answer == expected {
                first = first.or(Some(&reference.name));
                continue;
            }
            fs::write(&path, answer)?;
            let agrees = judge.verdict_on(&case.files, &path)? == Verdict::Ac;
            let by_second = boj_judge::Case { expected: Some(path.clone()), ..case.files.clone() };
            let verdict = judge.verdict_on(&by_second, output)?;
            fs::remove_file(&path)?;
            if let (Some(first), false) = (first, agrees || verdict == Verdict::Je) {
                self.oracle.notes.add(Note::Disagreement {
                    references: [first.clone(), reference.name.clone()],
                    second_agrees: verdict == Verdict::Ac,
                    input: Quoted::new(label.clone(), input),
                });
                if verdict == Verdict::Ac {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

fn unchecked(result: CaseResult) -> CaseResult {
    let (verdict, message) = (Verdict::Ac, String::new());
    CaseResult { verdict, checked: false, message, output: None, difference: None, ..result }
}
