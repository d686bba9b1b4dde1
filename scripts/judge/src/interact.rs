//! Runs a solution against an interactor.
//!
//! The judge relays what each says. So it can keep a transcript and cap the output, neither side
//! dies of a closed pipe, and it knows who fell silent first, which decides whose fault a failure is.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::panic::resume_unwind;
use std::sync::{Mutex, MutexGuard, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use os_pipe::{PipeReader, PipeWriter, pipe};

use crate::checker::Call;
use crate::limits::MB;
use crate::ruling::Ruling;
use crate::run::Job;
use crate::sys::Monitor;
use crate::words::{Reason, Remark, Role};
use crate::{Run, Verdict};

/// In a deadlock the solution is stopped first; an interactor that outlasts it by this much hangs.
const EXTRA_WAIT: Duration = Duration::from_secs(3);
/// A solution may crash on an interactor's last words before the interactor has exited. So the
/// interactor learns of a crash this much later, and a rejection that comes sooner stands.
const GRACE: Duration = Duration::from_millis(500);
const LONGEST_TRANSCRIPT: u64 = 4 * MB;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Solution,
    Interactor,
}

/// Returns the solution's run and the ruling, and writes the dialogue to `transcript`.
pub(crate) fn interact(
    job: Job<'_>,
    call: &Call<'_>,
    mut transcript: File,
) -> Result<(Run, Ruling)> {
    let caps = job.caps;
    let (solution_monitor, interactor_monitor) = (Monitor::new()?, Monitor::new()?);
    let ((solution_in, to_solution), (from_solution, solution_out)) = (pipe()?, pipe()?);
    let ((interactor_in, to_interactor), (from_interactor, interactor_out)) = (pipe()?, pipe()?);
    let interactor = call.job(caps.idle.saturating_add(EXTRA_WAIT), caps.output_bytes).prepare(
        &interactor_monitor,
        interactor_in.into(),
        interactor_out.into(),
        Some(&solution_monitor),
    )?;
    let (partner, mut leftovers) = (Some(&interactor_monitor), solution_in.try_clone()?);
    let solution =
        job.prepare(&solution_monitor, solution_in.into(), solution_out.into(), partner)?;
    interactor_monitor.start()?;
    solution_monitor.start()?;

    let (monitors, silent_first) = ([&solution_monitor, &interactor_monitor], OnceLock::new());
    let dialogue = &Dialogue { monitors, silent_first, transcript: Mutex::default() };
    let (end_grace, grace) = mpsc::channel();
    let (run, stall, verdict, flooded) = thread::scope(|scope| {
        scope.spawn(move || {
            dialogue.relay(Side::Interactor, from_interactor, &to_solution, u64::MAX);
            dialogue.hang_up(Side::Interactor, to_solution);
        });
        let solution_monitor = &solution_monitor;
        let flooded = scope.spawn(move || {
            let flooded =
                dialogue.relay(Side::Solution, from_solution, &to_interactor, caps.output_bytes);
            if flooded {
                solution_monitor.stop();
            }
            // In steps, so that Ctrl-Z cannot use it all up.
            (0..10).all(|_| grace.recv_timeout(GRACE / 10) == Err(mpsc::RecvTimeoutError::Timeout));
            dialogue.hang_up(Side::Solution, to_interactor);
            flooded
        });
        let verdict = scope.spawn(|| {
            let ended = interactor
                .finish(&interactor_monitor)
                .map(|run| (call.ruling(Role::Interactor, &run, ""), run));
            let accepted = ended.as_ref().is_ok_and(|(ruling, _)| ruling.is_valid());
            if dialogue.fall_silent(Side::Interactor) == Side::Interactor && !accepted {
                solution_monitor.stop();
            }
            _ = end_grace.send(());
            ended
        });
        let run = solution.finish(solution_monitor);
        let Transcript { told, last_words, .. } = *dialogue.transcript();
        if !run.as_ref().is_ok_and(|run| run.failure == Some(Verdict::Re)) {
            _ = end_grace.send(());
        }
        // This also frees the relay, which may be stuck on a solution that did not read.
        let left = io::copy(&mut leftovers, &mut io::sink()).unwrap_or(0);
        let stall = match last_words {
            _ if left > dialogue.transcript().told - told => Remark::Unread,
            Some((Side::Solution, b'\n')) => Remark::Unanswered,
            Some((Side::Solution, _)) => Remark::OpenLine,
            _ => Remark::Silent,
        };
        (run, stall, joined(verdict), joined(flooded))
    });
    let (run, (ruling, interactor_run)) = (run?, verdict?);
    _ = transcript.write_all(&dialogue.transcript().text);

    let interactor_hung = !matches!(interactor_run.failure, None | Some(Verdict::Re));
    let solution_ended_first = dialogue.silent_first.get() == Some(&Side::Solution);
    let ruling = match run.failure {
        _ if interactor_hung => ruling,
        _ if flooded => Ruling::new(Verdict::Ole, Reason::Output(caps.output_bytes)),
        Some(failure) if solution_ended_first || ruling.is_valid() => {
            let waited = failure == Verdict::Tle && run.cpu <= caps.cpu;
            Ruling { remark: waited.then_some(stall), ..Ruling::new(failure, run.reason.clone()) }
        }
        _ => ruling,
    };
    Ok((run, ruling))
}

