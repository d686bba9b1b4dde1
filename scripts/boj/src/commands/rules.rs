//! The options by which `boj judge` and `boj stress` override a problem's settings.

use std::path::PathBuf;

use boj_judge::Protocol;
use boj_pipeline::Overrides;
use boj_workspace::{MemoryLimit, TimeLimit, Tolerance};

#[derive(clap::Args)]
pub struct Rules {
    /// CPU time for a case, with no extra for the language
    #[arg(long, value_name = "SECONDS")]
    pub time_limit: Option<TimeLimit>,
    /// Peak memory for a case, with no extra for the language
    #[arg(long, value_name = "MB")]
    pub memory_limit: Option<MemoryLimit>,
    /// Let this program decide whether an output is right
    #[arg(long, value_name = "FILE", conflicts_with = "tolerance")]
    pub checker: Option<PathBuf>,
    /// Let this program talk with the solution
    #[arg(long, value_name = "FILE", conflicts_with = "tolerance")]
    pub interactor: Option<PathBuf>,
    /// How the checker or interactor is called [default: boj]
    #[arg(long, value_name = "testlib|boj|kattis")]
    pub protocol: Option<Protocol>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPS")]
    pub tolerance: Option<Tolerance>,
}

impl Rules {
    pub fn overrides(&self) -> Overrides {
        Overrides {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            checker: self.checker.clone(),
            interactor: self.interactor.clone(),
            protocol: self.protocol,
            tolerance: self.tolerance,
            ..Overrides::default()
        }
    }
}
