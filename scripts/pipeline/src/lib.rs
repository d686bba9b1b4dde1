//! The one path from a problem's sources to its verdict, which `cargo test`, `boj judge`,
//! `boj bundle` and `boj stress` all take: a [`Workbench`] builds a [`Solution`] and sets an
//! [`Exam`], and sitting the exam gives a [`Report`].

mod audit;
mod comparison;
mod diagnose;
mod exam;
mod generated;
mod helper;
mod history;
mod readiness;
mod relocate;
mod report;
mod saves;
mod solution;
mod stress;
mod workbench;

pub use diagnose::Panic;
pub use exam::{Cases, Exam, Order, Overrides};
pub use history::{History, LastRun};
pub use readiness::{lacks_interactor, makes_cases, why_not_ready};
pub use report::{Event, Report};
pub use saves::Saves;
pub use solution::{Built, Form, Solution};
pub use stress::StandIns;
pub use workbench::Workbench;
