//! Each problem's last verdict, and whether its files have changed since.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use boj_files::{Fingerprint, files_under, read_record, write_record};
use boj_judge::{Inputs, Profile, Verdict};
use boj_workspace::Problem;
use serde::{Deserialize, Serialize};

use crate::build::inputs_of_helpers;
use crate::cache::HISTORY;
use crate::environment::Environment;
use crate::judging::Selection;
use crate::outcome::Outcome;
use crate::plan::Plan;
use crate::submission::Submission;

#[derive(Debug, Serialize, Deserialize)]
pub struct LastRun {
    pub verdict: Verdict,
    /// Of the slowest case.
    pub cpu_ms: Option<f64>,
    failed_case: Option<String>,
    /// The local files that the build depended on.
    sources: Vec<PathBuf>,
    state: String,
    /// What only the builds could tell, such as the helpers' headers.
    #[serde(default)]
    discovered: Inputs,
    #[serde(default)]
    discovered_state: String,
}

pub struct History<'a> {
    env: &'a Environment,
    /// Hundreds of problems share the files of `shared`; each is read once.
    contents: HashMap<PathBuf, Fingerprint>,
    compiler: Option<Fingerprint>,
}

impl<'a> History<'a> {
    pub fn new(env: &'a Environment) -> Self {
        Self { env, contents: HashMap::new(), compiler: None }
    }

    pub fn last_run(&self, problem: &Problem) -> Option<LastRun> {
        read_record(&self.path(problem))
    }

    pub fn is_stale(&mut self, problem: &Problem, run: &LastRun) -> bool {
        self.state(problem, &run.sources) != run.state
            || self.discovered_state(&run.discovered) != run.discovered_state
    }

    fn path(&self, problem: &Problem) -> PathBuf {
        self.env.cache().join(HISTORY).join(self.env.slot(&problem.folder) + ".json")
    }

    /// Sources count by content; fixtures, which can be huge, by size and time.
    fn state(&mut self, problem: &Problem, sources: &[PathBuf]) -> String {
        let mut state = Fingerprint::default();
        let mut paths = files_under(&problem.own_judge_folder().0);
        if let Some(original) = &problem.original {
            paths.extend(files_under(&original.judge_folder().0));
            paths.push(original.manifest());
        }
        for path in paths.into_iter().chain(sources.to_vec()) {
            state = state.join(self.content(path));
        }
        let fixtures = files_under(&problem.fixtures);
        fixtures
            .iter()
            .fold(state, |state, path| state.join(Fingerprint::of_stamp(path)))
            .to_string()
    }

    fn discovered_state(&mut self, inputs: &Inputs) -> String {
        let version = || Fingerprint::of(self.env.builder().rustc_version().unwrap_or_default());
        let compiler = *self.compiler.get_or_insert_with(version);
        inputs.files.iter().fold(compiler, |sum, it| sum.join(self.content(it.clone()))).to_string()
    }

    fn content(&mut self, path: PathBuf) -> Fingerprint {
        let read = |path: &PathBuf| path.is_file().then(|| Fingerprint::of_file(path).ok())?;
        *self.contents.entry(path).or_insert_with_key(|path| read(path).unwrap_or_default())
    }
}

/// Notes a problem's files before a run, so that a save during the run leaves its verdict stale.
pub(crate) struct Recorder {
    path: PathBuf,
    sources: Vec<PathBuf>,
    state: String,
    last_failure: Option<String>,
    /// Passing fewer cases, or in another build, is not yet being accepted.
    can_accept: bool,
}

impl Recorder {
    /// Only a run of the problem as it is stored says anything about it.
    pub fn begin(submission: &Submission, cases: &Selection) -> Option<Self> {
        let plan = &submission.plan;
        let is_plain = submission.is_usual() && !plan.is_overridden;
        (is_plain && matches!(cases, Selection::All | Selection::Fixtures)).then_some(())?;
        let can_accept = *cases == Selection::All && submission.profile == Profile::Judge;
        let (mut history, problem) = (History::new(&plan.env), plan.problem.as_ref()?);
        let sources = submission.inputs();
        let last_failure = history.last_run(problem).and_then(|run| run.failed_case);
        let state = history.state(problem, &sources);
        Some(Self { path: history.path(problem), sources, state, last_failure, can_accept })
    }

    pub fn last_failure(&self) -> Option<&str> {
        self.last_failure.as_deref()
    }

    pub fn record(self, plan: &Plan, outcome: &Outcome) -> Result<()> {
        let Self { path, sources, state, last_failure, can_accept } = self;
        let verdict = outcome.verdict();
        if matches!(verdict, Verdict::Ac | Verdict::Nv)
            && (!can_accept || outcome.judged.is_empty())
        {
            return Ok(());
        }
        // After a compile error, `watch` still needs the case that failed before it.
        let failed_case = (outcome.failure().map(|failure| failure.result.name.clone()))
            .or(last_failure.filter(|_| verdict == Verdict::Ce));
        let cpu_ms = outcome.slowest().map(|time| time.as_micros() as f64 / 1000.0);
        let mut discovered = inputs_of_helpers(plan);
        if let Some(solution) = outcome.solution() {
            discovered.files.extend(solution.program.inputs().files.iter().cloned());
        }
        let discovered_state = History::new(&plan.env).discovered_state(&discovered);
        let run =
            LastRun { verdict, cpu_ms, failed_case, sources, state, discovered, discovered_state };
        write_record(&path, &run)
    }
}
