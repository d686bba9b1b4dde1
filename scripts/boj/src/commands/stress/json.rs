//! The `--json` form of a stress test. Fields may be added, never changed.

use std::fs;
use std::path::Path;

use anyhow::Result;
use boj_judge::Verdict;
use boj_pipeline::Report;
use boj_stress::{Finding, Outcome};
use boj_workspace::ProblemId;
use serde::Serialize;

/// What does not apply is `null`.
#[derive(Serialize)]
pub struct JsonStress {
    problem: Option<String>,
    pub verdict: Verdict,
    seed: u64,
    runs: u64,
    input: Option<String>,
    expected: Option<String>,
    output: Option<String>,
    distinct: u64,
    message: Option<String>,
    stderr: Option<String>,
    repeat: Option<String>,
    pub saved: Option<String>,
}

impl JsonStress {
    pub fn passed(id: Option<&ProblemId>, seed: u64, outcome: &Outcome) -> Self {
        Self {
            problem: id.map(ProblemId::to_string),
            verdict: Verdict::Ac,
            seed,
            runs: outcome.runs,
            input: None,
            expected: None,
            output: None,
            distinct: outcome.distinct,
            message: None,
            stderr: None,
            repeat: None,
            saved: None,
        }
    }

    pub fn compile_error(id: Option<&ProblemId>, seed: u64, errors: String) -> Self {
        let nothing_run = Self::passed(id, seed, &Outcome { runs: 0, distinct: 0, finding: None });
        Self { verdict: Verdict::Ce, message: Some(errors), ..nothing_run }
    }

    pub fn fail(&mut self, report: &Report, finding: &Finding, repeat: String) -> Result<()> {
        let read = |path: &Path| fs::read(path).map(|text| String::from_utf8_lossy(&text).into());
        let result = report.failure().unwrap_or(&finding.result);
        let hint = report.panic.as_ref().map(|panic| format!("; {panic}")).unwrap_or_default();
        self.verdict = result.verdict;
        self.input = Some(read(&finding.case.input)?);
        self.expected = finding.case.expected.as_deref().map(read).transpose()?;
        self.output = result.output.as_deref().map(read).transpose()?;
        self.message = Some(result.message.clone() + &hint);
        self.stderr = Some(result.stderr.clone());
        self.repeat = Some(repeat);
        Ok(())
    }
}
