//! What one source says of a problem.

use std::path::PathBuf;

use boj_cases::Author;
use boj_cases::grading::Grading;
use boj_judge::{Cases, Comparison};
use boj_workspace::{ProblemSettings, Role};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    CommandLine,
    Package,
    Problem,
    /// The problem that it is a variant of.
    Original,
    Site,
    Workspace,
    Archive,
}

impl Origin {
    pub(crate) fn author(self) -> Author {
        if self == Self::Archive { Author::Archive } else { Author::User }
    }
}

/// Whatever it leaves out comes from a later source.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    pub origin: Origin,
    pub settings: ProblemSettings,
    /// The source files of its generators, checkers and so on.
    pub programs: Vec<(Role, PathBuf)>,
    /// For a source whose comparison no settings can describe.
    pub comparison: Option<Comparison<PathBuf>>,
    pub grading: Option<Grading>,
    /// What is built in place of the file that the request names.
    pub source: Option<PathBuf>,
    /// Its cases, and the folder that they are in.
    pub cases: Option<(PathBuf, Cases)>,
    /// What the user should know of this source.
    pub notes: Vec<String>,
}

impl Part {
    pub(super) fn programs(&self, role: Role) -> Vec<&PathBuf> {
        self.programs.iter().filter(|(its, _)| *its == role).map(|(_, path)| path).collect()
    }
}
