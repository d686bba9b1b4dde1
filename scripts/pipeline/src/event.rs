//! What a long run is doing.

use boj_cases::Case;
use boj_judge::{CaseResult, Limits};
use boj_stress::Progress;

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    BuildingHelpers,
    Generating {
        done: usize,
        total: usize,
    },
    /// These cases are about to be judged.
    Starting(&'a [Case]),
    Judged(&'a Case, &'a CaseResult, Limits),
    Stress(Progress),
    Diagnosing,
    Profiling,
    Growing,
    /// Something that the user should know, and that changes no verdict.
    Note(&'a str),
}

pub type Observer<'a> = &'a (dyn Fn(Event<'_>) + Sync);
