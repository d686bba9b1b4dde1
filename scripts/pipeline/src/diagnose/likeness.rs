//! Tells in what way a wrong output resembles the expected one.

use std::fs::File;
use std::path::Path;

use boj_files::{CleanText, length_of, read_end};
use boj_judge::{CaseResult, Comparison};

use super::Hint;

/// Both texts are held in memory, so a longer one gets no hint.
const LONGEST_TEXT: u64 = 16 << 20;
/// A number that is further off is more likely wrong than imprecise.
const LARGEST_ERROR: f64 = 1e-3;
/// The least that a `BufWriter` or an `Output` writes before it is flushed, give or take a line.
const SMALLEST_PIECE: u64 = 4 << 10;

/// Whether the output may be the start of a longer one.
pub(super) fn is_cut_short(comparison: &Comparison, failure: &CaseResult, output: &Path) -> bool {
    let Ok(end) = read_end(output, SMALLEST_PIECE) else { return false };
    let (length, end) = (length_of(output), String::from_utf8_lossy(&end));
    if comparison.is_interactive() {
        // The dialogue ends with what the solution was told.
        return !end.lines().next_back().is_some_and(|line| line.starts_with('>'));
    }
    let stops_in_a_line = length >= SMALLEST_PIECE && !end.ends_with('\n');
    match failure.difference.as_ref().map(|difference| &difference.output) {
        Some(at) => at.ended || stops_in_a_line && at.after.is_empty(),
        None => length == 0 || length >= SMALLEST_PIECE,
    }
}

/// A sign that the problem has a special judge, which its settings do not know of.
pub(super) fn near_miss(comparison: &Comparison, expected: &Path, output: &Path) -> Option<Hint> {
    if !comparison.has_one_answer() {
        return None;
    }
    resemblance(&read(expected)?, &read(output)?)
}

/// Whether the output may be the expected text with some pieces moved forward. A piece may be a
/// part of a token, or only a line's end.
pub(super) fn is_shuffled(expected: &Path, output: &Path) -> bool {
    let (Some(wanted), Some(got)) = (read(expected), read(output)) else { return false };
    let letters = |text: &str| {
        let mut counts = [0_usize; 256];
        let visible = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
        visible.for_each(|byte| counts[usize::from(byte)] += 1);
        counts
    };
    let is_moved = got.starts_with([' ', '\n']) && !wanted.starts_with([' ', '\n'])
        || got.split_ascii_whitespace().ne(wanted.split_ascii_whitespace());
    is_moved && letters(&wanted) == letters(&got)
}

fn read(path: &Path) -> Option<String> {
    let file = File::open(path).ok()?;
    (file.metadata().ok()?.len() <= LONGEST_TEXT).then_some(())?;
    std::io::read_to_string(CleanText::new(file)).ok()
}

fn resemblance(expected: &str, output: &str) -> Option<Hint> {
    let [mut wanted, mut got] =
        [expected, output].map(|text| Vec::from_iter(text.split_ascii_whitespace()));
    if wanted.len() != got.len() || wanted == got {
        return None;
    }
    let mut differing = wanted.iter().zip(&got).filter(|(wanted, got)| wanted != got);
    let largest =
        differing.try_fold(0.0, |most, (wanted, got)| Some(error(wanted, got)?.max(most)));
    if let Some(error) = largest {
        return Some(Hint::NearlyRight { error });
    }
    wanted.sort_unstable();
    got.sort_unstable();
    (wanted == got).then_some(Hint::Reordered)
}

/// `None` unless it is small. Two integers are never nearly equal.
fn error(wanted: &str, got: &str) -> Option<f64> {
    let is_real = [wanted, got].iter().any(|token| token.contains(['.', 'e', 'E']));
    let (wanted, got) = (wanted.parse::<f64>().ok()?, got.parse::<f64>().ok()?);
    Some((wanted - got).abs() / wanted.abs().max(1.0)).filter(|&it| is_real && it <= LARGEST_ERROR)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_numbers_are_nearly_right() {
        let is_near = |expected: &str, output: &str| {
            matches!(resemblance(expected, output), Some(Hint::NearlyRight { .. }))
        };
        assert!(is_near("Case 1: 0.333333333\n", "Case 1: 0.3333333333333333"));
        assert!(is_near("2.000000 1e9", "2 1000000000.5"));
        assert!(is_near("0.000", "-0.000"));
        assert!(!is_near("1000000007", "1000000008"));
        assert!(!is_near("0.5 0.25", "0.5000001 0.26"));
        assert!(!is_near("0.5 YES", "0.5000001 NO"));
        assert!(!is_near("0.5", "NaN") && !is_near("inf", "1.0") && !is_near("0.5 1", "0.50"));
    }

    #[test]
    fn reordering_keeps_every_token() {
        assert_eq!(resemblance("1 2\n3\n", "3\n2 1"), Some(Hint::Reordered));
        assert_eq!(resemblance("1 2 2", "2 1 1"), None);
        assert_eq!(resemblance("1 2", "1\n2"), None);
    }
}
