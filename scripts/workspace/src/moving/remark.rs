//! What there is to tell the user about an old file.

use std::io;
use std::path::PathBuf;

use crate::ProblemId;

#[derive(Debug)]
pub struct Remark {
    /// From the old folder.
    pub path: String,
    pub reason: Reason,
}

#[derive(Debug)]
pub enum Reason {
    NotRust,
    Unreadable(io::Error),
    NoFile,
    LinkToFolder,
    TooLarge,
    MaybeCp949,
    UnknownEncoding,
    Empty,
    NoMain,
    NoProblem,
    OtherJudge {
        folder: String,
    },
    OtherSite(ProblemId),
    TwoNumbers(u32, u32),
    HeaderDiffers {
        path: u32,
        header: u32,
    },
    Module(PathBuf, Box<Reason>),
    TooManyModules,
    SameText {
        twin: String,
    },
    /// Something went wrong with the problem's cases, or in the archive.
    Other(anyhow::Error),
}
