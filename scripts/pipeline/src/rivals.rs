//! All the solutions of one problem, judged on the same cases.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use boj_cases::Basis;
use boj_files::display_path;
use boj_judge::{Profile, Verdict};
use boj_workspace::ProblemId;
use serde::Serialize;

use crate::approaches;
use crate::event::Observer;
use crate::judge::judge;
use crate::judging::Judging;
use crate::plan::Plan;
use crate::submission::Submission;
use crate::words::Error;

/// One solution among several.
pub struct Rival {
    pub name: String,
    kind: Kind,
}

enum Kind {
    Main,
    Variant(ProblemId),
    File(PathBuf),
}

/// How a solution did, up to its first failure.
#[derive(Serialize)]
pub struct Score {
    pub name: String,
    pub verdict: Verdict,
    /// The most that a case took. After a compile error there is none.
    pub cpu_ms: Option<f64>,
    pub memory_kb: Option<u64>,
    /// The size of the file that would be submitted.
    pub bytes: Option<u64>,
    pub basis: Basis,
    /// The one that failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

impl Rival {
    /// The problem's own solution, its approaches, its variants with theirs, and then `files`.
    pub fn all(plan: &Plan, files: &[PathBuf]) -> Result<Vec<Self>> {
        let (env, mut rivals) = (&plan.env, Vec::new());
        if let Some(problem) = &plan.problem {
            let approach = |prefix: &str, path: PathBuf| {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                Self { name: format!("{prefix}approaches/{stem}"), kind: Kind::File(path) }
            };
            rivals.push(Self { name: "src/main".to_owned(), kind: Kind::Main });
            rivals.extend(approaches::of(env, problem).into_iter().map(|path| approach("", path)));
            let family = |id: &ProblemId| id.original().unwrap_or_else(|| id.clone());
            let is_variant =
                |id: &ProblemId| *id != problem.id && family(id) == family(&problem.id);
            for id in env.workspace()?.problem_ids()?.into_iter().filter(is_variant) {
                let its = env.problem(Some(&id)).map(|it| approaches::of(env, &it));
                let prefix = format!("{id}/");
                rivals.push(Self { name: id.to_string(), kind: Kind::Variant(id) });
                rivals.extend(its.into_iter().flatten().map(|path| approach(&prefix, path)));
            }
        }
        for path in files {
            ensure!(path.is_file(), Error::NotAFile(path.clone()));
            rivals.push(Self { name: display_path(path), kind: Kind::File(path.clone()) });
        }
        Ok(rivals)
    }

    pub fn score(&self, plan: &Plan, observer: Observer<'_>) -> Result<Score> {
        let (mut plan, mut file) = (plan.clone(), None);
        match &self.kind {
            Kind::Main => {}
            Kind::File(path) => file = Some(path.as_path()),
            Kind::Variant(id) => {
                // These may not be the variant's own cases and limits.
                (plan.problem, plan.is_overridden) = (Some(plan.env.problem(Some(id))?), true);
            }
        }
        let submission = Submission::new(&Arc::new(plan), file.map(Path::to_owned), Profile::Judge);
        let outcome = judge(&submission, &Judging::quick(), observer)?;

        let bundle = outcome.solution().and_then(|solution| solution.bundle.as_ref());
        let file_size = || Some(fs::metadata(file?).ok()?.len());
        Ok(Score {
            name: self.name.clone(),
            verdict: outcome.verdict(),
            cpu_ms: outcome.slowest().map(|time| time.as_micros() as f64 / 1000.0),
            memory_kb: outcome.peak_memory_kb(),
            bytes: bundle.map(|bundle| bundle.text.len() as u64).or_else(file_size),
            case: outcome.failure().map(|failure| failure.result.name.clone()),
            message: outcome.compile_errors().map(str::to_owned).or(outcome.failure_message()),
            basis: outcome.basis,
        })
    }
}
