//! Each problem's last verdict, and whether its files have changed since.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use boj_files::{Fingerprint, write_atomic};
use boj_judge::Verdict;
use boj_workspace::Problem;
use serde::{Deserialize, Serialize};

use crate::{Report, Solution, Workbench};

#[derive(Debug, Serialize, Deserialize)]
pub struct LastRun {
    pub verdict: Verdict,
    /// Of the slowest case.
    pub cpu_ms: Option<f64>,
    pub failed_case: Option<String>,
    /// The local files that the submission was made from.
    pub sources: Vec<PathBuf>,
    state: String,
}

pub struct History<'a> {
    workbench: &'a Workbench,
    /// Hundreds of problems share the files of `shared`; each is read once.
    contents: HashMap<PathBuf, Fingerprint>,
}

impl<'a> History<'a> {
    pub fn new(workbench: &'a Workbench) -> Self {
        Self { workbench, contents: HashMap::new() }
    }

    /// A record that cannot be read is as good as none.
    pub fn last_run(&self, problem: &Problem) -> Option<LastRun> {
        serde_json::from_slice(&fs::read(self.path(problem)).ok()?).ok()
    }

    pub fn is_stale(&mut self, problem: &Problem, run: &LastRun) -> bool {
        self.state(problem, &run.sources) != run.state
    }

    /// Gives the last run, and notes the files as they are now, so that a save during the coming
    /// run leaves its verdict stale.
    pub fn begin(&mut self, problem: &Problem) -> Option<LastRun> {
        let last_run = self.last_run(problem);
        self.state(problem, last_run.as_ref().map_or(&[], |run| &run.sources));
        last_run
    }

    pub fn record(
        &mut self,
        problem: &Problem,
        solution: &Solution,
        report: &Report,
    ) -> Result<()> {
        let sources = solution.bundle.as_ref().map_or(&[][..], |bundle| &bundle.inputs);
        let run = LastRun {
            verdict: report.verdict(),
            cpu_ms: Some(report.slowest().as_micros() as f64 / 1000.0),
            failed_case: report.failure().map(|failure| failure.name.clone()),
            state: self.state(problem, sources),
            sources: sources.to_vec(),
        };
        self.save(problem, &run)
    }

    /// Keeps the last failing case, which `watch` still needs. There is no bundle to tell the
    /// sources, so any library may hold the fault.
    pub fn record_compile_error(&mut self, problem: &Problem) -> Result<()> {
        let (failed_case, mut sources) =
            self.last_run(problem).map(|run| (run.failed_case, run.sources)).unwrap_or_default();
        sources
            .extend(problem.libraries.iter().flat_map(|library| files_under(&library.join("src"))));
        sources.sort();
        sources.dedup();
        let state = self.state(problem, &sources);
        self.save(
            problem,
            &LastRun { verdict: Verdict::Ce, cpu_ms: None, failed_case, sources, state },
        )
    }

    fn save(&self, problem: &Problem, run: &LastRun) -> Result<()> {
        write_atomic(&self.path(problem), serde_json::to_vec(run)?)
    }

    fn path(&self, problem: &Problem) -> PathBuf {
        let slot = self.workbench.slot(&problem.folder);
        self.workbench.cache().join("history").join(slot + ".json")
    }

    /// Sources count by content; fixtures, which can be huge, by size and time.
    fn state(&mut self, problem: &Problem, sources: &[PathBuf]) -> String {
        let mut state = Fingerprint::default();
        let own = [problem.folder.join("src"), problem.judge_folder()];
        let own = own.iter().flat_map(|folder| files_under(folder));
        // Every new problem changes the lock file, and no other problem's verdict with it.
        let sources = sources.iter().filter(|path| !path.ends_with("Cargo.lock")).cloned();
        for path in own.chain([problem.manifest()]).chain(sources) {
            let read = |path: &PathBuf| Fingerprint::of_file(path).unwrap_or_default();
            state = state.join(*self.contents.entry(path).or_insert_with_key(read));
        }
        for path in files_under(&problem.fixtures) {
            let stamp = |path: &PathBuf| Fingerprint::of_stamp(path);
            state = state.join(*self.contents.entry(path).or_insert_with_key(stamp));
        }
        state.to_string()
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if boj_files::is_editor_litter(&entry.path()) {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.extend(files_under(&entry.path()));
        } else {
            files.push(entry.path());
        }
    }
    files.sort();
    files
}
