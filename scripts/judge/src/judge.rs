//! Judges a program on cases.

use std::fs::{self, File};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::cases::shown;
use crate::checker::{Call, length_of};
use crate::compare::{Rule, compare};
use crate::interact::interact;
use crate::limits::MB;
use crate::parallel::map_in_order;
use crate::run::{Job, stage};
use crate::verdict::Ruling;
use crate::{Answers, Case, Difference, Input, Limits, Program, Protocol, Run, Verdict};

/// Output may be this much longer than twice the expected output.
const SPARE_OUTPUT: u64 = 64 * MB;
/// What is kept of an endless output.
const KEPT_OF_A_FLOOD: u64 = MB;

#[derive(Clone, Debug)]
pub enum Comparison {
    /// Whitespace at the end, and one space at a line's end, are ignored. Other spacing is `PE`.
    Boj,
    /// Any spacing passes.
    Tokens,
    /// Any spacing passes, and a number may be off by this much, absolutely or relatively.
    Tolerance(f64),
    Checker(Program, Protocol),
    Interactor(Program, Protocol),
    /// Once the interactor accepts, the checker judges the file that the interactor wrote.
    InteractorAndChecker {
        interactor: Program,
        checker: Program,
        protocol: Protocol,
    },
}

impl Comparison {
    /// Whether a case needs an expected file.
    pub fn answers(&self) -> Answers {
        match self {
            Self::Boj | Self::Tokens | Self::Tolerance(_) => Answers::Required,
            _ => Answers::Optional,
        }
    }
}

#[derive(Clone, Debug)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kb: u64,
    /// The reason, in one printable line.
    pub message: String,
    /// Its start and its end, not escaped.
    pub stderr: String,
    /// Kept for a failing case: the whole output, the start of an endless one, or the dialogue
    /// with an interactor.
    pub output: Option<PathBuf>,
    pub difference: Option<Difference>,
}

#[derive(Clone, Debug)]
pub struct Judge {
    limits: Limits,
    comparison: Comparison,
    output_folder: PathBuf,
}

impl Judge {
    /// `limits` are exact: see [`Program::limits`]. Failing cases' output goes to `output_folder`.
    pub fn new(limits: Limits, comparison: Comparison, output_folder: impl Into<PathBuf>) -> Self {
        Self { limits, comparison, output_folder: output_folder.into() }
    }

    pub fn case(&self, program: &Program, case: &Case) -> Result<CaseResult> {
        let (output, file) = program.scratch().file()?;
        let (run, ruling) = match &self.comparison {
            Comparison::Interactor(interactor, protocol) => {
                self.converse(program, case, file, interactor, None, *protocol)?
            }
            Comparison::InteractorAndChecker { interactor, checker, protocol } => {
                self.converse(program, case, file, interactor, Some(checker), *protocol)?
            }
            _ => {
                let (input, caps) = (Input::File(&case.input), self.limits.caps(output_cap(case)));
                let run = program.run_into(&[], input, file, self.limits, caps)?;
                let ruling = self.rule_on(&run, case, &output)?;
                (run, ruling)
            }
        };
        Ok(CaseResult {
            name: case.name.clone(),
            verdict: ruling.verdict,
            cpu: run.cpu,
            wall: run.wall,
            memory_kb: run.memory_kb,
            message: ruling.message,
            stderr: run.stderr,
            output: self.keep(&output, case, ruling.verdict)?,
            difference: ruling.difference,
        })
    }

    /// Judges `jobs` cases at a time. `on_result` sees the results in the order of `cases`, and
    /// may stop early. Returns those that it saw.
    pub fn cases(
        &self,
        program: &Program,
        cases: &[Case],
        jobs: usize,
        mut on_result: impl FnMut(&CaseResult) -> ControlFlow<()>,
    ) -> Result<Vec<CaseResult>> {
        let mut results = Vec::new();
        let deliver = |result: Result<CaseResult>| match result {
            Ok(result) => {
                let flow = on_result(&result);
                results.push(result);
                flow.map_break(Ok)
            }
            Err(error) => ControlFlow::Break(Err(error)),
        };
        let flow = map_in_order(cases, jobs, |case| self.case(program, case), deliver);
        flow.break_value().unwrap_or(Ok(())).map(|()| results)
    }

