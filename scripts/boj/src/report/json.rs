//! The `--json` form of a verdict. Fields may be added, never changed.

use std::time::Duration;

use boj_judge::{CaseResult, Verdict};
use boj_pipeline::Report;
use boj_workspace::Problem;
use serde::Serialize;

#[derive(Serialize)]
pub struct JsonReport<'a> {
    problem: Option<String>,
    verdict: Verdict,
    cases: Vec<JsonCase<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonCase<'a> {
    name: &'a str,
    verdict: Verdict,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kb: u64,
    message: String,
    #[serde(skip_serializing_if = "str::is_empty")]
    stderr: &'a str,
}

impl<'a> JsonReport<'a> {
    pub fn judged(problem: Option<&Problem>, report: &'a Report) -> Self {
        let mut cases: Vec<JsonCase<'a>> = report.results.iter().map(JsonCase::new).collect();
        let failure = cases.iter_mut().find(|case| case.verdict != Verdict::Ac);
        if let Some((failure, panic)) = failure.zip(report.panic.as_ref()) {
            failure.message += &format!("; {panic}");
        }
        Self { problem: id(problem), verdict: report.verdict(), cases, message: None }
    }

    pub fn compile_error(problem: Option<&Problem>, errors: &'a str) -> Self {
        Self {
            problem: id(problem),
            verdict: Verdict::Ce,
            cases: Vec::new(),
            message: Some(errors),
        }
    }
}

impl<'a> JsonCase<'a> {
    fn new(result: &'a CaseResult) -> Self {
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        Self {
            name: &result.name,
            verdict: result.verdict,
            cpu_ms: milliseconds(result.cpu),
            wall_ms: milliseconds(result.wall),
            memory_kb: result.memory_kb,
            message: result.message.clone(),
            stderr: if result.verdict == Verdict::Ac { "" } else { &result.stderr },
        }
    }
}

fn id(problem: Option<&Problem>) -> Option<String> {
    problem.map(|problem| problem.id.to_string())
}
