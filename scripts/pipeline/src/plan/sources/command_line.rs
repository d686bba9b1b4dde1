//! What the flags say.

use std::collections::BTreeSet;
use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use boj_files::{display_path, tidy_path};
use boj_judge::{Cases, Flaw, find_cases};
use boj_workspace::{ProblemId, ProblemSettings, Role};

use crate::environment::Environment;
use crate::plan::part::{Origin, Part};
use crate::words::Error;

#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Without one, it is the problem whose folder the command was started in.
    pub problem: Option<ProblemId>,
    /// A single file that is judged in place of the problem's crate.
    pub source: Option<PathBuf>,
    pub settings: ProblemSettings,
    pub programs: Vec<(Role, PathBuf)>,
    /// Folders whose cases are judged, and no others.
    pub cases: Vec<PathBuf>,
    /// A Kattis problem package, which takes the place of any problem.
    pub package: Option<PathBuf>,
    pub archive: ArchiveChoice,
}

#[derive(Clone, Debug, Default)]
pub enum ArchiveChoice {
    /// As for `cargo test`, which must give the same result on any machine.
    #[default]
    Unused,
    /// This folder, or else the one in the settings.
    Used(Option<PathBuf>),
}

impl Request {
    pub fn of(problem: Option<&ProblemId>) -> Self {
        Self { problem: problem.cloned(), ..Self::default() }
    }

    pub(crate) fn has_generator(&self) -> bool {
        self.programs.iter().any(|(role, _)| *role == Role::Generator)
    }

    /// The problem that is named, or the current one, or the one whose folder holds the source.
    pub fn problem_id(&self, env: &Environment) -> Option<ProblemId> {
        if self.package.is_some() {
            return None;
        }
        let around_source = || {
            let source =
                self.source.as_ref().filter(|_| self.cases.is_empty() && !self.has_generator());
            env.workspace().ok()?.problem_at(&tidy_path(&path::absolute(source?).ok()?))
        };
        self.problem.clone().or_else(|| env.current_problem()).or_else(around_source)
    }
}

pub(super) fn part(request: &Request) -> Result<Part> {
    // A package's own submissions may be folders.
    let source = request.source.iter().filter(|it| request.package.is_none() || !it.is_dir());
    for path in source.chain(request.programs.iter().map(|(_, path)| path)) {
        ensure!(path.is_file(), Error::NotAFile(path.clone()));
    }
    for folder in &request.cases {
        ensure!(folder.is_dir(), Error::NotAFolder(folder.clone()));
    }
    let mut settings = request.settings.clone();
    // A limit that is typed for one run is meant exactly.
    settings.extra_time = settings.time_limit.map(|_| false);
    settings.extra_memory = settings.memory_limit.map(|_| false);
    let cases = request.cases.first().map(|first| (first.clone(), cases_in(&request.cases)));
    let programs = request.programs.clone();
    Ok(Part { origin: Origin::CommandLine, settings, programs, cases, ..Part::default() })
}

/// With several folders, a case's name starts with its folder.
fn cases_in(folders: &[PathBuf]) -> Cases {
    if let [folder] = folders {
        return find_cases(folder);
    }
    let mut all = Cases::default();
    for folder in folders {
        let (mut cases, shown) = (find_cases(folder), display_path(&tidy_path(folder)));
        if cases.is_empty() && cases.lone.is_empty() && cases.scratch.is_empty() {
            cases.faults.push(Flaw::NoCases(folder.clone()));
        }
        all.append(&(shown.replace(path::MAIN_SEPARATOR, "/") + "/"), cases);
    }
    // One folder may be given twice, or lie inside another.
    let mut names = BTreeSet::new();
    all.found.retain(|case| names.insert(case.name.clone()));
    all
}
