//! Builds a program, runs it under limits and gives a verdict. It knows nothing of cargo.
//!
//! A [`Builder`] turns a [`Source`] into a [`Program`], [`find_cases`] lists a folder's cases, and
//! a [`Judge`] gives a [`CaseResult`] for each. [`Program::run`] runs a program without judging it.

mod build;
mod cases;
mod checker;
mod compare;
mod comparison;
mod difference;
mod disk;
mod duty;
mod interact;
mod judge;
mod limits;
pub mod parallel;
mod program;
mod protocol;
mod ruling;
mod run;
mod scratch;
mod soundness;
mod stderr;
mod sys;
mod verdict;
mod words;

pub use build::{
    BuildError, BuildOptions, Builder, Checks, CopiedChecker, Inputs, LanguageSettings, Priority,
    Profile, RustSettings, RustVersion, Source, StdCheck, Target,
};
pub use cases::{
    Answers, Case, Cases, Check, Flaw, find_cases, is_case_name_taken, is_not_for_solutions,
    natural_order,
};
pub use compare::{DefaultValidator, LetterCase};
pub use comparison::{Comparison, Validation};
pub use difference::{Difference, Excerpt};
pub use judge::Judge;
pub use limits::{Allowances, Limits};
pub use program::Program;
pub use protocol::Protocol;
pub use run::{Input, Redirects, Run};
pub use soundness::Soundness;
pub use sys::{Exit, stop_children_on_interrupt};
pub use verdict::{CaseResult, Verdict};
