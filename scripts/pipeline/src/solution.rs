//! Builds what is judged: a problem's bundle, or any single file.

use std::path::{Path, PathBuf};

use anyhow::Result;
use boj_bundle::{Bundle, Edition, Entry, Layout, Pruning, Request};
use boj_judge::{BuildError, Profile, Program, Source};
use boj_workspace::Problem;

use crate::Workbench;
use crate::relocate::relocate;

/// How a bundle is written.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub edition: Edition,
    pub layout: Layout,
}

pub enum Built {
    Ready(Box<Solution>),
    /// The compiler's words, with the user's paths.
    Rejected(String),
}

pub struct Solution {
    pub program: Program,
    pub bundle: Option<Bundle>,
    /// What the user should know about how it was bundled.
    pub notes: Vec<String>,
    pub(crate) source: Source,
    pub(crate) profile: Profile,
}

impl Solution {
    /// Turns each place in the bundle that `text` names into the place in the user's file.
    pub fn relocate(&self, text: &str) -> String {
        self.bundle.as_ref().map_or_else(|| text.to_owned(), |bundle| relocate(text, bundle))
    }
}

/// A crate's root file, and what follows its bundle.
pub(crate) struct Root<'a> {
    pub problem: &'a Problem,
    pub helper: Option<PathBuf>,
    pub appendix: &'a str,
}

impl Workbench {
    /// The form that `boj judge` and a plain `boj bundle` share.
    pub fn usual_form(&self) -> Form {
        Form { edition: self.settings().edition, layout: Layout::Readable }
    }

    /// The file to submit, built as the judge builds it.
    pub fn submission(&self, problem: &Problem, form: Form, profile: Profile) -> Result<Built> {
        self.build_crate(&Root { problem, helper: None, appendix: "" }, form, profile)
    }

    /// The file to submit, not built. A syntax error is the inner error.
    pub fn unbuilt_bundle(&self, problem: &Problem, form: Form) -> Result<Result<Bundle, String>> {
        self.bundle(&Root { problem, helper: None, appendix: "" }, form, Pruning::Items)
    }

    /// A single-file program in any language.
    pub fn single_file(&self, path: &Path, profile: Profile) -> Result<Built> {
        self.build(Source::File(path.to_owned()), None, profile)
    }

    /// Builds with the most pruning that compiles.
    pub(crate) fn build_crate(
        &self,
        root: &Root<'_>,
        form: Form,
        profile: Profile,
    ) -> Result<Built> {
        let attempt = |pruning: Pruning| self.build_pruned(root, form, profile, pruning);
        let pruned_errors = match attempt(Pruning::Items)? {
            Built::Rejected(errors) => errors,
            ready => return Ok(ready),
        };
        // Nearly always the fault is in the solution. The unpruned file shows that in one try, and
        // lets rustc suggest library items that pruning had dropped.
        let mut best = match attempt(Pruning::None)? {
            Built::Ready(unpruned) => (Pruning::None, unpruned),
            Built::Rejected(errors) => {
                let count = |text: &String| text.lines().filter(|l| l.starts_with("error")).count();
                return Ok(Built::Rejected(std::cmp::min_by_key(errors, pruned_errors, count)));
            }
        };
        let between = std::iter::successors(Pruning::Items.gentler(), |level| level.gentler());
        for pruning in between.filter(|level| level.gentler().is_some()) {
            if let Built::Ready(solution) = attempt(pruning)? {
                best = (pruning, solution);
                break;
            }
        }
        let (pruning, mut solution) = best;
        let note = format!("the fully pruned file did not compile; fell back to {pruning}");
        solution.notes.push(note);
        Ok(Built::Ready(solution))
    }

    fn build_pruned(
        &self,
        root: &Root<'_>,
        form: Form,
        profile: Profile,
        pruning: Pruning,
    ) -> Result<Built> {
        let bundle = match self.bundle(root, form, pruning)? {
            Ok(bundle) => bundle,
            Err(syntax_error) => return Ok(Built::Rejected(syntax_error)),
        };
        let slot = self.slot(root.helper.as_deref().unwrap_or(&root.problem.folder));
        let source = Source::Rust {
            name: format!("{slot}-{}-{:?}-{pruning:?}", form.edition, form.layout),
            text: bundle.text.clone() + root.appendix,
            edition: form.edition.to_string(),
        };
        self.build(source, Some(bundle), profile)
    }

    fn bundle(
        &self,
        root: &Root<'_>,
        form: Form,
        pruning: Pruning,
    ) -> Result<Result<Bundle, String>> {
        let request = Request {
            manifest: &root.problem.manifest(),
            entry: root.helper.clone().map_or(Entry::Solution, Entry::Helper),
            edition: form.edition,
            pruning,
            layout: form.layout,
            cache: &self.cache().join("bundles"),
        };
        match boj_bundle::bundle(&request) {
            Ok(bundle) => Ok(Ok(bundle)),
            Err(error @ boj_bundle::Error::Syntax { .. }) => Ok(Err(format!("error: {error}\n"))),
            Err(boj_bundle::Error::Other(error)) => Err(error),
        }
    }

    pub(crate) fn build(
        &self,
        source: Source,
        bundle: Option<Bundle>,
        profile: Profile,
    ) -> Result<Built> {
        match self.builder().build(&source, profile) {
            Ok(program) => {
                let notes = bundle.iter().flat_map(|bundle| bundle.warnings.clone()).collect();
                Ok(Built::Ready(Box::new(Solution { program, bundle, notes, source, profile })))
            }
            Err(BuildError::Rejected { diagnostics }) => Ok(Built::Rejected(match bundle {
                Some(bundle) => relocate(&diagnostics, &bundle),
                None => diagnostics,
            })),
            Err(BuildError::Other(error)) => Err(error),
        }
    }
}
