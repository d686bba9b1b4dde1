//! The default grader of the legacy package format.

use boj_judge::Verdict::{self, Ac, Je, Mle, Ole, Pc, Re, Tle};

use super::{Grade, Group, Marks, Member, is_below};

/// `worst_error` takes the first of these that occurs.
const WORST_FIRST: [Verdict; 5] = [Je, Re, Mle, Tle, Ole];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Objective {
    Max,
    Min,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flag {
    WorstError,
    FirstError,
    AlwaysAccept,
    Sum,
    Avg,
    Min,
    Max,
    IgnoreSample,
    AcceptIfAnyAccepted,
}

/// One group's settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grader {
    pub continues: bool,
    pub flags: Vec<Flag>,
    pub accept_score: Option<f64>,
    pub reject_score: Option<f64>,
    pub range: Option<(f64, f64)>,
}

/// `failure` is the verdict of the group's first failing case.
pub(super) fn grade(
    group: &Group,
    marks: &Marks<'_>,
    failure: Option<Verdict>,
    objective: Option<Objective>,
) -> Grade {
    let graded = graded(group, marks, objective.is_some());
    let Some(objective) = objective else {
        return Grade { verdict: graded.err().unwrap_or(Ac), score: None, best: None };
    };
    let (least, most) = group.grader.range.unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
    // A validator's own scores have no bound but the one that `range` gives.
    let is_plain = marks.values().all(|(_, score)| score.is_none());
    let best = match objective {
        Objective::Max if is_plain => self::graded(group, &group.perfect_marks(), true).ok(),
        Objective::Max => Some(most).filter(|it| it.is_finite()),
        Objective::Min => Some(least).filter(|it| it.is_finite()),
    };
    let is_best = |score: f64| best.map(|best| !is_below(score, best) && !is_below(best, score));
    let verdict = match (graded, failure) {
        (Err(verdict), _) => verdict,
        (Ok(score), _) if is_below(score, least) || is_below(most, score) => Je,
        (Ok(score), Some(failure)) if score <= 0.0 && objective == Objective::Max => failure,
        (Ok(score), _) if is_best(score).unwrap_or(failure.is_none()) => Ac,
        (Ok(_), _) => Pc,
    };
    Grade { verdict, score: Some(graded.unwrap_or(0.0)), best }
}

/// The score of a group that is accepted, or the verdict of one that is not.
fn graded(group: &Group, marks: &Marks<'_>, is_scored: bool) -> Result<f64, Verdict> {
    let Grader { continues, flags, accept_score, reject_score, .. } = &group.grader;
    let accept_score = accept_score.unwrap_or(1.0);
    let mut results = Vec::new();
    for member in &group.members {
        let result = match member {
            Member::Group(it) if it.name == "sample" && flags.contains(&Flag::IgnoreSample) => {
                continue;
            }
            Member::Group(inner) => graded(inner, marks, is_scored),
            Member::Case(name) => match marks[name.as_str()] {
                (Ac, score) => Ok(score.unwrap_or(accept_score)),
                (Pc, Some(share)) if is_scored => Ok(share * accept_score),
                (verdict, _) => Err(verdict),
            },
        };
        results.push(result);
        if result.is_err() && !continues {
            break;
        }
    }

    let last_of = |modes: &[Flag]| flags.iter().copied().rfind(|flag| modes.contains(flag));
    let mut errors = results.iter().filter_map(|result| result.err());
    let rank = |it: &Verdict| WORST_FIRST.iter().take_while(|worse| *worse != it).count();
    let error = match last_of(&[Flag::WorstError, Flag::FirstError, Flag::AlwaysAccept]) {
        _ if flags.contains(&Flag::AcceptIfAnyAccepted) && results.iter().any(Result::is_ok) => {
            None
        }
        Some(Flag::AlwaysAccept) => None,
        Some(Flag::FirstError) => errors.next(),
        _ => errors.min_by_key(rank),
    };
    let scores = results.iter().map(|result| result.ok().or(*reject_score).unwrap_or(0.0));
    let score = match last_of(&[Flag::Sum, Flag::Avg, Flag::Min, Flag::Max]) {
        Some(Flag::Min) => scores.reduce(f64::min).unwrap_or(0.0),
        Some(Flag::Max) => scores.reduce(f64::max).unwrap_or(0.0),
        Some(Flag::Avg) => scores.sum::<f64>() / results.len().max(1) as f64,
        _ => scores.sum(),
    };
    error.map_or(Ok(score), Err)
}
