//! Shows the rows of a run: the fixtures' as soon as those are judged, and the others' at its end.

use boj_cases::{Case, Judged, Origin};
use boj_judge::{CaseResult, Limits};
use boj_pipeline::{Event, Outcome, Plan};
use console::measure_text_width;

use super::rows::{self, Columns, Row};

/// With the heading, the basis and the verdict, a run that passes takes twelve lines.
const MOST_ROWS: usize = 7;
const MOST_NAME_COLUMNS: usize = 36;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Groups,
    Cases,
}

pub struct Listing<'a> {
    plan: &'a Plan,
    detail: Detail,
    limits: Limits,
    name_columns: usize,
    fixtures: Vec<Judged>,
    /// Set once the fixtures' rows are shown.
    columns: Option<Columns>,
}

impl<'a> Listing<'a> {
    pub fn new(plan: &'a Plan, detail: Detail) -> Self {
        // Later cases are not known yet, and their names are long.
        let names = plan.fixtures.found.iter().map(|case| measure_text_width(&case.name));
        let least = if Self::other_rows(plan) > 0 { MOST_NAME_COLUMNS } else { 0 };
        let name_columns = names.fold(least, usize::max).min(MOST_NAME_COLUMNS);
        Self {
            plan,
            detail,
            limits: plan.limits,
            name_columns,
            fixtures: Vec::new(),
            columns: None,
        }
    }

    /// The lines that `event` completes.
    pub fn after(&mut self, event: Event<'_>) -> Vec<String> {
        let Event::Judged(case, result, limits) = event else { return Vec::new() };
        self.limits = limits;
        if self.detail == Detail::Cases {
            return vec![rows::of_case(result, self.name_columns, limits)];
        }
        if !is_fixture(case) {
            return Vec::new();
        }
        self.fixtures.push(Judged { case: case.clone(), result: result.clone(), excuse: None });
        if self.fixtures.len() < self.plan.fixtures.found.len() {
            return Vec::new();
        }
        let fixtures = std::mem::take(&mut self.fixtures);
        self.fixture_lines(&Vec::from_iter(&fixtures))
    }

    /// The lines that are not shown yet.
    pub fn rest(mut self, outcome: &Outcome) -> Vec<String> {
        if self.detail == Detail::Cases && outcome.grades.is_none() {
            return Vec::new();
        }
        let (fixtures, others): (Vec<&Judged>, Vec<&Judged>) =
            outcome.judged.iter().partition(|it| is_fixture(&it.case));
        let mut lines = Vec::from_iter((self.detail == Detail::Cases).then(String::new));
        if self.columns.is_none() {
            lines.extend(self.fixture_lines(&fixtures));
        }
        lines.extend(self.lines(&rows::of_others(&others)));
        lines
    }

    fn fixture_lines(&mut self, fixtures: &[&Judged]) -> Vec<String> {
        let results = || Vec::<CaseResult>::from_iter(fixtures.iter().map(|it| it.result.clone()));
        let grades = self.plan.grading.as_ref().and_then(|grading| grading.grade(&results()));
        let most = match self.detail {
            Detail::Groups => MOST_ROWS.saturating_sub(Self::other_rows(self.plan)).max(2),
            Detail::Cases => usize::MAX,
        };
        self.lines(&rows::of_fixtures(fixtures, grades.as_ref(), most))
    }

    fn lines(&mut self, rows: &[Row<'_>]) -> Vec<String> {
        let columns = *self.columns.get_or_insert_with(|| Columns::of(rows));
        rows.iter().map(|row| row.show(columns, self.limits)).collect()
    }

    fn other_rows(plan: &Plan) -> usize {
        let sources = [plan.has_generator(), plan.archive.is_some(), plan.has_validator()];
        let hunt = sources.contains(&true);
        usize::from(hunt) + sources.into_iter().filter(|&is_there| is_there).count()
    }
}

fn is_fixture(case: &Case) -> bool {
    matches!(case.origin, Origin::Sample | Origin::Own | Origin::Package)
}
