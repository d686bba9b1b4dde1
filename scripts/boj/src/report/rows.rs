//! A row for each group of cases, or for each case.

use std::time::Duration;

use boj_cases::grading::{Grade, Grades, is_inside};
use boj_cases::{Group, Judged, Origin};
use boj_files::{printable, tr};
use boj_judge::{CaseResult, Limits, Verdict};
use console::measure_text_width;

use super::verdict_style;
use crate::terminal::{self, DIM, cut, cut_start, pad};

/// The labels of all origins fit in the first, and a row fits in 80 columns with the second.
const LABEL_COLUMNS: (usize, usize) = (14, 22);

pub struct Row<'a> {
    label: String,
    cases: Vec<&'a Judged>,
    grade: Option<Grade>,
}

/// What makes the rows of one report line up.
#[derive(Clone, Copy)]
pub struct Columns {
    pub label: usize,
    pub score: usize,
}

/// The fixtures' rows: the graded groups if there are any, and else their folders. Beyond `most`
/// rows, those that passed are joined.
pub fn of_fixtures<'a>(
    judged: &[&'a Judged],
    grades: Option<&Grades>,
    most: usize,
) -> Vec<Row<'a>> {
    let mut graded = Vec::new();
    for (name, grade) in grades.iter().flat_map(|grades| &grades.groups) {
        let inside = judged.iter().copied().filter(|it| is_inside(it.case.name(), name));
        let cases = Vec::from_iter(inside);
        // A package's `secret` would only repeat the verdict's line.
        let holds_groups = |it: &&Judged| {
            it.case.origin == Origin::Package && it.case.group != Group::Folder(name.clone())
        };
        if name != "secret" || !cases.iter().all(holds_groups) {
            graded.push(Row { label: printable(name), cases, grade: Some(*grade) });
        }
    }
    let is_loose = |it: &&Judged| {
        !grades.iter().flat_map(|it| &it.groups).any(|(name, _)| is_inside(it.case.name(), name))
    };
    let mut rows = grouped(judged.iter().copied().filter(is_loose), fixture_label);
    rows.sort_by_key(|row| row.cases[0].case.group != Group::Samples);
    rows.extend(graded);
    let has_points = rows.iter().any(|row| row.grade.is_some_and(|it| it.score.is_some()));
    if rows.len() <= most || has_points && !rows.iter().all(Row::has_passed) {
        return rows;
    }
    let last = rows.split_off(most - 1);
    let (passed, failed): (Vec<Row<'a>>, Vec<Row<'a>>) =
        last.into_iter().partition(Row::has_passed);
    rows.extend(failed);
    if passed.len() < 2 {
        return rows.into_iter().chain(passed).collect();
    }
    let is_joined =
        |it: &&Judged| passed.iter().flat_map(|row| &row.cases).any(|own| std::ptr::eq(*own, *it));
    let label = tr!("{} more groups", "그 외 {}개 그룹", passed.len());
    rows.push(Row {
        label,
        cases: judged.iter().copied().filter(is_joined).collect(),
        grade: None,
    });
    rows
}

/// A row for each origin, and one for the hunt.
pub fn of_others<'a>(judged: &[&'a Judged]) -> Vec<Row<'a>> {
    grouped(judged.iter().copied(), |it: &Judged| match it.case.group {
        Group::Hunt => tr!("small, random", "작은 무작위"),
        _ => origin_label(it.case.origin),
    })
}

fn grouped<'a>(
    judged: impl Iterator<Item = &'a Judged>,
    label: fn(&Judged) -> String,
) -> Vec<Row<'a>> {
    let mut rows: Vec<Row<'a>> = Vec::new();
    for it in judged {
        let label = label(it);
        match rows.iter_mut().rfind(|row| row.label == label) {
            Some(row) => row.cases.push(it),
            None => rows.push(Row { label, cases: vec![it], grade: None }),
        }
    }
    rows
}

fn fixture_label(judged: &Judged) -> String {
    match &judged.case.group {
        Group::Folder(folder) => printable(folder),
        _ => origin_label(judged.case.origin),
    }
}

