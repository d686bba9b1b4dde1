//! A row for each group of cases, or for each case.

use std::time::Duration;

use boj_cases::grading::{Grade, is_inside};
use boj_cases::{Case, Group, Judged, Origin};
use boj_files::{printable, tr};
use boj_judge::{CaseResult, Limits, Verdict};
use boj_pipeline::{Outcome, Plan};
use console::measure_text_width;

use super::verdict_style;
use crate::table::Table;
use crate::terminal::{self, DIM, cut, cut_start, pad};

/// With its heading, its grounds and its verdict, a run that passes takes twelve lines.
const MOST_ROWS: usize = 7;
const LABEL_COLUMNS: usize = 18;
const NAME_COLUMNS: usize = 38;

struct Row<'a> {
    label: String,
    grade: Option<Grade>,
    cases: Vec<&'a Judged>,
}

pub fn of_groups(outcome: &Outcome, limits: Limits) -> String {
    let mut rows = groups(outcome);
    // Where points were lost, each group's are worth a row.
    let has_score = outcome.grades.as_ref().is_some_and(|grades| grades.whole.score.is_some());
    if !has_score || outcome.verdict() == Verdict::Ac {
        join_folders(&mut rows);
    }
    let mut table = Table::new("<<<>>>", []);
    rows.iter().for_each(|row| table.row(row.cells(limits)));
    let room = terminal::columns().saturating_sub(table.width() + 2).max(1);
    let table = table.to_string();
    let lines = table.lines().skip(1).zip(&rows);
    Vec::from_iter(lines.map(|(line, row)| format!("{line}  {}", row.names(room)))).join("\n")
}

/// A case counts in each graded group that holds it, or else in the row of its label.
fn groups(outcome: &Outcome) -> Vec<Row<'_>> {
    let mut rows: Vec<Row<'_>> = Vec::new();
    for judged in &outcome.judged {
        let graded = outcome.grades.iter().flat_map(|grades| &grades.groups);
        let holders = graded.filter(|(name, _)| is_inside(judged.case.name(), name));
        let mut heads = Vec::from_iter(holders.map(|(name, it)| (printable(name), Some(*it))));
        heads.extend(heads.is_empty().then(|| (label(&judged.case), None)));
        for (label, grade) in heads {
            match rows.iter_mut().rfind(|row| row.label == label && row.grade == grade) {
                Some(row) => row.cases.push(judged),
                None => rows.push(Row { label, grade, cases: vec![judged] }),
            }
        }
    }
    rows.sort_by_key(|row| row.cases[0].case.origin != Origin::Sample);
    rows
}

/// Makes one row of the last folders that passed, if there are too many rows.
fn join_folders(rows: &mut Vec<Row<'_>>) {
    let is_spare = |row: &Row<'_>| {
        matches!(row.cases[0].case.group, Group::Folder(_)) && row.failures().is_empty()
    };
    let spare = (0..rows.len()).rev().filter(|&at| is_spare(&rows[at]));
    let joined = Vec::from_iter(spare.take((rows.len() + 1).saturating_sub(MOST_ROWS)));
    let [_, .., first] = joined[..] else { return };
    let mut cases = Vec::from_iter(joined.iter().flat_map(|&at| rows.remove(at).cases));
    cases.sort_by_key(|it| it.case.name());
    cases.dedup_by_key(|it| it.case.name());
    let label = tr!("{} more groups", "그 외 {}개 그룹", joined.len());
    rows.insert(first, Row { label, grade: None, cases });
}

fn label(case: &Case) -> String {
    match (case.origin, &case.group) {
        (Origin::Own | Origin::Package, Group::Folder(folder)) => printable(folder),
        (_, Group::Hunt) => tr!("small, random", "작은 무작위"),
        (Origin::Sample, _) => tr!("samples", "예제"),
        (Origin::Own, _) => tr!("your cases", "내 케이스"),
        (Origin::Generated, _) => tr!("generated", "생성한 케이스"),
        (Origin::Archive, _) => tr!("archive", "아카이브"),
        (Origin::Package, _) => tr!("package", "패키지"),
        (Origin::Limits, _) => tr!("at the limits", "최대 입력"),
        (Origin::Found, _) => tr!("stress found", "찾아 둔 반례"),
    }
}

impl Row<'_> {
    fn failures(&self) -> Vec<&Judged> {
        self.cases.iter().copied().filter(|it| it.result.verdict != Verdict::Ac).collect()
    }

    /// Of the cases that failed, or else of the slowest.
    fn names(&self, room: usize) -> String {
        let name =
            |it: &&Judged| printable(it.case.name().trim_start_matches(it.case.origin.prefix()));
        let slowest = self.cases.iter().max_by_key(|it| it.result.cpu);
        match &self.failures()[..] {
            all @ [_, _, ..] => cut(&Vec::from_iter(all.iter().map(name)).join(", "), room),
            few => cut_start(&few.first().or(slowest).map(name).unwrap_or_default(), room),
        }
    }

    fn cells(&self, limits: Limits) -> [String; 6] {
        let (failures, results) = (self.failures(), self.cases.iter().map(|it| &it.result));
        let passed = if results.clone().any(|it| it.checked) { Verdict::Ac } else { Verdict::Nv };
        let verdict = failures.first().map_or(passed, |failure| failure.result.verdict);
        let memory_kb = results.clone().map(|it| it.memory_kb).max().unwrap_or_default();
        let cpu = results.map(|it| it.cpu).max().unwrap_or_default();
        let (time, memory) = measures(cpu, memory_kb, limits);
        let tally = format!("{}/{}", self.cases.len() - failures.len(), self.cases.len());
        [
            styled(self.grade.map_or(verdict, |grade| grade.verdict)),
            cut_start(&self.label, LABEL_COLUMNS),
            self.grade.as_ref().map(score).unwrap_or_default(),
            tally,
            time,
            memory,
        ]
    }
}

/// The width of the names in [`of_case`]. Those of cases that are yet to be made are long.
pub fn name_columns(plan: &Plan) -> usize {
    let makes_more = plan.has_generator() || plan.has_validator() || plan.archive.is_some();
    let widest = plan.fixtures.found.iter().map(|case| measure_text_width(&case.name)).max();
    widest.filter(|_| !makes_more).unwrap_or(NAME_COLUMNS).min(NAME_COLUMNS)
}

pub fn of_case(result: &CaseResult, name_columns: usize, limits: Limits) -> String {
    let name = pad(&printable(&result.name), name_columns);
    let (time, memory) = measures(result.cpu, result.memory_kb, limits);
    let remark =
        if result.checked { printable(&result.message) } else { tr!("unchecked", "답 미확인") };
    let start = format!("  {}  {name}  {time}  {memory}  ", styled(result.verdict));
    let room = terminal::columns().saturating_sub(measure_text_width(&start));
    (start + &cut(&remark, room.max(1))).trim_end().to_owned()
}

fn styled(verdict: Verdict) -> String {
    format!("{0}{verdict:3}{0:#}", verdict_style(verdict))
}

fn measures(cpu: Duration, memory_kb: u64, limits: Limits) -> (String, String) {
    let against = |value: f64, limit: String, unit: &str| {
        format!("{value:0$.1}{DIM} / {limit} {unit}{DIM:#}", limit.len() + 2)
    };
    let time = against(cpu.as_secs_f64() * 1000.0, limits.time.as_millis().to_string(), "ms");
    (time, against(memory_kb as f64 / 1024.0, limits.memory_mb.to_string(), "MB"))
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
