//! Finds the lines of the user's Rust behind a panic.

use std::fs::File;
use std::io::{BufReader, Read};

use boj_bundle::Owner;
use boj_files::printable;
use boj_judge::CaseResult;

use super::Place;
use crate::build::Solution;
use crate::words::Panic;

impl Panic {
    /// The first panic in `stderr`, at the innermost place that is the user's own.
    pub(super) fn read(solution: &Solution, stderr: &str) -> Option<Self> {
        let report = panic_report(stderr)?;
        let message = printable(report.lines().nth(1).unwrap_or_default());
        let mut own = report.lines().filter_map(|line| Place::named_in(line, solution));
        let Some(innermost) = own.next() else {
            let place = printable(&solution.relocate(report.split_once(":\n")?.0));
            return Some(Self::At(place, message));
        };
        let is_in_library = innermost.owner == Owner::Library;
        let call = own.find(|place| is_in_library && place.owner == Owner::Solution);
        Some(match call {
            Some(call) => Self::Called(innermost.to_string(), call.to_string(), message),
            None => Self::At(innermost.to_string(), message),
        })
    }
}

/// A panic inside a library does not name its caller.
pub(super) fn lies_outside_solution(solution: &Solution, stderr: &str) -> bool {
    panic_report(stderr).and_then(|report| report.lines().next()).is_some_and(|headline| {
        Place::named_in(headline, solution).is_none_or(|place| place.owner != Owner::Solution)
    })
}

/// Whether the run with checks had printed the line that is wrong before it panicked.
pub(super) fn comes_after(checked: &CaseResult, failure: &CaseResult) -> bool {
    let output = checked.output.as_ref().and_then(|path| File::open(path).ok());
    let Some((output, difference)) = output.zip(failure.difference.as_ref()) else { return false };
    let ends = BufReader::new(output).bytes().map_while(Result::ok).filter(|&byte| byte == b'\n');
    ends.take(difference.line as usize).count() as u64 == difference.line
}

/// Whether both runs panicked at one place. If one case is right without checks, it wraps on purpose.
pub(super) fn is_alike(first: &CaseResult, second: &CaseResult) -> bool {
    let [first, second] = [first, second].map(|it| panic_report(&it.stderr)?.lines().next());
    first.is_some() && first == second
}

/// From the place of the first panic on: its message, then any backtrace.
fn panic_report(stderr: &str) -> Option<&str> {
    Some(stderr.split_once(" panicked at ")?.1)
}
