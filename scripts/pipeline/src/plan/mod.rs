//! All that is known of a problem, resolved once. Nothing after it asks the settings or the flags
//! again.

mod comparison;
mod merge;
mod part;
mod protocol;
mod resolve;
mod sources;
mod testlib;

use std::path::{Path, PathBuf};

use boj_cases::grading::Grading;
use boj_files::Edition;
use boj_judge::{Answers, Cases, Comparison, Limits, Program};
use boj_workspace::{ArchivedProblem, Points, Problem, ProblemId, Site, Status};

pub(crate) use self::merge::{Found, is_missing, required};
pub(crate) use self::part::Origin;
pub use self::sources::{ArchiveChoice, Request};
use crate::environment::Environment;
use crate::judging::Selection;
use crate::words::NotReady;

#[derive(Clone)]
pub struct Plan {
    /// Where its programs are built and its cases are kept.
    pub env: Environment,
    pub id: Option<ProblemId>,
    pub title: Option<String>,
    /// `None` where the flags say all that is needed.
    pub problem: Option<Problem>,
    /// Before a language's extra: see [`Plan::limits_for`].
    pub limits: Limits,
    extra_time: bool,
    extra_memory: bool,
    /// It is missing if the problem is interactive and has no interactor.
    pub comparison: Found<Comparison<PathBuf>>,
    pub fixtures: Cases,
    pub(crate) fixture_origin: boj_cases::Origin,
    pub case_folder: Option<PathBuf>,
    pub generator: Found<PathBuf>,
    pub reference: Found<PathBuf>,
    pub validator: Found<PathBuf>,
    /// False if the cases that are named are to be the only ones.
    pub(crate) draws_from_validator: bool,
    /// Its cases and its references are used besides the ones above.
    pub archive: Option<ArchivedProblem>,
    /// How a package's cases, or a problem's subtasks, make groups and scores.
    pub grading: Option<Grading>,
    /// The partial score with which the solution counts as finished.
    pub intended_score: Option<Points>,
    /// The single file to build, which for a package may be a copy with its constants filled in.
    pub source: Option<PathBuf>,
    pub edition: Edition,
    pub site: Site,
    pub submit_page: Option<String>,
    /// Whether the flags change anything, so that a verdict says nothing of the problem as stored.
    pub is_overridden: bool,
    /// What the user should know, and that changes no verdict.
    pub notes: Vec<String>,
}

impl Plan {
    pub(crate) fn is_interactive(&self) -> bool {
        self.comparison.as_ref().is_ok_and(|it| it.value.is_interactive())
    }

    /// The limits with the extra of `program`'s language, where that is allowed.
    pub fn limits_for(&self, program: &Program) -> Limits {
        let (base, extended) = (self.limits, program.limits(self.limits));
        Limits {
            time: if self.extra_time { extended.time } else { base.time },
            memory_mb: if self.extra_memory { extended.memory_mb } else { base.memory_mb },
            ..base
        }
    }

    /// Whether a case needs an expected output.
    pub fn answers(&self) -> Answers {
        match &self.comparison {
            Ok(given) => given.value.answers(),
            Err(_) => Answers::Optional,
        }
    }

    pub fn has_archived_checker(&self) -> bool {
        self.comparison_of(Origin::Archive).is_some()
    }

    /// The comparison, if that source chose it.
    pub(crate) fn comparison_of(&self, origin: Origin) -> Option<&Comparison<PathBuf>> {
        self.comparison.as_ref().ok().filter(|it| it.origin == origin).map(|it| &it.value)
    }

    pub fn has_reference(&self) -> bool {
        !is_missing(&self.reference) || self.archive.iter().any(|it| !it.references.is_empty())
    }

    pub fn has_generator(&self) -> bool {
        !is_missing(&self.generator)
    }

    pub fn has_validator(&self) -> bool {
        !is_missing(&self.validator)
    }

    /// Whether an output for a new input can be judged.
    pub fn can_answer(&self) -> bool {
        self.has_reference() || self.answers() == Answers::Optional
    }

    pub fn makes_cases(&self) -> bool {
        self.has_generator() && self.can_answer()
    }

    /// Why `cargo test` and `boj judge --all` leave this problem out, if they do. People always
    /// have problems that are not finished, and those neither pass nor fail.
    pub fn why_not_ready(&self, cases: &Selection) -> Option<NotReady> {
        let has_others = self.makes_cases() || self.archive.iter().any(ArchivedProblem::has_inputs);
        if self.problem.as_ref().is_some_and(|it| it.settings.status == Status::Unsolved) {
            Some(NotReady::Unsolved)
        } else if is_missing(&self.comparison) {
            Some(NotReady::NoInteractor)
        } else if self.fixtures.is_empty() && (*cases == Selection::Fixtures || !has_others) {
            Some(NotReady::NoCases)
        } else {
            None
        }
    }

    /// Why verifying ran no case, if it did not.
    pub fn why_not_run(&self) -> NotReady {
        if is_missing(&self.comparison) { NotReady::NoInteractor } else { NotReady::NoCases }
    }

    /// What the cache knows this plan by.
    pub(crate) fn subject(&self) -> &Path {
        let archived = self.archive.as_ref().map(|archive| &*archive.folder);
        self.case_folder.as_deref().or(archived).unwrap_or(Path::new("anything"))
    }

    /// The folder in the cache that holds this `kind` of thing about it.
    pub(crate) fn cached(&self, kind: &str) -> PathBuf {
        self.env.cache_for(kind, self.subject())
    }
}
