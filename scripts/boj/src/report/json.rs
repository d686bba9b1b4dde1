//! The `--json` form of a verdict. Fields may be added, never changed.

use std::time::Duration;

use boj_cases::grading::Grade;
use boj_cases::{Basis, Judged, Origin};
use boj_draw::Bound;
use boj_judge::Verdict;
use boj_pipeline::{Outcome, Plan};
use boj_workspace::ProblemId;
use serde::Serialize;

#[derive(Serialize)]
pub struct JsonReport<'a> {
    problem: Option<String>,
    verdict: Verdict,
    cases: Vec<JsonCase<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Vec<JsonGroup<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    basis: Basis,
    bounds: &'a [Bound],
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    caveats: Vec<String>,
}

#[derive(Serialize)]
struct JsonGroup<'a> {
    name: &'a str,
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
}

#[derive(Serialize)]
struct JsonCase<'a> {
    name: &'a str,
    origin: Origin,
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    checked: bool,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kb: u64,
    message: String,
    #[serde(skip_serializing_if = "str::is_empty")]
    stderr: &'a str,
}

impl<'a> JsonReport<'a> {
    pub fn new(plan: &Plan, outcome: &'a Outcome) -> Self {
        let mut cases: Vec<JsonCase<'a>> = outcome.judged.iter().map(JsonCase::new).collect();
        let failure = cases.iter_mut().find(|case| case.verdict != Verdict::Ac);
        if let Some((failure, message)) = failure.zip(outcome.failure_message()) {
            failure.message = message;
        }
        let problem = plan.id.as_ref().map(ProblemId::to_string);
        let grades = outcome.grades.as_ref();
        let group = |(name, grade): &'a (String, Grade)| JsonGroup {
            name,
            verdict: grade.verdict,
            score: grade.score,
        };
        Self {
            problem,
            verdict: outcome.verdict(),
            cases,
            groups: grades.map(|grades| grades.groups.iter().map(group).collect()),
            score: grades
                .map_or(outcome.failure().and_then(|it| it.result.score), |it| it.whole.score),
            basis: outcome.basis,
            bounds: &outcome.bounds,
            message: outcome.compile_errors(),
            caveats: outcome.caveats.iter().map(ToString::to_string).collect(),
        }
    }
}

impl<'a> JsonCase<'a> {
    fn new(Judged { case, result, .. }: &'a Judged) -> Self {
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        Self {
            name: &result.name,
            origin: case.origin,
            verdict: result.verdict,
            score: result.score,
            checked: result.checked,
            cpu_ms: milliseconds(result.cpu),
            wall_ms: milliseconds(result.wall),
            memory_kb: result.memory_kb,
            message: result.message.clone(),
            stderr: if result.verdict == Verdict::Ac { "" } else { &result.stderr },
        }
    }
}
