//! Everything about the first failing case that helps to find the bug.

use std::fs;
use std::path::Path;

use anstyle::Style;
use boj_cases::{Case, Judged};
use boj_files::{display_path, printable, tr};
use boj_judge::{Difference, Excerpt, Verdict};
use boj_pipeline::Outcome;
use unicode_width::UnicodeWidthStr;

use super::advice;
use super::excerpt::{LINES, file_start, is_shown_whole, text_excerpt};
use crate::terminal::{BOLD, DIM, GREEN, RED, columns, cut, cut_start};

/// Of each half of the line that differs.
const HALF_COLUMNS: usize = 34;
/// A message cuts a longer word.
const WORD_COLUMNS: usize = 24;
const FEW_LINES: usize = 3;

/// Empty if no case failed.
pub fn failure_details(outcome: &Outcome) -> String {
    let Some(Judged { case: Case { files: case, .. }, result, .. }) = outcome.failure() else {
        return String::new();
    };
    let label = |name: String, path: Option<&Path>| {
        let path = path.map(|path| format!(" {}", display_path(path))).unwrap_or_default();
        format!("  {BOLD}{name}{BOLD:#}{path}\n")
    };
    // Where a limit was broken, the files are long and their content says little.
    let broke_limit = result.verdict.is_over_a_limit();
    let excerpt = |path: &Path| file_start(path, if broke_limit { FEW_LINES } else { LINES });
    let mut text =
        format!("{BOLD}{}{BOLD:#}: {}\n", printable(&case.name), printable(&result.message));
    // A path in the cache is long, and tells nothing of an input that is shown whole.
    let (input, fits) = (excerpt(&case.input), display_path(&case.input).width() + 8 <= columns());
    let path = (fits || input.contains('…')).then_some(&*case.input);
    text += &(label(tr!("input", "입력"), path) + &input);

    let expected_label = |name: String| label(name, if_long(case.expected.as_deref()));
    let output_label = label(tr!("output", "출력"), if_long(result.output.as_deref()));
    if let Some(Difference { expected, output, .. }) = &result.difference {
        // The message says all of a line that is one word.
        if result.verdict != Verdict::Wa || !is_one_word(expected) || !is_one_word(output) {
            text += &(expected_label(tr!("expected", "정답")) + &side(expected, GREEN));
            text += &(output_label + &side(output, RED));
        } else if !output.before.is_empty() || !output.after.is_empty() {
            text += &label(tr!("output", "출력"), result.output.as_deref());
        }
    } else if let Some(output) = &result.output {
        let was_checked = result.verdict.is_about_output() || result.verdict == Verdict::Pc;
        if let Some(expected) = case.expected.as_ref().filter(|_| was_checked) {
            text += &(expected_label(tr!("answer", "정답")) + &excerpt(expected));
        }
        if was_checked || output.metadata().is_ok_and(|file| file.len() > 0) {
            text += &(output_label + &excerpt(output));
        }
    }
    let stderr = without_backtrace_hint(&result.stderr);
    if !stderr.is_empty() {
        let file = outcome.diagnosis.stderr_file.as_deref().filter(|_| !is_shown_whole(&stderr));
        text += &label(tr!("stderr", "표준 에러"), file);
        text += &text_excerpt(&stderr);
    }
    text + &advice(&outcome.diagnosis)
}

fn is_one_word(excerpt: &Excerpt) -> bool {
    let line = format!("{}{}", excerpt.head, excerpt.tail);
    line.split_whitespace().count() == 1 && line.trim().chars().count() <= WORD_COLUMNS
}

/// A file that is no longer than what is shown of it needs no path.
fn if_long(path: Option<&Path>) -> Option<&Path> {
    let is_short = |path: &Path| {
        path.metadata().is_ok_and(|file| file.len() <= HALF_COLUMNS as u64)
            && fs::read_to_string(path).is_ok_and(|text| text.lines().count() <= 2)
    };
    path.filter(|path| !is_short(path))
}

/// The judge clears `RUST_BACKTRACE`, so that advice would lead nowhere; `--debug` gives one.
fn without_backtrace_hint(stderr: &str) -> String {
    let lines = stderr.lines().filter(|line| !line.starts_with("note: run with `RUST_BACKTRACE"));
    lines.collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned()
}

/// Numbered lines around the difference, with a caret under it.
fn side(excerpt: &Excerpt, style: Style) -> String {
    let width = (excerpt.line + excerpt.after.len() as u64).to_string().len();
    let row = |number: u64, line: &str| format!("    {DIM}{number:width$} |{DIM:#} {line}\n");
    let context =
        |(number, line): (u64, &String)| row(number, &cut(&visible(line), 2 * HALF_COLUMNS));

    // Whether a space is an ordinary one depends on both halves.
    let mut head = visible(&format!("{}{}", excerpt.head, excerpt.tail));
    let split = head.char_indices().nth(printable(&excerpt.head).chars().count());
    let tail = head.split_off(split.map_or(head.len(), |(at, _)| at));
    let head = cut_start(&head, HALF_COLUMNS);
    let tail = match (excerpt.ended, excerpt.tail.is_empty()) {
        (true, _) => tr!("(end of output)", "(출력 끝)"),
        (false, true) => "↵".to_owned(),
        (false, false) => cut(&tail, HALF_COLUMNS),
    };
    let first = excerpt.line - excerpt.before.len() as u64;
    let mut text: String = (first..).zip(&excerpt.before).map(context).collect();
    text += &row(excerpt.line, &format!("{head}{style}{tail}{style:#}"));
    text +=
        &format!("    {:width$} {DIM}|{DIM:#} {}{style}^{style:#}\n", "", " ".repeat(head.width()));
    text.extend((excerpt.line + 1..).zip(&excerpt.after).map(context));
    text
}

/// A space shows as `·` unless it stands alone between two words.
fn visible(line: &str) -> String {
    let letters: Vec<char> = printable(line).chars().collect();
    let is_word = |index: usize| letters.get(index).is_some_and(|&letter| letter != ' ');
    let show = |(index, &letter): (usize, &char)| {
        let separates = is_word(index.wrapping_sub(1)) && is_word(index + 1);
        if letter == ' ' && !separates { '·' } else { letter }
    };
    letters.iter().enumerate().map(show).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_spacing_and_control_characters_show() {
        assert_eq!(visible(" 1 2  3\t4\r "), "·1 2··3\\t4\\r·");
    }
}
