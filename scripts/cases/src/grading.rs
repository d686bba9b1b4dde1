//! Gives each group of a package its verdict and, in a scoring problem, its score.

use std::collections::BTreeMap;

use boj_judge::{CaseResult, Verdict};

use crate::package::Note;

const USUAL_MAX_SCORE: f64 = 100.0;
/// Sums of fractions fall this far short of a whole score.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub struct Grading {
    top: Group,
    scoring: Scoring,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    pub verdict: Verdict,
    /// Only a scoring problem has one.
    pub score: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grades {
    pub whole: Grade,
    /// Each folder under `data/`, before those inside it.
    pub groups: Vec<(String, Grade)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scoring {
    None,
    /// By the legacy format's default grader.
    Grader,
    /// By `max_score` and `score_aggregation`.
    Aggregation,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Group {
    pub name: String,
    pub has_config: bool,
    pub rules: Rules,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Member {
    Case(String),
    Group(Group),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    pub continues: bool,
    pub has_own_grader: bool,
    pub grader_flags: Vec<String>,
    pub accept_score: Option<f64>,
    pub reject_score: Option<f64>,
    pub range_end: Option<f64>,
    pub max_score: Option<f64>,
    pub aggregation: Option<String>,
    pub required: Vec<String>,
}

/// A case's verdict, and the score that its validator gave.
type Marks<'a> = BTreeMap<&'a str, (Verdict, Option<f64>)>;

impl Grading {
    pub(crate) fn new(top: Group, is_scored: bool, is_legacy: bool, notes: &mut Vec<Note>) -> Self {
        let any = |test: fn(&Rules) -> bool| top.all_groups().iter().any(|it| test(&it.rules));
        let scoring = if !is_scored {
            Scoring::None
        } else if any(|it| it.has_own_grader) {
            notes.push(Note::OwnGrader);
            Scoring::None
        } else if is_legacy || any(|it| it.accept_score.is_some() || !it.grader_flags.is_empty()) {
            Scoring::Grader
        } else {
            Scoring::Aggregation
        };
        Self { top, scoring }
    }

    /// `None` unless every case has a result.
    pub fn grade(&self, results: &[CaseResult]) -> Option<Grades> {
        let marks = Marks::from_iter(results.iter().map(|it| (&*it.name, (it.verdict, it.score))));
        self.top.cases().iter().all(|case| marks.contains_key(case)).then(|| {
            let groups = self.top.all_groups().into_iter().skip(1);
            let groups = groups.map(|it| (it.name.clone(), self.grade_of(it, &marks))).collect();
            Grades { whole: self.grade_of(&self.top, &marks), groups }
        })
    }

    fn grade_of(&self, group: &Group, marks: &Marks<'_>) -> Grade {
        let verdicts = Vec::from_iter(group.cases().iter().map(|case| marks[case].0));
        let first_failure = verdicts.iter().copied().find(|verdict| *verdict != Verdict::Ac);
        let verdict = first_failure.unwrap_or(Verdict::Ac);
        let perfect = Marks::from_iter(marks.keys().map(|case| (*case, (Verdict::Ac, None))));
        let (score, most) = match self.scoring {
            Scoring::None => (None, None),
            Scoring::Grader => {
                // A validator's own scores have no maximum but the one that `range` gives.
                let is_plain = marks.values().all(|(_, score)| score.is_none());
                let most = if is_plain { group.graded(&perfect) } else { group.rules.range_end };
                (Some(group.graded(marks).unwrap_or(0.0)), most)
            }
            Scoring::Aggregation => (group.aggregated(marks), group.aggregated(&perfect)),
        };
        let most = most.filter(|most| most.is_finite() && *most > 0.0);
        let falls_short = |score: f64| most.map(|most| score < most * (1.0 - ROUNDING));
        let is_partial = score.is_some_and(|score| match first_failure {
            None => falls_short(score) == Some(true),
            Some(_) => score > 0.0 && falls_short(score) != Some(false),
        });
        let verdict = match (verdicts.contains(&Verdict::Je), is_partial) {
            (true, _) => Verdict::Je,
            (false, true) => Verdict::Pc,
            (false, false) => verdict,
        };
        Grade { verdict, score: score.map(|score| (score * 1e6).round() / 1e6 + 0.0) }
    }
}

impl Group {
    fn subgroups(&self) -> impl Iterator<Item = &Self> {
        self.members
            .iter()
            .filter_map(|it| if let Member::Group(it) = it { Some(it) } else { None })
    }

    /// Itself first.
    fn all_groups(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.subgroups().flat_map(Self::all_groups)).collect()
    }

    fn cases(&self) -> Vec<&str> {
        let cases = self.members.iter().flat_map(|member| match member {
            Member::Case(name) => vec![name.as_str()],
            Member::Group(group) => group.cases(),
        });
        cases.collect()
    }

    /// The default grader's score, or `None` if it rejects the group.
    fn graded(&self, marks: &Marks<'_>) -> Option<f64> {
        let Rules { grader_flags: flags, accept_score, reject_score, .. } = &self.rules;
        let has = |flag: &str| flags.iter().any(|it| it == flag);
        let last_of =
            |modes: &[&str]| flags.iter().rfind(|it| modes.contains(&it.as_str())).cloned();
        let mut results = Vec::new();
        for member in &self.members {
            let result = match member {
                Member::Group(group) if group.name == "sample" && has("ignore_sample") => continue,
                Member::Group(group) => group.graded(marks),
                Member::Case(name) => match marks[name.as_str()] {
                    (Verdict::Ac, score) => Some(score.or(*accept_score).unwrap_or(1.0)),
                    (Verdict::Pc, share) => {
                        Some(share.unwrap_or(0.0) * accept_score.unwrap_or(1.0))
                    }
                    _ => None,
                },
            };
            results.push(result);
            if result.is_none() && !self.rules.continues {
                break;
            }
        }
        let mode = last_of(&["worst_error", "first_error", "no_errors", "always_accept"]);
        let is_accepted = results.iter().all(Option::is_some)
            || mode.is_some_and(|mode| mode == "always_accept")
            || has("accept_if_any_accepted") && results.iter().any(Option::is_some);
        let scores = Vec::from_iter(results.iter().map(|it| it.or(*reject_score).unwrap_or(0.0)));
        is_accepted.then(|| combine(last_of(&["sum", "avg", "min", "max"]).as_deref(), &scores))
    }

    /// `None` for the samples, and for a folder that only sorts a group's cases.
    fn aggregated(&self, marks: &Marks<'_>) -> Option<f64> {
        if self.name.is_empty() {
            return self.subgroups().find(|it| it.name == "secret")?.aggregated(marks);
        }
        let is_secret = self.name == "secret";
        if !(is_secret || self.has_config && self.name.starts_with("secret/")) {
            return None;
        }
        let passes = |case: &str| matches!(marks[case].0, Verdict::Ac | Verdict::Pc);
        let is_required = |case: &&&str| {
            let is_in =
                |group: &String| case.strip_prefix(group).is_some_and(|it| it.starts_with('/'));
            self.rules.required.iter().any(is_in)
        };
        if !marks.keys().filter(is_required).all(|case| passes(case)) {
            return Some(0.0);
        }
        let most = self.rules.max_score.or(is_secret.then_some(USUAL_MAX_SCORE));
        let (most, cases) = (most.filter(|most| most.is_finite()).unwrap_or(0.0), self.cases());
        let mode = self.rules.aggregation.as_deref().or(is_secret.then_some("sum"));
        if mode.is_none_or(|mode| mode == "pass-fail") {
            return Some(if cases.into_iter().all(passes) { most } else { 0.0 });
        }
        let mut scores = Vec::from_iter(self.subgroups().filter_map(|it| it.aggregated(marks)));
        if scores.is_empty() {
            let each = if mode == Some("sum") { most / cases.len() as f64 } else { most };
            scores.extend(cases.iter().map(|case| match marks[case] {
                (Verdict::Ac, score) => score.unwrap_or(each),
                (Verdict::Pc, share) => share.unwrap_or(0.0) * each,
                _ => 0.0,
            }));
        }
        Some(combine(mode, &scores))
    }
}

fn combine(mode: Option<&str>, scores: &[f64]) -> f64 {
    let all = scores.iter().copied();
    match mode {
        Some("min") => all.reduce(f64::min).unwrap_or(0.0),
        Some("max") => all.reduce(f64::max).unwrap_or(0.0),
        Some("avg") => all.sum::<f64>() / scores.len().max(1) as f64,
        _ => all.sum(),
    }
}
