//! Runs a solution on the user's own streams. A Rust program's stderr is relayed, so that a panic
//! names the user's files, and its input is remembered, so that it can be run again with checks on.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::Result;
use boj_judge::{Input, Limits, Redirects, Run};
use os_pipe::{PipeReader, PipeWriter};
use same_file::Handle;

use crate::build::Solution;
use crate::diagnose::{Diagnosis, Hint, Subject, exit_before_flush};
use crate::event::Observer;
use crate::submission::Submission;

/// A longer input is not run a second time.
const LONGEST_INPUT: usize = 64 << 20;
const LONGEST_PANIC: usize = 1 << 16;

/// A run that has ended.
pub struct Attached<'a> {
    pub run: Run,
    submission: &'a Submission,
    solution: &'a Solution,
    input: Replay,
    /// Of stderr, from the first panic on.
    panic: String,
    /// Set if nothing was printed, and the code shows why.
    lost_output: Option<Hint>,
}

impl<'a> Attached<'a> {
    /// Without `input`, the program reads this process's stdin.
    pub fn run(
        submission: &'a Submission,
        solution: &'a Solution,
        input: Option<&Path>,
    ) -> Result<Self> {
        let (program, mut redirects) = (&solution.program, Redirects::default());
        let replay = match input {
            Some(path) => Replay::File(path.to_owned()),
            None if program.is_rust() => Replay::of_stdin(&mut redirects)?,
            None => Replay::None,
        };
        let exit = exit_before_flush(solution);
        let errors = program.is_rust().then(|| pipe_into(&mut redirects.stderr)).transpose()?;
        // Through two pipes, the lines of the two streams would change places. An output that may
        // be lost is buffered, and so out of order anyway.
        if errors.is_some() && exit.is_none() && outputs_are_one() {
            redirects.stdout = redirects.stderr.as_ref().map(PipeWriter::try_clone).transpose()?;
        }
        let output = exit.is_some().then(|| pipe_into(&mut redirects.stdout)).transpose()?;

        let (run, errors, printed) = thread::scope(|scope| {
            let errors = errors.map(|pipe| scope.spawn(|| relay(solution, pipe, io::stderr())));
            let output = output.map(|pipe| scope.spawn(|| relay(solution, pipe, io::stdout())));
            let run = program.run_attached(input, redirects, submission.plan.limits_for(program));
            let [errors, output] = [errors, output].map(|thread| thread?.join().ok());
            (run, errors.unwrap_or_default(), output.map(|output| output.bytes))
        });
        let lost_output = exit.filter(|_| printed == Some(0)).map(Hint::ExitBeforeFlush);
        Ok(Self {
            run: run?,
            submission,
            solution,
            input: replay,
            panic: errors.panic,
            lost_output,
        })
    }

    pub fn diagnose(&self, observer: Observer<'_>) -> Diagnosis {
        if self.run.exit.is_success() {
            let hints = Vec::from_iter(self.lost_output.clone());
            return Diagnosis { hints, ..Diagnosis::default() };
        }
        let second_run = |checked: &Solution, limits: Limits| {
            let run = |input: Input<'_>| checked.program.run(&[], input, limits).ok();
            let run = match &self.input {
                Replay::File(path) => run(Input::File(path)),
                other => run(Input::Bytes(&other.bytes()?)),
            }?;
            Some(run.long_stderr.map_or(run.stderr, |long| long.to_string()))
        };
        Subject { submission: self.submission, solution: self.solution, observer }
            .examine_crash(&self.panic, &second_run)
    }
}

fn pipe_into(stream: &mut Option<PipeWriter>) -> io::Result<PipeReader> {
    let (reader, writer) = os_pipe::pipe()?;
    *stream = Some(writer);
    Ok(reader)
}

fn outputs_are_one() -> bool {
    io::stdout().is_terminal() && io::stderr().is_terminal()
        || matches!((Handle::stdout(), Handle::stderr()), (Ok(out), Ok(err)) if out == err)
}

/// How to get the program's input again.
enum Replay {
    None,
    File(PathBuf),
    /// Stdin is a file, and the input starts at this offset.
    Rewind(File, u64),
    /// What has been passed on to the program.
    Copy(Arc<Mutex<Vec<u8>>>),
}

impl Replay {
    fn of_stdin(redirects: &mut Redirects) -> io::Result<Self> {
        let file = Handle::stdin().and_then(|stdin| stdin.as_file().try_clone()).ok();
        let is_file = |file: &File| file.metadata().is_ok_and(|it| it.is_file());
        if let Some(mut file) = file.filter(|file| is_file(file) && !io::stdin().is_terminal()) {
            if let Ok(start) = file.stream_position() {
                return Ok(Self::Rewind(file, start));
            }
        }
        let (reader, mut writer) = os_pipe::pipe()?;
        redirects.stdin = Some(reader);
        let copy = Arc::new(Mutex::new(Vec::new()));
        let kept = Arc::clone(&copy);
        // It is never joined, because it may wait for the keyboard long after the program has ended.
        thread::spawn(move || {
            each_chunk(io::stdin(), |chunk| {
                if let Some(mut kept) = kept.lock().ok().filter(|it| it.len() <= LONGEST_INPUT) {
                    kept.extend_from_slice(chunk);
                }
                writer.write_all(chunk)
            });
        });
        Ok(Self::Copy(copy))
    }

    fn bytes(&self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        match self {
            Self::None | Self::File(_) => return None,
            Self::Rewind(file, start) => {
                let mut file: &File = file;
                file.seek(SeekFrom::Start(*start)).ok()?;
                file.take(LONGEST_INPUT as u64 + 1).read_to_end(&mut bytes).ok()?;
            }
            Self::Copy(copy) => bytes.clone_from(&*copy.lock().ok()?),
        }
        (bytes.len() <= LONGEST_INPUT).then_some(bytes)
    }
}

#[derive(Default)]
struct Relayed {
    bytes: usize,
    panic: String,
}

/// Passes everything on at once and untouched until a panic starts, and from there on line by line.
fn relay(solution: &Solution, from: PipeReader, mut to: impl Write) -> Relayed {
    let (mut relayed, mut pending) = (Relayed::default(), Vec::new());
    let mut is_panicking = false;
    each_chunk(from, |chunk| {
        relayed.bytes += chunk.len();
        pending.extend_from_slice(chunk);
        if !is_panicking && !String::from_utf8_lossy(&pending).contains("thread '") {
            return to.write_all(&std::mem::take(&mut pending)).and_then(|()| to.flush());
        }
        let whole = match pending.iter().rposition(|&byte| byte == b'\n') {
            _ if pending.len() > LONGEST_PANIC => pending.len(),
            feed => feed.map_or(0, |feed| feed + 1),
        };
        for line in pending.drain(..whole).as_slice().split_inclusive(|&byte| byte == b'\n') {
            let text = std::str::from_utf8(line).unwrap_or_default();
            is_panicking |= text.contains(" panicked at ");
            if !is_panicking || text.is_empty() {
                to.write_all(line)?;
                continue;
            }
            if relayed.panic.len() < LONGEST_PANIC {
                relayed.panic += text;
            }
            to.write_all(solution.relocate(text).as_bytes())?;
        }
        to.flush()
    });
    _ = to.write_all(&pending).and_then(|()| to.flush());
    relayed
}

/// Stops when either side does.
fn each_chunk(mut from: impl Read, mut take: impl FnMut(&[u8]) -> io::Result<()>) {
    let mut chunk = vec![0; 1 << 16];
    loop {
        match from.read(&mut chunk) {
            Ok(length @ 1..) if take(&chunk[..length]).is_ok() => {}
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