    fn rule_on(&self, run: &Run, case: &Case, output: &Path) -> Result<Ruling> {
        match run.failure {
            Some(Verdict::Tle) if self.is_flood(case, output) => {
                let message = "ran out of time while writing far more than the expected output";
                return Ok(Ruling::new(Verdict::Ole, message));
            }
            Some(failure) => return Ok(Ruling::new(failure, &run.message)),
            None => {}
        }
        let rule = match &self.comparison {
            Comparison::Checker(checker, protocol) => {
                return self.check(checker, *protocol, case, output);
            }
            Comparison::Tolerance(tolerance) => Rule::Tolerance(*tolerance),
            Comparison::Tokens => Rule::Tokens,
            _ => Rule::Boj,
        };
        let Some(expected) = &case.expected else {
            bail!("{} has no expected output", shown(&case.input));
        };
        compare(expected, output, rule)
    }

    /// A loop that prints a line at a time is too slow to reach the cap, yet is no less endless.
    fn is_flood(&self, case: &Case, output: &Path) -> bool {
        let has_one_answer = matches!(self.comparison, Comparison::Boj | Comparison::Tokens);
        let factor = if has_one_answer { 2 } else { 16 };
        let expected = case.expected.as_deref().map(length_of);
        expected.is_some_and(|expected| length_of(output) > factor * expected + MB / 16)
    }

    fn check(
        &self,
        checker: &Program,
        protocol: Protocol,
        case: &Case,
        output: &Path,
    ) -> Result<Ruling> {
        // On Windows most runtimes print CRLF where, on the judge, they would print LF.
        let clean = cfg!(windows).then(|| stage(checker.scratch(), Input::File(output)));
        let clean = clean.transpose()?;
        let output = clean.as_deref().unwrap_or(output);
        Call::new(checker, protocol, case, output, self.limits)?.check(output)
    }

    fn converse(
        &self,
        program: &Program,
        case: &Case,
        transcript: File,
        interactor: &Program,
        checker: Option<&Program>,
        protocol: Protocol,
    ) -> Result<(Run, Ruling)> {
        let (notes, _) = program.scratch().file()?;
        let call = Call::new(interactor, protocol, case, &notes, self.limits)?;
        let caps = self.limits.caps(output_cap(case));
        let job = Job { program, arguments: &[], limits: self.limits, caps };
        match (interact(job, &call, transcript)?, checker) {
            ((run, Ruling { verdict: Verdict::Ac, .. }), Some(checker)) => {
                Ok((run, self.check(checker, protocol, case, &notes)?))
            }
            (outcome, _) => Ok(outcome),
        }
    }

    /// Keeps a failing case's output, and forgets that of a case that passes now.
    fn keep(&self, output: &Path, case: &Case, verdict: Verdict) -> Result<Option<PathBuf>> {
        let name = case.name.replace(['/', '\\', ':'], "_");
        let kept = self.output_folder.join(name + ".out");
        if verdict == Verdict::Ac {
            _ = fs::remove_file(kept);
            return Ok(None);
        }
        let store = || {
            if verdict == Verdict::Ole && length_of(output) > KEPT_OF_A_FLOOD {
                File::options().write(true).open(output)?.set_len(KEPT_OF_A_FLOOD)?;
            }
            fs::create_dir_all(&self.output_folder)?;
            fs::rename(output, &kept).or_else(|_| fs::copy(output, &kept).map(drop))
        };
        store().with_context(|| format!("cannot write {}", shown(&kept)))?;
        Ok(Some(kept))
    }
}

/// With no expected file, the input is the best guess at the size of an answer.
fn output_cap(case: &Case) -> u64 {
    SPARE_OUTPUT + 2 * length_of(case.expected.as_ref().unwrap_or(&case.input))
}
