//! Judges a program on cases.

use std::fs::{self, File};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use boj_files::{cannot_write, decode_text, display_path, length_of};

use crate::checker::{Call, trimmed};
use crate::compare::{DefaultValidator, Rule, compare};
use crate::duty::Duty;
use crate::interact::interact;
use crate::limits::MB;
use crate::ruling::Ruling;
use crate::run::{Job, PreparedJob, stage};
use crate::scratch::Temporary;
use crate::sys::Monitor;
use crate::words::{Fault, Reason, Remark};
use crate::{
    Answers, Case, CaseResult, Check, Comparison, Input, Limits, Program, Protocol, Run, Verdict,
    parallel,
};

/// Output may be this much longer than twice the expected output.
const SPARE_OUTPUT: u64 = 64 * MB;
/// Copying a larger input would disturb the measures of the case that is running.
const SMALL_INPUT: u64 = MB / 16;
/// What is kept of an endless output.
const KEPT_OF_A_FLOOD: u64 = MB;

/// A checker or an interactor.
type Helper<'a> = (&'a Program, Protocol);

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
        match &self.comparison {
            Comparison::Interactor(interactor, protocol, checker) => {
                self.converse(program, case, (interactor, *protocol), checker.as_ref())
            }
            Comparison::Package(package) if package.is_interactive => {
                let validator = package.validators.first().context(Fault::NoValidator)?;
                self.converse(program, case, (validator, Protocol::Kattis), None)
            }
            _ => self.conclude(self.prepare(program, case)?.start()?, |_| {}),
        }
    }

    /// Judges `jobs` cases at a time. `on_result` sees the results in the order of `cases`, and
    /// may stop early. Returns those that it saw.
    pub fn cases(
        &self,
        program: &Program,
        cases: &[Case],
        jobs: usize,
        mut on_result: impl FnMut(&CaseResult) -> ControlFlow<()> + Send,
    ) -> Result<Vec<CaseResult>> {
        let (mut results, mut has_failed) = (Vec::new(), false);
        let deliver = |result: Result<CaseResult>| match result {
            Ok(mut result) => {
                // It may take megabytes, and only the first failure is shown.
                result.long_stderr.take_if(|_| has_failed);
                has_failed |= result.verdict != Verdict::Ac;
                let flow = on_result(&result);
                results.push(result);
                flow.map_break(Ok)
            }
            Err(error) => ControlFlow::Break(Err(error)),
        };
        let flow = if jobs <= 1 && !self.comparison.is_interactive() {
            self.one_by_one(program, cases).try_for_each(deliver)
        } else {
            parallel::for_each(cases.len(), jobs, |at| self.case(program, &cases[at]), deliver)
        };
        flow.break_value().unwrap_or(Ok(())).map(|()| results)
    }

    /// For a tiny case, getting ready and comparing take a good part of the time, so those are done
    /// while its neighbours run. Only one program runs at a time.
    fn one_by_one<'a>(
        &'a self,
        program: &'a Program,
        cases: &'a [Case],
    ) -> impl Iterator<Item = Result<CaseResult>> {
        let (mut ready, mut started) = (None, None);
        cases.iter().enumerate().map(move |(index, case)| {
            let start = || ready.take().unwrap_or_else(|| self.prepare(program, case))?.start();
            let attempt = started.take().unwrap_or_else(start)?;
            let next = cases.get(index + 1).filter(|next| length_of(&next.input) <= SMALL_INPUT);
            ready = next.map(|next| self.prepare(program, next));
            self.conclude(attempt, |output| {
                // Nobody reads the next program's stderr meanwhile, so this should be brief.
                let has_checker = matches!(self.comparison, Comparison::Checker(..))
                    || self.comparison.answers() == Answers::Optional;
                if !has_checker && length_of(output) <= SMALL_INPUT {
                    started = ready.take().map(|next| next?.start());
                }
            })
        })
    }

    fn job<'a>(&self, program: &'a Program, case: &Case) -> Job<'a> {
        let output_bytes = self.comparison.allowances().output_bytes.unwrap_or(output_cap(case));
        let (limits, caps) = (self.limits, self.limits.caps(output_bytes));
        Job { program, duty: Duty::Solution, arguments: &[], limits, caps }
    }

    fn prepare<'a>(&self, program: &'a Program, case: &'a Case) -> Result<Attempt<'a>> {
        let input = stage(program.scratch(), Input::File(&case.input))?;
        let ((output, file), monitor) = (program.scratch().file()?, Monitor::new()?);
        let stdin = File::open(&*input)?.into();
        let job = self.job(program, case).prepare(&monitor, stdin, file.into(), None)?;
        Ok(Attempt { case, monitor, job, output, _input: input })
    }

    /// `on_end` is given the output once the program has ended, before it is judged.
    fn conclude(&self, attempt: Attempt<'_>, on_end: impl FnOnce(&Path)) -> Result<CaseResult> {
        let Attempt { case, monitor, job, output, _input } = attempt;
        let program = job.job.program;
        let run = job.finish(&monitor)?;
        on_end(&output);
        // A checker can have the same warden.
        drop(monitor);
        let ruling = self.rule_on(&run, case, &output)?;
        program.scratch().ensure_whole(&output, ruling.verdict != Verdict::Ac)?;
        self.result(case, run, ruling, &output)
    }

    fn result(&self, case: &Case, run: Run, ruling: Ruling, output: &Path) -> Result<CaseResult> {
        Ok(CaseResult {
            name: case.name.clone(),
            verdict: ruling.verdict,
            checked: ruling.verdict != Verdict::Ac
                || case.check != Check::Unchecked
                || self.comparison.is_interactive(),
            cpu: run.cpu,
            wall: run.wall,
            memory_kb: run.memory_kb,
            write_calls: run.write_calls,
            output_bytes: length_of(output),
            score: ruling.score,
            message: ruling.message() + &encoding_hint(case, ruling.verdict).unwrap_or_default(),
            stderr: run.stderr,
            long_stderr: run.long_stderr.filter(|_| ruling.verdict != Verdict::Ac),
            output: self.keep(output, case, ruling.verdict)?,
            difference: ruling.difference,
        })
    }

    fn rule_on(&self, run: &Run, case: &Case, output: &Path) -> Result<Ruling> {
        // A package's limit covers stderr too.
        let limit = self.comparison.allowances().output_bytes;
        if let Some(limit) = limit.filter(|&limit| length_of(output) + run.stderr_bytes > limit) {
            return Ok(Ruling::new(Verdict::Ole, Reason::Output(limit)));
        }
        match run.failure {
            Some(Verdict::Tle) if self.is_flood(case, output) => {
                Ok(Ruling::new(Verdict::Ole, Reason::Flood))
            }
            Some(failure) => Ok(Ruling::new(failure, run.reason.clone())),
            None => self.rule_on_output(case, output),
        }
    }

    /// The verdict on a file as the output of `case`.
    pub fn verdict_on(&self, case: &Case, output: &Path) -> Result<Verdict> {
        Ok(self.rule_on_output(case, output)?.verdict)
    }

    fn rule_on_output(&self, case: &Case, output: &Path) -> Result<Ruling> {
        if case.check == Check::Unchecked {
            return Ok(Ruling::accepted());
        }
        let (comparison, letter_case) = self.comparison.split_letter_case();
        let rule = match comparison {
            Comparison::Checker(checker, protocol) => {
                return self.check((checker, *protocol), case, output);
            }
            Comparison::Package(package) if package.validators.is_empty() => {
                Rule::Kattis(DefaultValidator::with_flags(self.comparison.flags_of(case))?)
            }
            Comparison::Package(package) => {
                let mut ruling = Ruling::accepted();
                for validator in &package.validators {
                    if ruling.verdict == Verdict::Ac {
                        ruling = self.check((validator, Protocol::Kattis), case, output)?;
                    }
                }
                return Ok(ruling);
            }
            Comparison::Tolerance(tolerance) => Rule::Tolerance(*tolerance),
            Comparison::Tokens => Rule::Tokens,
            _ if case.check == Check::AnySpacing => Rule::Tokens,
            _ => Rule::Boj,
        };
        let expected = case.expected.as_ref().with_context(|| Fault::NoAnswer(case.input.clone()));
        compare(expected?, output, rule, letter_case)
    }

    /// A loop that prints a line at a time is too slow to reach the cap, yet is no less endless.
    fn is_flood(&self, case: &Case, output: &Path) -> bool {
        let factor = if self.comparison.has_one_answer() { 2 } else { 16 };
        let expected = case.expected.as_deref().map(length_of);
        expected.is_some_and(|expected| length_of(output) > factor * expected + MB / 16)
    }

    fn check(&self, (checker, protocol): Helper<'_>, case: &Case, output: &Path) -> Result<Ruling> {
        let clean = match protocol {
            Protocol::Archive => Some(trimmed(checker.scratch(), output)?),
            // Most runtimes print CRLF here where, on the judge, they would print LF.
            _ if cfg!(windows) => Some(stage(checker.scratch(), Input::Output(output))?),
            _ => None,
        };
        let output = clean.as_deref().unwrap_or(output);
        Call::new(checker, protocol, case, output, self.limits, &self.comparison)?.check(output)
    }

    fn converse(
        &self,
        program: &Program,
        case: &Case,
        (interactor, protocol): Helper<'_>,
        checker: Option<&(Program, Protocol)>,
    ) -> Result<CaseResult> {
        let (transcript, file) = program.scratch().file()?;
        let (notes, _) = program.scratch().file()?;
        let call = Call::new(interactor, protocol, case, &notes, self.limits, &self.comparison)?;
        let (run, mut ruling) = interact(self.job(program, case), &call, file)?;
        if let (Verdict::Ac, Some((checker, protocol))) = (ruling.verdict, checker) {
            ruling = self.check((checker, *protocol), case, &notes)?;
        }
        program.scratch().ensure_whole(&notes, ruling.verdict != Verdict::Ac)?;
        self.result(case, run, ruling, &transcript)
    }

    /// Keeps a failing case's output, and forgets that of a case that passes now.
    fn keep(&self, output: &Path, case: &Case, verdict: Verdict) -> Result<Option<PathBuf>> {
        let kept = self.output_folder.join(case.file_name("out"));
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
        store().with_context(|| cannot_write(&kept))?;
        Ok(Some(kept))
    }
}

/// A program with its files, ready to run on a case.
struct Attempt<'a> {
    case: &'a Case,
    monitor: Monitor,
    job: PreparedJob<'a>,
    output: Temporary,
    _input: Temporary,
}

impl Attempt<'_> {
    fn start(self) -> Result<Self> {
        self.monitor.start().map(|()| self)
    }
}

/// A program gets an input's bytes whatever they are, and fails if it expects UTF-8.
fn encoding_hint(case: &Case, verdict: Verdict) -> Option<String> {
    if verdict == Verdict::Ac || length_of(&case.input) > SPARE_OUTPUT {
        return None;
    }
    let bytes = fs::read(&case.input).unwrap_or_default();
    Some(Remark::BadInput(decode_text(&bytes, &display_path(&case.input)).err()?).to_string())
}

/// With no expected file, the input is the best guess at the size of an answer.
fn output_cap(case: &Case) -> u64 {
    SPARE_OUTPUT + 2 * length_of(case.expected.as_ref().unwrap_or(&case.input))
}
