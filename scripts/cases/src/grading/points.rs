//! Scores as subtasks have them, and as the package format has them from 2023-07 on.

use boj_judge::Verdict;

use super::{Grade, Group, Marks, is_below};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aggregation {
    PassFail,
    Sum,
    Min,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Worth {
    /// It may be infinite.
    pub most: f64,
    pub aggregation: Aggregation,
    /// Earlier groups that must pass.
    pub required: Vec<String>,
}

impl Worth {
    pub fn new(most: f64, aggregation: Aggregation) -> Self {
        Self { most, aggregation, required: Vec::new() }
    }

    /// Of the group that holds all the others.
    pub fn total() -> Self {
        Self::new(f64::INFINITY, Aggregation::Sum)
    }
}

/// A group that lacks what it requires counts as not run, so it fails those that require it too.
pub(super) fn fail_dependents<'a>(top: &'a Group, marks: &mut Marks<'a>) {
    let groups = top.all_groups();
    for group in &groups {
        let Some(worth) = &group.worth else { continue };
        let required = groups.iter().filter(|it| worth.required.contains(&it.name));
        let mut verdicts = required.flat_map(|it| it.cases()).map(|case| marks[case].0);
        if let Some(failure) = verdicts.find(|it| !matches!(it, Verdict::Ac | Verdict::Pc)) {
            for case in group.cases() {
                if matches!(marks[case].0, Verdict::Ac | Verdict::Pc) {
                    marks.insert(case, (failure, None));
                }
            }
        }
    }
}

/// `failure` is the verdict of the group's first failing case.
pub(super) fn grade(group: &Group, marks: &Marks<'_>, failure: Option<Verdict>) -> Grade {
    let verdict = failure.unwrap_or(Verdict::Ac);
    let Some(worth) = &group.worth else { return Grade { verdict, score: None, best: None } };
    let (score, best) = (score(group, worth, marks), score(group, worth, &group.perfect_marks()));
    let falls_short = |score: f64| best.map_or(failure.is_some(), |best| is_below(score, best));
    let verdict = match score {
        None => Verdict::Je,
        Some(score) if falls_short(score) && (score > 0.0 || failure.is_none()) => Verdict::Pc,
        Some(_) => verdict,
    };
    Grade { verdict, score, best }
}

/// `None` if a score passes its maximum, or if there is no maximum and the validator gave none.
fn score(group: &Group, worth: &Worth, marks: &Marks<'_>) -> Option<f64> {
    let within = |score: f64, most: f64| {
        (score.is_finite() && score >= 0.0 && !is_below(most, score)).then_some(score)
    };
    let cases = group.cases();
    let each = match worth.aggregation {
        Aggregation::PassFail => {
            let passes = cases.iter().all(|case| marks[case].0 == Verdict::Ac);
            return Some(if passes { worth.most } else { 0.0 });
        }
        Aggregation::Sum => worth.most / cases.len() as f64,
        Aggregation::Min => worth.most,
    };
    let of_case = |case: &&str| match marks[case] {
        (Verdict::Ac, score) => within(score.unwrap_or(each), each),
        (Verdict::Pc, share) => within(share.unwrap_or(0.0) * each, each),
        _ => Some(0.0),
    };
    let inner = group.subgroups().filter_map(|it| Some(score(it, it.worth.as_ref()?, marks)));
    let mut scores: Vec<f64> = inner.collect::<Option<_>>()?;
    if scores.is_empty() {
        scores = cases.iter().map(of_case).collect::<Option<_>>()?;
    }
    let score = match worth.aggregation {
        Aggregation::Min => scores.into_iter().reduce(f64::min)?,
        _ => scores.into_iter().sum(),
    };
    within(score, worth.most)
}
