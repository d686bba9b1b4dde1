//! Calls a checker or an interactor in its protocol, and reads its answer.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use boj_files::{cannot_read, length_of};

use crate::duty::Duty;
use crate::limits::MB;
use crate::ruling::Ruling;
use crate::run::{Job, stage};
use crate::scratch::{Scratch, Temporary};
use crate::sys::Caps;
use crate::words::{Reason, Remark, Role};
use crate::{Case, Comparison, Input, Limits, Program, Protocol, Run, Verdict, stderr};

const MEMORY_MB: u64 = 2048;
const SPARE_TIME: Duration = Duration::from_secs(5);
/// A checker gets a second more for this much that it has to read.
const BYTES_A_SECOND: u64 = 5 * MB;

/// One call of a checker or an interactor, with its own copies of the case's files.
pub(crate) struct Call<'a> {
    program: &'a Program,
    protocol: Protocol,
    arguments: Vec<OsString>,
    limits: Limits,
    feedback: Option<Temporary>,
    answer: Temporary,
    has_expected: bool,
    _input: Temporary,
}

impl<'a> Call<'a> {
    /// `output` is the file that a checker reads, or that an interactor may write.
    pub fn new(
        program: &'a Program,
        protocol: Protocol,
        case: &Case,
        output: &Path,
        solution_limits: Limits,
        comparison: &Comparison,
    ) -> Result<Self> {
        let scratch = program.scratch();
        let input = stage(scratch, Input::File(&case.input))?;
        let answer =
            stage(scratch, case.expected.as_deref().map_or(Input::Bytes(&[]), Input::File))?;
        let answer =
            if protocol == Protocol::Archive { trimmed(scratch, &answer)? } else { answer };
        let feedback = (protocol == Protocol::Kattis).then(|| scratch.folder()).transpose()?;
        let mut arguments = [&*input, &*answer, output].map(OsString::from).to_vec();
        if let Some(feedback) = &feedback {
            // The format asks for a separator at its end.
            arguments[2] = feedback.join("").into();
        } else if protocol != Protocol::Boj {
            arguments.swap(1, 2);
        }
        arguments.extend(comparison.flags_of(case).iter().map(OsString::from));
        let allowances = comparison.allowances();
        let bytes: u64 = [&*input, &*answer, output].into_iter().map(length_of).sum();
        let spare = SPARE_TIME + Duration::from_secs(bytes / BYTES_A_SECOND);
        let time = allowances.checker_time.unwrap_or(solution_limits.time.saturating_add(spare));
        let memory_mb =
            allowances.checker_memory_mb.unwrap_or(MEMORY_MB.max(solution_limits.memory_mb));
        let limits = Limits { time, memory_mb, stack_mb: Some(512) };
        let (has_expected, _input) = (case.expected.is_some(), input);
        Ok(Self { program, protocol, arguments, limits, feedback, answer, has_expected, _input })
    }

    pub fn job(&self, idle: Duration, output_bytes: u64) -> Job<'_> {
        let caps = Caps { idle, ..self.limits.caps(output_bytes) };
        let duty = Duty::Judge(self.protocol);
        Job { program: self.program, duty, arguments: &self.arguments, limits: self.limits, caps }
    }

    /// Runs a checker on `output`.
    pub fn check(&self, output: &Path) -> Result<Ruling> {
        let (stdout, file) = self.program.scratch().file()?;
        let lacks_answer = length_of(&self.answer) == 0;
        let run = self.job(SPARE_TIME.max(self.limits.time), 64 * MB).run(output, file)?;
        let ruling = self.ruling(Role::Checker, &run, &text_of(&stdout));
        let lack = if self.has_expected { Remark::EmptyAnswer } else { Remark::NoAnswer };
        let remark = (lacks_answer && ruling.verdict != Verdict::Ac).then_some(lack);
        Ok(Ruling { remark, ..ruling })
    }

    /// `stdout` is what the program printed for people.
    pub fn ruling(&self, role: Role, run: &Run, stdout: &str) -> Ruling {
        let messages = ["judgeerror.txt", "judgemessage.txt", "teammessage.txt"];
        let feedback = messages.map(|name| self.feedback(name)).join("\n");
        let words = [&feedback, run.stderr.as_str(), stdout].join("\n").trim().to_owned();
        let failed = |cause: Reason| Reason::Failed(role, cause.into());
        let has_died = run.failure == Some(Verdict::Re);
        let owns_the_fault = run.stderr.lines().any(|line| line == "FAIL");
        if self.protocol == Protocol::Boj && has_died && !owns_the_fault {
            if let Some(assertion) = stderr::failed_assertion(&run.stderr, self.program.folder()) {
                return Ruling::new(Verdict::Wa, Reason::Asserted(role, assertion.into()));
            }
        }
        let Some(status) = run.deliberate_status() else {
            return Ruling::new(Verdict::Je, failed(run.reason.clone()));
        };
        let (verdict, score) = match self.protocol.read(status, &run.stderr) {
            (Verdict::Ac, _) if self.protocol == Protocol::Kattis => match self.kattis_score() {
                Ok(scored) => scored,
                Err(fault) => return Ruling::new(Verdict::Je, fault),
            },
            read => read,
        };
        let reason = match (verdict, score, words.is_empty()) {
            (Verdict::Je, _, true) => failed(Reason::Ended(run.exit)),
            (Verdict::Je, ..) => failed(Reason::EndedWith(run.exit, Reason::Said(words).into())),
            (Verdict::Wa | Verdict::Pe, _, true) => Reason::Rejected(role, run.exit),
            (_, Some(score), true) => Reason::Scored(score),
            (_, Some(score), false) => Reason::ScoredWith(score, words),
            _ => Reason::Said(words),
        };
        Ruling { score, ..Ruling::new(verdict, reason) }
    }

    /// A multiplier below 1 is a partial score. A plain score has no known maximum.
    fn kattis_score(&self) -> Result<(Verdict, Option<f64>), Reason> {
        let number = |name: &'static str, most: f64| match self.feedback(name).trim() {
            "" => Ok(None),
            text => match text.parse() {
                Ok(score) if (f64::MIN..=most).contains(&score) => Ok(Some(score)),
                _ => Err(Reason::BadScore(text.to_owned(), name)),
            },
        };
        Ok(match number("score_multiplier.txt", 1.0)? {
            Some(share) if share < 1.0 => (Verdict::Pc, Some(share)),
            _ => (Verdict::Ac, number("score.txt", f64::MAX)?),
        })
    }

    fn feedback(&self, name: &str) -> String {
        self.feedback.as_ref().map(|folder| text_of(&folder.join(name))).unwrap_or_default()
    }
}

/// A copy of a file, as [`Protocol::Archive`] has it.
pub(crate) fn trimmed(scratch: &Scratch, path: &Path) -> Result<Temporary> {
    let text = fs::read(path).with_context(|| cannot_read(path))?;
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    stage(scratch, Input::Bytes(&Vec::from_iter(lines).join(&b'\n')))
}

fn text_of(path: &Path) -> String {
    File::open(path).map(|file| stderr::Ends::read(file, || ()).short()).unwrap_or_default()
}
