//! Tells whether `boj trace` has something to show.

use boj_cases::{Case, Origin};
use boj_files::{display_path, read_source};
use boj_judge::Source;
use boj_trace::{Detail, Options, instrument};

use crate::build::{self, Solution};
use crate::submission::Submission;

pub(super) fn has_recursion(solution: &Solution) -> bool {
    let text = match &solution.source {
        Source::Rust { text, .. } => Some(text.clone()),
        Source::File(path) | Source::FileWith(path, _) => {
            build::is_rust(path).then(|| read_source(path).ok()).flatten()
        }
    };
    let is_local =
        |line: usize| solution.bundle.as_ref().is_none_or(|it| it.origin(line).is_some());
    let origin = |line: usize| is_local(line).then(String::new);
    let options = Options { detail: Detail::Full, function: None, origin: &origin };
    text.and_then(|it| instrument(&it, options).ok()).is_some_and(|it| it.outline.has_recursion())
}

/// The arguments with which `boj trace` runs `submission` on `case`.
pub(super) fn arguments(submission: &Submission, case: &Case) -> Vec<String> {
    let plan = &submission.plan;
    // That command sees the problem as it is stored, so other cases go by their files.
    let is_stored = matches!(case.origin, Origin::Sample | Origin::Own | Origin::Generated);
    let is_named = is_stored && plan.problem.is_some() && !plan.is_overridden;
    let input = if is_named { case.name().to_owned() } else { display_path(&case.files.input) };
    let source =
        submission.file.iter().flat_map(|path| ["--source".to_owned(), display_path(path)]);
    let problem = plan.problem.iter().map(|problem| problem.id.to_string());
    problem.chain([input]).chain(source).collect()
}