fn joined<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}

struct Dialogue<'a> {
    monitors: [&'a Monitor; 2],
    silent_first: OnceLock<Side>,
    transcript: Mutex<Transcript>,
}

impl Dialogue<'_> {
    /// The order is noted before the listener can react to the end of its input.
    fn hang_up(&self, speaker: Side, to_listener: PipeWriter) {
        self.fall_silent(speaker);
        drop(to_listener);
    }

    /// Returns the side that fell silent first.
    fn fall_silent(&self, side: Side) -> Side {
        *self.silent_first.get_or_init(|| side)
    }

    fn transcript(&self) -> MutexGuard<'_, Transcript> {
        self.transcript.lock().unwrap()
    }

    /// Passes on all that `speaker` says. Returns whether it was cut off for passing `cap`.
    fn relay(&self, speaker: Side, mut from: PipeReader, mut to: &PipeWriter, cap: u64) -> bool {
        let (mut chunk, mut total) = (vec![0; 1 << 16], 0);
        let mut line_ends = cfg!(windows).then(LineEnds::default);
        while total <= cap {
            let said = match from.read(&mut chunk) {
                Ok(length @ 1..) => &chunk[..length],
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                _ => break,
            };
            total += said.len() as u64;
            let said = line_ends.as_mut().map_or(said, |line_ends| line_ends.convert(said));
            self.transcript().add(speaker, said);
            // Both sides sleep while this thread waits for a processor.
            self.monitors.iter().for_each(|monitor| monitor.reset_idle_time());
            // A listener that has left is judged by how it left.
            _ = to.write_all(said);
        }
        total > cap
    }
}

/// Turns CRLF into LF, wherever a stream is cut. On Windows most runtimes print CRLF where, on the
/// judge, they would print LF.
#[derive(Default)]
struct LineEnds {
    converted: Vec<u8>,
    /// The last piece ended in a CR, which the next byte will explain.
    holds_return: bool,
}

impl LineEnds {
    fn convert(&mut self, piece: &[u8]) -> &[u8] {
        self.converted.clear();
        for &byte in piece {
            if self.holds_return && byte != b'\n' {
                self.converted.push(b'\r');
            }
            self.holds_return = byte == b'\r';
            self.converted.extend((!self.holds_return).then_some(byte));
        }
        &self.converted
    }
}

/// Lines that the solution read start with `<`, and those that it wrote with `>`.
#[derive(Default)]
struct Transcript {
    text: Vec<u8>,
    open_line: Option<Side>,
    /// How many bytes the interactor has said.
    told: u64,
    /// The last byte of either side.
    last_words: Option<(Side, u8)>,
}

impl Transcript {
    fn add(&mut self, speaker: Side, said: &[u8]) {
        self.told += if speaker == Side::Interactor { said.len() as u64 } else { 0 };
        self.last_words = said.last().map(|&byte| (speaker, byte)).or(self.last_words);
        if self.text.len() as u64 > LONGEST_TRANSCRIPT {
            return;
        }

        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            if self.open_line != Some(speaker) {
                let line_feed = if self.open_line.is_some() { "\n" } else { "" };
                let mark = if speaker == Side::Solution { '>' } else { '<' };
                _ = write!(self.text, "{line_feed}{mark} ");
            }
            self.text.extend_from_slice(piece);
            self.open_line = (!piece.ends_with(b"\n")).then_some(speaker);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn line_ends_are_converted_wherever_the_stream_is_cut() {
        let text = b"a\r\n\r\nb\rc\r\r\nd\n";
        for length in 1..=text.len() {
            let mut line_ends = LineEnds::default();
            let pieces = text.chunks(length).map(|piece| line_ends.convert(piece).to_vec());
            assert_eq!(Vec::from_iter(pieces.flatten()), b"a\n\nb\rc\r\nd\n");
        }
    }
}
