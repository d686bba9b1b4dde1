//! Notices a long output that is written in small pieces.

use boj_cases::Judged;
use boj_judge::CaseResult;

use super::Hint;

/// So many take several milliseconds, which a ranking shows.
const MANY_WRITES: u64 = 5000;
/// The smallest usual buffer, that of Rust's own stdout, holds twice as much.
const SMALL_WRITE_BYTES: u64 = 512;
/// With more lines than this on stderr, the writes may have gone there.
const FEW_LINES: usize = 10;

pub(super) fn unbuffered(judged: &[Judged]) -> Option<Hint> {
    let small_writes = |result: &CaseResult| {
        let writes = result.write_calls.filter(|&writes: &u64| writes >= MANY_WRITES)?;
        let is_small = result.output_bytes > 0 && result.output_bytes / writes < SMALL_WRITE_BYTES;
        (is_small && result.stderr.lines().count() <= FEW_LINES).then_some(writes)
    };
    judged.iter().filter_map(|it: &Judged| small_writes(&it.result)).max().map(Hint::Unbuffered)
}
