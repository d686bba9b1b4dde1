//! Runs a program once, and says whether it kept its limits.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use boj_files::{CleanText, cannot_read, cannot_write};
use os_pipe::{PipeReader, PipeWriter};

use crate::duty::Duty;
use crate::limits::MB;
use crate::scratch::{Scratch, Temporary};
use crate::sys::{Caps, Excess, Handle, Launch, Monitor, Streams, Usage};
use crate::words::Reason;
use crate::{Exit, Limits, Program, Verdict, stderr};

/// What [`Program::run`] may print: room for the largest input that a generator should make.
const OUTPUT_CAP: u64 = 512 * MB;

#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// Exactly these bytes.
    Bytes(&'a [u8]),
    /// A case file, which the program gets as [`CleanText`].
    File(&'a Path),
    /// What another program printed, cleaned likewise.
    Output(&'a Path),
}

/// How a run went.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// `TLE`, `MLE`, `OLE` or `RE`; `None` after status 0 within the limits.
    pub failure: Option<Verdict>,
    /// The failure, in one printable line.
    pub message: String,
    pub(crate) reason: Reason,
    pub exit: Exit,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kb: u64,
    /// How often it asked the system to write, to any stream. macOS does not tell.
    pub write_calls: Option<u64>,
    /// Empty after `OLE`.
    pub stdout: Vec<u8>,
    /// Its start and its end, not escaped.
    pub stderr: String,
    /// Far more of it, if `stderr` is not the whole.
    pub long_stderr: Option<Arc<str>>,
    pub(crate) stderr_bytes: u64,
}

/// Pipes that stand in for this process's own streams.
#[derive(Debug, Default)]
pub struct Redirects {
    pub stdin: Option<PipeReader>,
    pub stdout: Option<PipeWriter>,
    pub stderr: Option<PipeWriter>,
}

impl Run {
    pub(crate) fn failing(self, verdict: Verdict, reason: Reason) -> Self {
        Self { failure: Some(verdict), message: reason.to_string(), reason, ..self }
    }

    /// A long trace can push the line that names its error out of `stderr`.
    pub(crate) fn most_of_stderr(&self) -> &str {
        self.long_stderr.as_deref().unwrap_or(&self.stderr)
    }

    /// The status that the program chose to return: `None` after a crash, an uncaught panic or
    /// exception, or a broken limit.
    pub fn deliberate_status(&self) -> Option<i32> {
        let stderr = self.most_of_stderr();
        let error = || stderr::uncaught_error(stderr).or_else(|| stderr::survived_error(stderr));
        match (self.failure, self.exit) {
            (None, _) => Some(0),
            (Some(Verdict::Re), Exit::Status(code)) if code != 0 && error().is_none() => Some(code),
            _ => None,
        }
    }
}

impl Program {
    /// Runs as a helper, in an empty folder, so paths among `arguments` must be absolute.
    pub fn run(&self, arguments: &[OsString], input: Input<'_>, limits: Limits) -> Result<Run> {
        let (path, file) = self.scratch().file()?;
        let (duty, caps) = (Duty::Helper, limits.caps(OUTPUT_CAP));
        let job = Job { program: self, duty, arguments, limits, caps };
        let input = stage(self.scratch(), input)?;
        let run = job.run(&input, file)?;
        if run.failure == Some(Verdict::Ole) {
            return Ok(run);
        }
        self.scratch().ensure_whole(&path, run.failure.is_some())?;
        let stdout = fs::read(&*path).with_context(|| cannot_read(&path))?;
        Ok(Run { stdout, ..run })
    }

    /// Runs on this process's own streams, or with a case file as stdin. Of `limits`, only the
    /// stack applies. The result's `stdout` and `stderr` are empty.
    pub fn run_attached(
        &self,
        input: Option<&Path>,
        redirects: Redirects,
        limits: Limits,
    ) -> Result<Run> {
        let copy = input.map(|path| stage(self.scratch(), Input::File(path))).transpose()?;
        let stdin = match &copy {
            Some(copy) => File::open(&**copy)?.into(),
            None => redirects.stdin.map_or_else(os_pipe::dup_stdin, Ok)?.into(),
        };
        let stdout = redirects.stdout.map_or_else(os_pipe::dup_stdout, Ok)?.into();
        let stderr = redirects.stderr.map_or_else(os_pipe::dup_stderr, Ok)?.into();
        let (folder, monitor) = (self.scratch().folder()?, Monitor::new()?);
        let launch = Launch { attached: true, ..self.launch(&[], &folder, limits, None) };
        monitor.prepare(launch, Streams { stdin, stdout, stderr }, None)?;
        monitor.start()?;
        conclude(&monitor, String::new(), limits.caps(0))
    }
}

/// A program only ever sees copies, so it cannot damage a fixture.
pub(crate) fn stage(scratch: &Scratch, input: Input<'_>) -> Result<Temporary> {
    let (path, mut file) = scratch.file()?;
    let written = match input {
        Input::Bytes(bytes) => file.write_all(bytes),
        Input::File(case) => CleanText::open(case)?.write_to(&mut file),
        Input::Output(output) => CleanText::new(File::open(output)?).write_to(&mut file),
    };
    written.with_context(|| cannot_write(&path))?;
    Ok(path)
}

/// A run that is yet to start.
pub(crate) struct Job<'a> {
    pub program: &'a Program,
    pub duty: Duty,
    pub arguments: &'a [OsString],
    pub limits: Limits,
    pub caps: Caps,
}

