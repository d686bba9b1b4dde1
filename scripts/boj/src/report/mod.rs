//! A judging run as people and scripts read it.

mod advice;
pub mod basis;
mod excerpt;
mod failure;
mod json;

mod live;
pub mod profile;
pub mod rows;
mod verdict;

use boj_files::printable;
use boj_workspace::ProblemId;

pub use advice::advice;
pub use excerpt::{file_excerpt, text_excerpt};
pub use failure::failure_details;
pub use json::JsonReport;

pub use live::{Audience, Live};
pub use rows::score;
pub use verdict::{verdict_style, verdict_words};

use crate::terminal::cut;

/// `9663 N-Queen`.
pub fn heading(id: &ProblemId, title: Option<&str>) -> String {
    let title = printable(title.unwrap_or_default());
    cut(format!("{id} {title}").trim_end(), 70)
}
