//! The verdicts of a package's groups.

use boj_cases::grading::{Grade, Grades};
use boj_files::{printable, tr};
use unicode_width::UnicodeWidthStr;

use super::verdict_style;
use crate::terminal::{BOLD, pad};

/// A heading and a row for each group. Empty if there are none.
pub fn table(grades: &Grades) -> String {
    let width = grades.groups.iter().map(|(name, _)| printable(name).width()).max();
    let Some(width) = width else { return String::new() };
    let row = |(name, grade): &(String, Grade)| {
        let (style, name) = (verdict_style(grade.verdict), pad(&printable(name), width));
        let row = format!("  {style}{:3}{style:#}  {name}  {}", grade.verdict, score(grade));
        format!("{}\n", row.trim_end())
    };
    let rows = String::from_iter(grades.groups.iter().map(row));
    format!("{BOLD}{}{BOLD:#}\n{rows}", tr!("Groups", "그룹별 결과"))
}

/// Empty if there is none.
pub fn score(grade: &Grade) -> String {
    grade.score.map(|score| tr!("score {score}", "{score}점")).unwrap_or_default()
}
