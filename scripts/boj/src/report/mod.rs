//! A judging run as people and scripts read it.

mod excerpt;
mod failure;
mod json;
mod live;
mod verdict;

use boj_files::printable;
use boj_workspace::Problem;

pub use excerpt::{file_excerpt, text_excerpt};
pub use failure::failure_details;
pub use json::JsonReport;
pub use live::{Audience, Live};
pub use verdict::{verdict_style, verdict_words};

use crate::terminal::cut;

/// `9663 N-Queen`.
pub fn heading(problem: &Problem) -> String {
    let title = printable(problem.settings.title.as_deref().unwrap_or_default());
    cut(format!("{} {title}", problem.id).trim_end(), 70)
}
