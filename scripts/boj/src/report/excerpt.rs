//! A text cut to a screen, with nothing in it that a terminal would obey.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use boj_files::{CleanText, display_path, printable, tr};
use unicode_width::UnicodeWidthStr;

use crate::terminal::{DIM, columns, cut};

const COLUMNS: usize = 120;
pub const LINES: usize = 12;
const BYTES_READ: u64 = 1 << 16;

/// The first lines of a file, as the judge reads it.
pub fn file_excerpt(path: &Path) -> String {
    file_start(path, LINES)
}

pub fn file_start(path: &Path, most_lines: usize) -> String {
    let mut start = Vec::new();
    let read = File::open(path)
        .and_then(|file| CleanText::new(file).take(BYTES_READ).read_to_end(&mut start));
    if let Err(error) = read {
        let path = display_path(path);
        return text_excerpt(&tr!(
            "(cannot read {path}: {error})",
            "({path} 파일을 읽을 수 없습니다: {error})"
        ));
    }
    let text = String::from_utf8_lossy(&start);
    let fit = |line: &str| format!("{}\n", cut(show(line).trim_end_matches('\n'), columns()));
    let mut lines: Vec<String> = text.lines().take(most_lines).map(fit).collect();
    if text.lines().nth(most_lines).is_some() || start.len() as u64 == BYTES_READ {
        lines.push(format!("    {DIM}…{DIM:#}\n"));
    }
    block(lines)
}

/// The first and the last lines of `text`.
pub fn text_excerpt(text: &str) -> String {
    let all: Vec<&str> = text.lines().collect();
    if all.len() <= 2 * LINES {
        return block(all.into_iter().map(show).collect());
    }
    let (first, last) = (&all[..LINES / 2], &all[all.len() - LINES / 2..]);
    let gap = tr!("{} more lines", "{}줄 생략", all.len() - LINES);
    let gap = format!("    {DIM}… {gap} …{DIM:#}\n");
    let shown = |lines: &[&str]| lines.iter().copied().map(show).collect::<String>();
    shown(first) + &gap + &shown(last)
}

/// Whether [`text_excerpt`] leaves nothing out.
pub fn is_shown_whole(text: &str) -> bool {
    text.lines().count() <= 2 * LINES && text.lines().all(|line| printable(line).width() <= COLUMNS)
}

fn show(line: &str) -> String {
    let start: String = line.chars().take(2 * COLUMNS).collect();
    format!("    {}\n", cut(&printable(&start), COLUMNS))
}

fn block(lines: Vec<String>) -> String {
    let empty = tr!("(empty)", "(비어 있음)");
    if lines.is_empty() { format!("    {DIM}{empty}{DIM:#}\n") } else { lines.concat() }
}
