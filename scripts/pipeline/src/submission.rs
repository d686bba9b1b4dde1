//! What is judged: a problem's crate or a single file, and how it is built.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use boj_bundle::{Bundle, Edition, Layout, Pruning};
use boj_files::{display_path, tr};
use boj_judge::Profile;

use crate::build::{self, Built, Crate};
use crate::environment::Environment;
use crate::plan::Plan;

/// It is built once, however often it is judged.
#[derive(Default)]
pub struct Submission {
    /// Without one, it is the problem's crate.
    pub(crate) file: Option<PathBuf>,
    pub(crate) profile: Profile,
    /// Set for a file to submit, which is a bundle even if it would build as it is.
    layout: Option<Layout>,
    /// Without one, it is the plan's.
    edition: Option<Edition>,
    built: Mutex<Option<Built>>,
}

impl Submission {
    pub fn new(file: Option<PathBuf>, profile: Profile) -> Self {
        Self { file, profile, ..Self::default() }
    }

    #[must_use]
    pub fn bundled_as(self, edition: Option<Edition>, layout: Layout) -> Self {
        Self { edition, layout: Some(layout), ..self }
    }

    pub fn edition(&self, plan: &Plan) -> Edition {
        self.edition.unwrap_or(plan.edition)
    }

    /// The file to submit, not built. A syntax error is the inner error.
    pub fn bundle(&self, env: &Environment, plan: &Plan) -> Result<Result<Bundle, String>> {
        self.as_crate(env, plan)?.bundle(Pruning::Items)
    }

    /// Whether it is the file that a plain `boj bundle` writes.
    pub(crate) fn is_usual(&self, plan: &Plan) -> bool {
        self.file.is_none()
            && self.edition(plan) == plan.edition
            && self.layout != Some(Layout::Minified)
    }

    /// What the cache knows it by. A variant may share its cases, but not its outputs.
    pub(crate) fn slot(&self, env: &Environment, plan: &Plan) -> String {
        let variant = plan.problem.as_ref().filter(|it| it.original.is_some()).map(|it| &it.folder);
        self.file.as_ref().or(variant).map_or("last".into(), |path| env.slot(path))
    }

    /// Every local file that its build depends on.
    pub(crate) fn inputs(&self, env: &Environment, plan: &Plan) -> Vec<PathBuf> {
        let mut inputs = self.as_crate(env, plan).map(|it| it.inputs()).unwrap_or_default();
        inputs.extend(self.file.iter().flat_map(std::path::absolute));
        let last_build = self.file.iter().map(|it| env.builder().last_inputs(it, self.profile));
        inputs.extend(last_build.flat_map(|it| it.files));
        // Every new problem changes the lock file, and no other problem's verdict with it.
        inputs.retain(|path| !path.ends_with("Cargo.lock"));
        inputs
    }

    pub(crate) fn build(&self, env: &Environment, plan: &Plan) -> Result<Built> {
        // One command may build thousands of problems.
        env.cache_store().keep_within_limit();
        let mut slot = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        // A file that is built as it is gets the workspace's edition, and its site's may differ.
        let needs_other_edition =
            |path: &Path| build::is_rust(path) && plan.edition != env.settings().edition;
        let built = match (slot.take(), &self.file) {
            (Some(built), _) => built,
            (None, Some(path)) if self.layout.is_none() && !needs_other_edition(path) => {
                build::file(env, plan, path, self.profile)?
            }
            (None, _) => self.as_crate(env, plan)?.build(self.profile)?,
        };
        Ok(slot.insert(built).clone())
    }

    /// The same program with the user's own libraries as they were written.
    pub(crate) fn unabridged<'a>(&self, env: &'a Environment, plan: &Plan) -> Result<Crate<'a>> {
        Ok(Crate { layout: Layout::Readable, limit_kb: u32::MAX, ..self.as_crate(env, plan)? })
    }

    fn as_crate<'a>(&self, env: &'a Environment, plan: &Plan) -> Result<Crate<'a>> {
        let usual = match &self.file {
            Some(path) if build::is_rust(path) => Crate::of_file(env, plan, path)?,
            Some(path) => bail!(tr!(
                "{} is not Rust; submit it as it is",
                "{} 파일은 Rust가 아닙니다. 그대로 제출하세요",
                display_path(path)
            )),
            None => Crate::of_problem(env, plan)?,
        };
        Ok(Crate { edition: self.edition(plan), layout: self.layout.unwrap_or_default(), ..usual })
    }
}
