//! Gives each group of cases its verdict and its score, for packages and subtasks alike.

pub(crate) mod grader;
pub(crate) mod points;

use std::collections::{BTreeMap, BTreeSet};

use boj_judge::{Case, CaseResult, Flaw, Verdict};
use boj_workspace::Points;

use grader::{Grader, Objective};
use points::{Aggregation, Worth};

/// Sums of fractions are this far from a whole score.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub struct Grading {
    pub(crate) top: Group,
    pub(crate) scheme: Scheme,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// `JE` also stands for a score that the rules do not allow.
    pub verdict: Verdict,
    /// Only a scoring problem has one.
    pub score: Option<f64>,
    /// The best score, where that is known.
    pub best: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grades {
    pub whole: Grade,
    /// Each group, before those inside it.
    pub groups: Vec<(String, Grade)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scheme {
    /// By each group's [`Grader`]. A pass-fail problem has no objective.
    Grader(Option<Objective>),
    /// By each group's [`Worth`]. In a pass-fail problem no group has one.
    Points,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Group {
    pub name: String,
    pub members: Vec<Member>,
    pub grader: Grader,
    pub worth: Option<Worth>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Member {
    Case(String),
    Group(Group),
}

/// A case's verdict, and the score that its checker gave.
type Marks<'a> = BTreeMap<&'a str, (Verdict, Option<f64>)>;

impl Grading {
    /// Each subtask is a folder of `cases`, and earns its points if all of those pass.
    pub fn of_subtasks(subtasks: &BTreeMap<String, Points>, cases: &[Case]) -> Result<Self, Flaw> {
        let mut groups = Vec::new();
        for (folder, &Points(most)) in subtasks {
            let name = folder.replace('\\', "/").trim_matches('/').to_owned();
            let inside = cases.iter().filter(|case| is_inside(&case.name, &name));
            let members = Vec::from_iter(inside.map(|case| Member::Case(case.name.clone())));
            let folders = cases.iter().filter_map(|it| Some(it.name.rsplit_once('/')?.0.into()));
            if members.is_empty() {
                return Err(Flaw::EmptySubtask(name, folders.collect()));
            }
            let worth = Some(Worth::new(most, Aggregation::PassFail));
            groups.push(Group { name, members, worth, ..Group::default() });
        }
        groups.sort_by(|left, right| boj_judge::natural_order(&left.name, &right.name));
        let members = groups.into_iter().map(Member::Group).collect();
        let top = Group { members, worth: Some(Worth::total()), ..Group::default() };
        Ok(Self { top, scheme: Scheme::Points })
    }

    /// `None` unless every case of the groups has a result. Any other result earns nothing, but
    /// the whole is not accepted if it failed.
    pub fn grade(&self, results: &[CaseResult]) -> Option<Grades> {
        let mut marks =
            Marks::from_iter(results.iter().map(|it| (&*it.name, (it.verdict, it.score))));
        if !self.top.cases().iter().all(|case| marks.contains_key(case)) {
            return None;
        }
        points::fail_dependents(&self.top, &mut marks);
        let unchecked =
            BTreeSet::from_iter(results.iter().filter(|it| !it.checked).map(|it| &*it.name));
        let grade_of = |group: &Group, cases: Vec<&str>| {
            let verdicts = Vec::from_iter(cases.iter().map(|case| marks[case].0));
            let failure = verdicts.iter().copied().find(|verdict| *verdict != Verdict::Ac);
            let grade = match self.scheme {
                Scheme::Grader(objective) => grader::grade(group, &marks, failure, objective),
                Scheme::Points => points::grade(group, &marks, failure),
            };
            let verdict = match grade.verdict {
                _ if verdicts.contains(&Verdict::Je) => Verdict::Je,
                Verdict::Ac if cases.iter().all(|case| unchecked.contains(case)) => Verdict::Nv,
                verdict => verdict,
            };
            let rounded = |score: f64| (score * 1e6).round() / 1e6 + 0.0;
            Grade { verdict, score: grade.score.map(rounded), best: grade.best.map(rounded) }
        };
        let groups = self.top.all_groups().into_iter().skip(1);
        let groups = Vec::from_iter(groups.map(|it| (it.name.clone(), grade_of(it, it.cases()))));
        let mut whole = grade_of(&self.top, results.iter().map(|it| &*it.name).collect());
        if groups.iter().any(|(_, grade)| grade.verdict == Verdict::Je) {
            whole.verdict = Verdict::Je;
        }
        Some(Grades { whole, groups })
    }
}

impl Grades {
    pub fn reach(&self, Points(intended): Points) -> bool {
        let score = self.whole.score.filter(|_| self.whole.verdict != Verdict::Je);
        score.is_some_and(|score| !is_below(score, intended))
    }
}

impl Group {
    pub fn subgroups(&self) -> impl Iterator<Item = &Self> {
        self.members
            .iter()
            .filter_map(|it| if let Member::Group(it) = it { Some(it) } else { None })
    }

    /// Itself first.
    pub fn all_groups(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.subgroups().flat_map(Self::all_groups)).collect()
    }

    pub fn cases(&self) -> Vec<&str> {
        let cases = self.members.iter().flat_map(|member| match member {
            Member::Case(name) => vec![name.as_str()],
            Member::Group(group) => group.cases(),
        });
        cases.collect()
    }

    /// What a solution that passes every case would get.
    fn perfect_marks(&self) -> Marks<'_> {
        self.cases().into_iter().map(|case| (case, (Verdict::Ac, None))).collect()
    }
}

/// Whether the case or the group called `name` lies in `group`, at any depth.
pub fn is_inside(name: &str, group: &str) -> bool {
    name.strip_prefix(group).is_some_and(|rest| rest.starts_with('/'))
}

fn is_below(score: f64, other: f64) -> bool {
    other - score > ROUNDING * score.abs().max(1.0)
}
