//! What a solution must pass: the limits, the comparison and the cases.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use boj_files::{display_path, printable};
use boj_judge::{Answers, Case, Comparison, Judge, Limits, Program, Protocol, find_cases};
use boj_stress::Generated;
use boj_workspace::{MemoryLimit, Problem, TimeLimit, Tolerance, did_you_mean};

use crate::comparison::comparison;
use crate::{Event, Workbench, generated};

/// What the command line sets in place of the problem's own settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    pub time_limit: Option<TimeLimit>,
    pub memory_limit: Option<MemoryLimit>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub protocol: Option<Protocol>,
    pub tolerance: Option<Tolerance>,
    pub cases: Cases,
    pub only_case: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cases {
    #[default]
    FixturesAndGenerated,
    Fixtures,
    Generated,
    Folder(PathBuf),
}

#[derive(Clone, Debug)]
pub enum Order {
    /// Every fixture; if they pass, the generated cases up to the first failure.
    Natural,
    /// The named case, then the others, up to the first failure.
    RetryFirst(Option<String>),
}

pub struct Exam<'a> {
    pub workbench: &'a Workbench,
    pub problem: Option<&'a Problem>,
    pub comparison: Comparison,
    pub(crate) overrides: Overrides,
    /// Keeps other commands from removing the generated cases.
    pub(crate) generated: OnceLock<Generated>,
}

impl<'a> Exam<'a> {
    /// Builds the checker or the interactor, if there is one.
    pub fn new(
        workbench: &'a Workbench,
        problem: Option<&'a Problem>,
        overrides: Overrides,
    ) -> Result<Self> {
        let comparison = comparison(workbench, problem, &overrides)?;
        Ok(Self { workbench, problem, comparison, overrides, generated: OnceLock::new() })
    }

    /// For `boj run`, which compares nothing: it builds no checker and needs no expected file.
    pub fn without_verdict(workbench: &'a Workbench, problem: &'a Problem) -> Self {
        let (comparison, overrides) = (Comparison::Boj, Overrides::default());
        Self {
            workbench,
            problem: Some(problem),
            comparison,
            overrides,
            generated: OnceLock::new(),
        }
    }

    /// The problem's limits, with the language's extra unless the command line gave the limit.
    pub fn limits(&self, program: &Program) -> Limits {
        let (overrides, settings) = (&self.overrides, self.workbench.settings());
        let own = self.problem.map(|problem| problem.settings.clone()).unwrap_or_default();
        let base = Limits {
            time: overrides.time_limit.or(own.time_limit).unwrap_or_default().0,
            memory_mb: overrides.memory_limit.or(own.memory_limit).unwrap_or_default().0,
            stack_mb: settings.stack_limit.map(|limit| limit.0),
        };
        let extended = program.limits(base);
        let exact_time = overrides.time_limit.is_some() || own.extra_time == Some(false);
        let exact_memory = overrides.memory_limit.is_some() || own.extra_memory == Some(false);
        Limits {
            time: if exact_time { base.time } else { extended.time },
            memory_mb: if exact_memory { base.memory_mb } else { extended.memory_mb },
            ..base
        }
    }

    /// A judge of `program` that keeps failing outputs in the folder `name`.
    pub(crate) fn judge_into(&self, program: &Program, name: &str) -> Judge {
        Judge::new(self.limits(program), self.comparison.clone(), self.outputs().join(name))
    }

    pub(crate) fn outputs(&self) -> PathBuf {
        let subject = self.folder().unwrap_or(Path::new("anything"));
        self.workbench.cache().join("outputs").join(self.workbench.slot(subject))
    }

    /// The pairs of files: the problem's fixtures, or those of `--cases`.
    pub fn fixtures(&self) -> Result<Vec<Case>> {
        self.fixtures_with(self.comparison.answers())
    }

    fn fixtures_with(&self, answers: Answers) -> Result<Vec<Case>> {
        match &self.overrides.cases {
            Cases::Generated => return Ok(Vec::new()),
            Cases::Folder(folder) if !folder.is_dir() => {
                bail!("{} is not a folder", display_path(folder))
            }
            _ => {}
        }
        self.folder().map_or(Ok(Vec::new()), |folder| find_cases(folder, answers))
    }

    /// The cases that the problem's `judge/` folder makes, if they are wanted.
    pub fn generated(&self, notify: &(dyn Fn(Event<'_>) + Sync)) -> Result<Vec<Case>> {
        match (self.problem, &self.overrides.cases) {
            (Some(problem), Cases::FixturesAndGenerated | Cases::Generated) => {
                self.generate(problem, notify)
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The fixture or generated case called `name`.
    pub fn case(&self, name: &str, notify: &(dyn Fn(Event<'_>) + Sync)) -> Result<Case> {
        let wanted = name.strip_suffix(".in").unwrap_or(name);
        let is_wanted = |case: &Case| case.name == name || case.name == wanted;
        // Another fixture's missing answer is no fault of this one.
        let mut cases = self.fixtures_with(Answers::Optional)?;
        if !cases.iter().any(is_wanted) {
            cases.extend(self.generated(notify)?);
        }
        let is_meant = |case: &Case| case.name.strip_prefix(generated::PREFIX) == Some(wanted);
        cases.iter().find(|case| is_wanted(case) || is_meant(case)).cloned().with_context(|| {
            let suggestion = did_you_mean(wanted, cases.iter().map(|case| &case.name));
            format!("there is no case `{}`{suggestion}", printable(name))
        })
    }

    /// The input of the case called `name`, whatever state the other fixtures are in.
    pub fn input(&self, name: &str, notify: &(dyn Fn(Event<'_>) + Sync)) -> Result<PathBuf> {
        let file = format!("{}.in", name.strip_suffix(".in").unwrap_or(name));
        match self.folder().map(|folder| folder.join(file)).filter(|path| path.is_file()) {
            Some(path) => Ok(path),
            None => Ok(Self::new(self.workbench, self.problem, Overrides::default())?
                .case(name, notify)?
                .input),
        }
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        match &self.overrides.cases {
            Cases::Folder(folder) => Some(folder),
            _ => self.problem.map(|problem| problem.fixtures.as_path()),
        }
    }
}
