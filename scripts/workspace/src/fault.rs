//! What can be wrong with a workspace, or with what is to be added to it. `words.rs` says it.

use std::path::PathBuf;

use crate::ProblemId;
use crate::moving::Reason;

#[derive(Debug)]
pub(crate) enum Fault {
    NotAProblem(String),
    NoSuchProblem { id: ProblemId, known: Vec<ProblemId> },
    NoManifest(PathBuf),
    LongAddress,
    NotAnAddress(String),
    NoProblemAt { url: String, example: &'static str },

    TimeLimit,
    MemoryLimit,
    Tolerance,
    Points,
    NotANumber { example: &'static str },
    LongTitle,
    NoValue(String),
    NoTable(String),

    InTheWay(PathBuf),
    Exists(PathBuf),
    NoTemplate { name: String, folder: PathBuf, known: Vec<String> },
    FolderForOneProblem,
    NotRust(PathBuf),
    CannotAdopt(PathBuf, Reason),
    IsThisWorkspace(PathBuf),
    CaseExists { folder: PathBuf, name: String },
    UnportableName(String),

    NotAnArchive(PathBuf),
    NotCompanions { origin: String },
    NoTask { origin: String },
    TooManySamples(ProblemId),
    CannotImport { url: String },
    PortInUse(u16),
    CannotListen(u16),
}

impl std::error::Error for Fault {}
