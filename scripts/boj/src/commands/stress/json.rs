//! The `--json` form of a stress test. Fields may be added, never changed.

use std::fs;
use std::path::Path;

use anyhow::Result;
use boj_cases::Basis;
use boj_judge::Verdict;
use boj_pipeline::{Outcome, Plan};
use boj_stress::Summary;
use boj_workspace::ProblemId;
use serde::Serialize;

/// What does not apply is `null`.
#[derive(Serialize)]
pub struct JsonStress {
    problem: Option<String>,
    verdict: Verdict,
    seed: u64,
    runs: u64,
    input: Option<String>,
    expected: Option<String>,
    output: Option<String>,
    distinct: u64,
    message: Option<String>,
    stderr: Option<String>,
    basis: Basis,
    pub repeat: Option<String>,
    pub saved: Option<String>,
}

impl JsonStress {
    pub fn new(
        plan: &Plan,
        seed: u64,
        outcome: &Outcome,
        summary: Option<&Summary>,
    ) -> Result<Self> {
        let read = |path: Option<&Path>| {
            let bytes = path.map(fs::read).transpose();
            bytes.map(|bytes| bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
        };
        let (case, failure) = outcome.failure().map(|it| (&it.case.files, &it.result)).unzip();
        Ok(Self {
            problem: plan.id.as_ref().map(ProblemId::to_string),
            verdict: outcome.verdict(),
            seed,
            runs: summary.map_or(0, |summary| summary.runs),
            input: read(case.map(|case| &*case.input))?,
            expected: read(case.and_then(|case| case.expected.as_deref()))?,
            output: read(failure.and_then(|failure| failure.output.as_deref()))?,
            distinct: summary.map_or(0, |summary| summary.distinct),
            message: outcome.compile_errors().map(str::to_owned).or(outcome.failure_message()),
            stderr: failure.map(|failure| failure.stderr.clone()),
            basis: outcome.basis,
            repeat: None,
            saved: None,
        })
    }
}
