//! What is judged: a problem's crate or a single file, and how it is built.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, bail};
use boj_bundle::{Bundle, Edition, Layout, Pruning};
use boj_judge::{Profile, StdCheck};
use boj_workspace::Site;

use crate::build::{self, Built, Crate};
use crate::environment::Environment;
use crate::plan::Plan;
use crate::words::{BuildNote, Error};

/// In what rustc says of a `let` chain.
const NEEDS_2024: &str = "Rust 2024 or later";
/// Its errors for code that may rely on 2024's temporaries, `impl Trait` or `expr`.
const MAY_NEED_2024: [&str; 3] = ["[E0597]", "[E0700]", "no rules expected"];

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
    /// Its code has turned out to need edition 2024, and nobody has asked for another.
    needs_2024: AtomicBool,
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

    /// It is final once the submission has been bundled or built.
    pub fn edition(&self, plan: &Plan) -> Edition {
        self.edition.unwrap_or(self.usual_edition(plan))
    }

    fn usual_edition(&self, plan: &Plan) -> Edition {
        if self.needs_2024.load(Ordering::Relaxed) { Edition::E2024 } else { plan.edition }
    }

    /// Moves on to edition 2024 if `is_needed`, and says whether it did.
    fn raise_edition(&self, plan: &Plan, is_needed: bool) -> bool {
        let is_chosen =
            self.edition.or(plan.problem.as_ref().and_then(|it| it.settings.edition)).is_some();
        is_needed
            && !is_chosen
            && plan.edition != Edition::E2024
            && !self.needs_2024.swap(true, Ordering::Relaxed)
    }

    /// The file to submit, not built. A syntax error is the inner error.
    pub fn bundle(&self, env: &Environment, plan: &Plan) -> Result<Result<Bundle, String>> {
        self.settled_crate(env, plan)?.bundle(Pruning::Items)
    }

    /// Whether it is the file that a plain `boj bundle` writes.
    pub(crate) fn is_usual(&self, plan: &Plan) -> bool {
        self.file.is_none()
            && self.edition.is_none_or(|edition| edition == plan.edition)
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
        let built = slot.take().map_or_else(|| self.build_anew(env, plan), Ok)?;
        Ok(slot.insert(built).clone())
    }

    fn build_anew(&self, env: &Environment, plan: &Plan) -> Result<Built> {
        let site = Site::of(plan.id.as_ref(), env.settings());
        let build = || match self.file.as_ref().filter(|_| self.layout.is_none()) {
            Some(path) => {
                build::file_for(env, plan, path, &site.target(self.edition(plan)), self.profile)
            }
            None => self.settled_crate(env, plan)?.build(self.profile),
        };
        let may_need_2024 = |errors: &str| MAY_NEED_2024.iter().any(|it| errors.contains(it));
        let built = match build()? {
            Built::Rejected(errors) if self.raise_edition(plan, errors.contains(NEEDS_2024)) => {
                build()?
            }
            Built::Rejected(errors) if self.raise_edition(plan, may_need_2024(&errors)) => {
                let newer = build().ok().filter(|built| matches!(built, Built::Ready(_)));
                self.needs_2024.store(newer.is_some(), Ordering::Relaxed);
                newer.unwrap_or(Built::Rejected(errors))
            }
            built => built,
        };
        let Built::Ready(mut solution) = built else { return Ok(built) };
        let mut notes =
            Vec::from_iter(self.needs_2024.load(Ordering::Relaxed).then_some(BuildNote::Needs2024));
        // Only a file to submit is worth the wait.
        if let Some(version) = site.rust_version.filter(|_| self.layout.is_some()) {
            match env.builder().check_std(&solution.source, &solution.target, version)? {
                StdCheck::Passed => {}
                StdCheck::NoClippy => notes.push(BuildNote::NoClippy(version)),
                StdCheck::Failed(uses) => {
                    return Ok(Built::Rejected(
                        BuildNote::NewerStd(version, solution.relocate(&uses)).to_string(),
                    ));
                }
            }
        }
        Arc::make_mut(&mut solution).notes.extend(notes.iter().map(BuildNote::to_string));
        Ok(Built::Ready(solution))
    }

    /// The crate, in the edition that it needs.
    fn settled_crate<'a>(&self, env: &'a Environment, plan: &Plan) -> Result<Crate<'a>> {
        let draft = self.as_crate(env, plan)?.draft(Pruning::Items)?;
        self.raise_edition(plan, draft.is_ok_and(|bundle| bundle.needs_2024()));
        self.as_crate(env, plan)
    }

    /// The same program with the user's own libraries as they were written.
    pub(crate) fn unabridged<'a>(&self, env: &'a Environment, plan: &Plan) -> Result<Crate<'a>> {
        Ok(Crate { layout: Layout::Readable, limit_kb: u32::MAX, ..self.as_crate(env, plan)? })
    }

    fn as_crate<'a>(&self, env: &'a Environment, plan: &Plan) -> Result<Crate<'a>> {
        let usual = match &self.file {
            Some(path) if build::is_rust(path) => {
                Crate::of_file(env, plan, path, self.usual_edition(plan))?
            }
            Some(path) => bail!(Error::NotRust(path.clone())),
            None => Crate::of_problem(env, plan)?,
        };
        let (edition, layout) = (self.edition(plan), self.layout.unwrap_or_default());
        let target = Site::of(plan.id.as_ref(), env.settings()).target(edition);
        Ok(Crate { edition, target, layout, ..usual })
    }
}
