//! Checks a `judge/` folder itself: its validator against the inputs, its cases against mistakes.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use boj_files::{Fingerprint, display_path, read_source, write_atomic};
use boj_judge::{Case, Comparison, Program, Verdict};

use crate::{Built, Exam};

const DECLARATION: &str = "verdict:";
const DECLARATION_LINES: usize = 20;

impl Exam<'_> {
    /// Every fixture passes the validator. Generated cases do so as they are made.
    pub fn audit_inputs(&self) -> Result<()> {
        let problem = self.problem.context("only a problem has a validator")?;
        let inputs: Vec<Case> = self.fixtures()?;
        self.workbench.validate_cases(problem, &inputs)?;
        self.generated(&|_| {}).map(drop)
    }

    /// The first case that rejects the program at `path` gives the verdict that it declares.
    pub fn audit_wrong_solution(&self, path: &Path) -> Result<()> {
        let declared = declared_verdict(path)?;
        let program = match self.workbench.build_helper(self.problem, path)? {
            Built::Ready(wrong) => wrong.program,
            Built::Rejected(_) if declared == Verdict::Ce => return Ok(()),
            Built::Rejected(errors) => bail!("{} does not compile:\n{errors}", display_path(path)),
        };
        let cases = [self.fixtures()?, self.generated(&|_| {})?].concat();

        // A time-out takes its whole limit to show, so a pass is remembered until anything changes.
        let state = self.state(&program, &cases).and(declared.to_string()).to_string();
        let record = self.workbench.cache().join("audits").join(self.workbench.slot(path));
        if fs::read_to_string(&record).is_ok_and(|passed| passed == state) {
            return Ok(());
        }
        let judge = self.judge_into(&program, "wrong");
        let mut results = cases.iter().map(|case| judge.case(&program, case));
        let failure = results.find(|result| !matches!(result, Ok(ok) if ok.verdict == Verdict::Ac));
        let path = display_path(path);
        match failure.transpose()? {
            None => ensure!(
                declared == Verdict::Ac,
                "{path} declares {declared}, but every case passes"
            ),
            Some(failure) => ensure!(
                failure.verdict == declared,
                "{path} declares {declared}, but gets {} on {}: {}",
                failure.verdict,
                failure.name,
                failure.message
            ),
        }
        write_atomic(&record, state)
    }

    fn state(&self, program: &Program, cases: &[Case]) -> Fingerprint {
        let comparison = match &self.comparison {
            Comparison::Checker(judge, protocol) | Comparison::Interactor(judge, protocol) => {
                format!("{} {protocol:?}", judge.fingerprint())
            }
            Comparison::InteractorAndChecker { interactor, checker, protocol } => {
                format!("{} {} {protocol:?}", interactor.fingerprint(), checker.fingerprint())
            }
            plain => format!("{plain:?}"),
        };
        let start = (Fingerprint::of_tool().join(program.fingerprint()))
            .and(comparison)
            .and(format!("{:?}", self.limits(program)));
        let files = cases.iter().flat_map(|case| [&case.input].into_iter().chain(&case.expected));
        files.fold(start, |state, file| state.join(Fingerprint::of_stamp(file)))
    }
}

fn declared_verdict(path: &Path) -> Result<Verdict> {
    let text = read_source(path)?.to_lowercase();
    let word = text.lines().take(DECLARATION_LINES).find_map(|line| {
        let after = line.split_once(DECLARATION)?.1;
        after.split(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty())
    });
    word.and_then(|word| word.to_uppercase().parse().ok()).with_context(|| {
        let path = display_path(path);
        format!("{path} must say `{DECLARATION} WA` (or TLE, RE, ...) in its first {DECLARATION_LINES} lines")
    })
}