/// A job that only waits to be started.
pub(crate) struct PreparedJob<'a> {
    pub job: Job<'a>,
    stderr: PipeReader,
    folder: Temporary,
}

impl<'a> Job<'a> {
    pub fn run(self, input: &Path, output: File) -> Result<Run> {
        let monitor = Monitor::new()?;
        let prepared = self.prepare(&monitor, File::open(input)?.into(), output.into(), None)?;
        monitor.start()?;
        prepared.finish(&monitor)
    }

    /// It runs once `monitor` is started.
    pub fn prepare(
        self,
        monitor: &Monitor,
        stdin: Handle,
        stdout: Handle,
        partner: Option<&Monitor>,
    ) -> Result<PreparedJob<'a>> {
        let folder = self.program.scratch().folder()?;
        let launch = self.program.launch(self.arguments, &folder, self.limits, Some(self.caps));
        let launch = self.duty.adapt(self.program, launch);
        let (stderr, writer) = os_pipe::pipe()?;
        monitor.prepare(launch, Streams { stdin, stdout, stderr: writer.into() }, partner)?;
        Ok(PreparedJob { job: self, stderr, folder })
    }
}

impl PreparedJob<'_> {
    pub fn finish(self, monitor: &Monitor) -> Result<Run> {
        let Job { program, duty, caps, .. } = self.job;
        monitor.reset_idle_time();
        // The pipe ends with the last process of the tree, which the monitor sees to.
        let stderr = stderr::Ends::read(self.stderr, || monitor.reset_idle_time());
        let run = conclude(monitor, program.with_users_path(stderr.short()), caps)?;
        program.scratch().give_back(self.folder);
        let long_stderr = stderr.long().map(|text| program.with_users_path(text).into());
        Ok(duty.review(Run { long_stderr, stderr_bytes: stderr.length as u64, ..run }))
    }
}

fn conclude(monitor: &Monitor, stderr: String, caps: Caps) -> Result<Run> {
    let Usage { exit, excess, cpu, wall, memory_kb, write_calls } = monitor.wait()?;
    let run = Run { exit, cpu, wall, memory_kb, write_calls, stderr, ..Run::default() };
    let (verdict, reason) = match excess {
        Some(Excess::Cpu) => (Verdict::Tle, Reason::Cpu(caps.cpu)),
        Some(Excess::Idle) => (Verdict::Tle, Reason::Idle(wall)),
        Some(Excess::Memory) => (Verdict::Mle, Reason::Memory(caps.memory_kb / 1024)),
        Some(Excess::Output) => (Verdict::Ole, Reason::Output(caps.output_bytes)),
        None if exit.is_success() => return Ok(run),
        None => {
            match (stderr::refused_allocation(&run.stderr), stderr::uncaught_error(&run.stderr)) {
                (Some(refusal), _) => (Verdict::Mle, Reason::Said(refusal.to_owned())),
                (None, Some(error)) => (Verdict::Re, Reason::EndedWith(exit, error.into())),
                (None, None) => (Verdict::Re, Reason::Ended(exit)),
            }
        }
    };
    Ok(run.failing(verdict, reason))
}