fn origin_label(origin: Origin) -> String {
    match origin {
        Origin::Sample => tr!("samples", "예제"),
        Origin::Own => tr!("your cases", "내 케이스"),
        Origin::Generated => tr!("generated", "생성한 케이스"),
        Origin::Archive => tr!("archive", "아카이브"),
        Origin::Package => tr!("package", "패키지"),
        Origin::Limits => tr!("at the limits", "최대 입력"),
        Origin::Found => tr!("stress found", "찾아 둔 반례"),
    }
}

impl Columns {
    pub fn of(rows: &[Row<'_>]) -> Self {
        let label = rows.iter().map(|row| measure_text_width(&row.label)).max().unwrap_or(0);
        let score = rows.iter().map(|row| measure_text_width(&row.score())).max().unwrap_or(0);
        Self { label: label.clamp(LABEL_COLUMNS.0, LABEL_COLUMNS.1), score }
    }
}

impl Row<'_> {
    fn failures(&self) -> impl Iterator<Item = &Judged> {
        self.cases.iter().copied().filter(|it| it.result.verdict != Verdict::Ac)
    }

    fn verdict(&self) -> Verdict {
        let is_checked = self.cases.iter().any(|it| it.result.checked);
        let passed = if is_checked { Verdict::Ac } else { Verdict::Nv };
        let of_cases = self.failures().next().map_or(passed, |it| it.result.verdict);
        self.grade.map_or(of_cases, |grade| grade.verdict)
    }

    fn has_passed(&self) -> bool {
        matches!(self.verdict(), Verdict::Ac | Verdict::Nv)
    }

    fn score(&self) -> String {
        self.grade.as_ref().map(score).unwrap_or_default()
    }

    /// It ends with the cases that failed, or else with the slowest.
    pub fn show(&self, columns: Columns, limits: Limits) -> String {
        let Some(slowest) = self.cases.iter().copied().max_by_key(|it| it.result.cpu) else {
            return String::new();
        };
        let memory_kb = self.cases.iter().map(|it| it.result.memory_kb).max().unwrap_or(0);
        let failures = Vec::from_iter(self.failures());
        let tally = format!("{}/{}", self.cases.len() - failures.len(), self.cases.len());
        let label = pad(&cut_start(&self.label, columns.label), columns.label);
        let score =
            if columns.score == 0 { String::new() } else { pad(&self.score(), columns.score + 1) };
        let named = if failures.is_empty() { vec![slowest] } else { failures };
        let names = named.iter().map(|it| it.case.name().rsplit('/').next().unwrap_or_default());
        let names = printable(&Vec::from_iter(names).join(", "));
        let measures = measures(slowest.result.cpu, memory_kb, limits);
        line(self.verdict(), &format!("{label} {score}{tally:>7}{measures}"), &names)
    }
}

pub fn of_case(result: &CaseResult, name_columns: usize, limits: Limits) -> String {
    let name = pad(&cut_start(&printable(&result.name), name_columns), name_columns);
    let remark =
        if result.checked { printable(&result.message) } else { tr!("unchecked", "답 미확인") };
    line(result.verdict, &(name + &measures(result.cpu, result.memory_kb, limits)), &remark)
}

fn measures(cpu: Duration, memory_kb: u64, limits: Limits) -> String {
    let (milliseconds, megabytes) = (cpu.as_secs_f64() * 1000.0, memory_kb as f64 / 1024.0);
    let (most_time, most_memory) = (limits.time.as_millis(), limits.memory_mb);
    // What is measured may have one digit more than its limit, and has one decimal.
    let (time, memory) = (most_time.to_string().len() + 3, most_memory.to_string().len() + 3);
    format!(
        " {milliseconds:time$.1}{DIM} / {most_time} ms{DIM:#} {megabytes:memory$.1}{DIM} / {most_memory} MB{DIM:#}"
    )
}

fn line(verdict: Verdict, middle: &str, remark: &str) -> String {
    let style = verdict_style(verdict);
    let start = format!("  {style}{verdict:3}{style:#} {middle}  ");
    let room = terminal::columns().saturating_sub(measure_text_width(&start));
    (start + &if room > 1 { cut(remark, room) } else { String::new() }).trim_end().to_owned()
}

/// Empty if there is none.
pub fn score(grade: &Grade) -> String {
    match (grade.score, grade.best) {
        (Some(score), Some(best)) if best > score => {
            tr!("score {score}/{best}", "{score}/{best}점")
        }
        (Some(score), _) => tr!("score {score}", "{score}점"),
        (None, _) => String::new(),
    }
}
