//! Tells a source that does not compile from a machine that cannot compile it.

use std::path::Path;

use anyhow::anyhow;

use super::invocation::Invocation;
use super::{BuildError, Language};
use crate::disk::{self, ensure_room};
use crate::limits::MB;
use crate::sys::Exit;
use crate::words::{Fault, Install, Notice};

/// A compiler removes what it could not finish, so the disk that stopped it has room again.
const ROOM_FOR_A_BUILD: u64 = 16 * MB;
/// What a compiler says when one of its parts was killed or starved, in lower case.
const ACCIDENTS: [&str; 10] = [
    "no space left on device",
    "quota exceeded",
    "not enough space on the disk",
    "cannot allocate memory",
    "memory exhausted",
    "out of memory",
    "signal terminated program",
    "terminated with signal",
    "failed: signal",
    "internal compiler error",
];

/// `canary_fails` builds a program that is known to be right, with the same command.
pub(super) fn blame(
    Invocation { usage, log }: Invocation,
    language: &Language,
    folder: &Path,
    canary_fails: impl FnOnce() -> bool,
) -> BuildError {
    let has_place = places_an_error(&log);
    if let Err(full) =
        ensure_room(folder, 0, if has_place { disk::MARGIN } else { ROOM_FOR_A_BUILD })
    {
        return full.into();
    }
    if usage.excess.is_some() {
        return BuildError::Rejected { diagnostics: format!("{log}{}", Notice::CompilerStopped) };
    }
    let (exit, lower_case) = (usage.exit, log.to_lowercase());
    if !has_place && ACCIDENTS.iter().any(|words| lower_case.contains(words)) {
        return anyhow!(Fault::Unfinished(log)).into();
    }
    let lacks_linker = language.is_rust() && log.contains("error: linker `");
    // 126 and 127 are a shell's statuses for a command that it cannot start or find.
    let has_refused = matches!(exit, Exit::Status(status) if !matches!(status, 126 | 127));
    if has_refused && (has_place || !lacks_linker && !canary_fails()) {
        return BuildError::Rejected { diagnostics: log };
    }
    let cannot_link = language.is_rust() && log.contains("error: link");
    let install = if cannot_link { Install::Linker } else { language.install.clone() };
    anyhow!(Fault::BrokenCompiler(exit, install, log)).into()
}

/// Whether an error names a line of a source, as in `a.c:3:1: error` or under rustc's arrow.
fn places_an_error(log: &str) -> bool {
    let after_a_number = |line: &str| {
        let place = line.split_once(": error").and_then(|(place, _)| place.rsplit_once(':'));
        place.is_some_and(|(_, number)| number.parse::<u32>().is_ok())
    };
    let has_arrow = |(line, next): (&str, &str)| {
        line.starts_with("error") && next.trim_start().starts_with("--> ")
    };
    log.lines().any(after_a_number) || log.lines().zip(log.lines().skip(1)).any(has_arrow)
}
