//! What is judged: a problem's crate or a single file, and how it is built.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail};
use boj_bundle::{Bundle, Edition, Layout, Pruning};
use boj_judge::{Profile, StdCheck};

use crate::build::{self, Built, Crate};
use crate::plan::Plan;
use crate::words::{BuildNote, Error};

/// In what rustc says of a `let` chain.
const NEEDS_2024: &str = "Rust 2024 or later";
/// Its errors for code that may rely on 2024's temporaries, `impl Trait` or `expr`.
const MAY_NEED_2024: [&str; 3] = ["[E0597]", "[E0700]", "no rules expected"];

/// It is built once, however often it is judged.
pub struct Submission {
    pub plan: Arc<Plan>,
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
    pub fn new(plan: &Arc<Plan>, file: Option<PathBuf>, profile: Profile) -> Self {
        let (layout, edition, needs_2024, built) = Default::default();
        Self { plan: Arc::clone(plan), file, profile, layout, edition, needs_2024, built }
    }

    #[must_use]
    pub fn bundled_as(self, edition: Option<Edition>, layout: Layout) -> Self {
        Self { edition, layout: Some(layout), ..self }
    }

    /// It is final once the submission has been bundled or built.
    pub fn edition(&self) -> Edition {
        self.edition.unwrap_or(self.usual_edition())
    }

    fn usual_edition(&self) -> Edition {
        if self.needs_2024.load(Ordering::Relaxed) { Edition::E2024 } else { self.plan.edition }
    }

    /// Moves on to edition 2024 if `is_needed`, and says whether it did.
    fn raise_edition(&self, is_needed: bool) -> bool {
        let is_chosen = self
            .edition
            .or(self.plan.problem.as_ref().and_then(|it| it.settings.edition))
            .is_some();
        is_needed
            && !is_chosen
            && self.plan.edition != Edition::E2024
            && !self.needs_2024.swap(true, Ordering::Relaxed)
    }

    /// The file to submit, not built. A syntax error is the inner error.
    pub fn bundle(&self) -> Result<Result<Bundle, String>> {
        self.settled_crate()?.bundle(Pruning::Items)
    }

    /// Whether it is the file that a plain `boj bundle` writes.
    pub(crate) fn is_usual(&self) -> bool {
        self.file.is_none()
            && self.edition.is_none_or(|edition| edition == self.plan.edition)
            && self.layout != Some(Layout::Minified)
    }

    /// What the cache knows it by. A variant may share its cases, but not its outputs.
    pub(crate) fn slot(&self) -> String {
        let variant =
            self.plan.problem.as_ref().filter(|it| it.original.is_some()).map(|it| &it.folder);
        self.file.as_ref().or(variant).map_or("last".into(), |path| self.plan.env.slot(path))
    }

    /// Every local file that its build depends on.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = self.as_crate().map(|it| it.inputs()).unwrap_or_default();
        inputs.extend(self.file.iter().flat_map(std::path::absolute));
        let last_build =
            self.file.iter().map(|it| self.plan.env.builder().last_inputs(it, self.profile));
        inputs.extend(last_build.flat_map(|it| it.files));
        // Every new problem changes the lock file, and no other problem's verdict with it.
        inputs.retain(|path| !path.ends_with("Cargo.lock"));
        inputs
    }

    pub(crate) fn build(&self) -> Result<Built> {
        // One command may build thousands of problems.
        self.plan.env.cache_store().keep_within_limit();
        let mut slot = self.built.lock().unwrap();
        let built = slot.take().map_or_else(|| self.build_anew(), Ok)?;
        Ok(slot.insert(built).clone())
    }

    fn build_anew(&self) -> Result<Built> {
        let Plan { env, site, .. } = &*self.plan;
        let build = || match self.file.as_ref().filter(|_| self.layout.is_none()) {
            Some(path) => {
                build::file_for(&self.plan, path, &site.target(self.edition()), self.profile)
            }
            None => self.settled_crate()?.build(self.profile),
        };
        let may_need_2024 = |errors: &str| MAY_NEED_2024.iter().any(|it| errors.contains(it));
        let mut built = match build()? {
            Built::Rejected(errors) if self.raise_edition(errors.contains(NEEDS_2024)) => build()?,
            Built::Rejected(errors) if self.raise_edition(may_need_2024(&errors)) => {
                let newer = build().ok().filter(|built| matches!(built, Built::Ready(_)));
                self.needs_2024.store(newer.is_some(), Ordering::Relaxed);
                newer.unwrap_or(Built::Rejected(errors))
            }
            built => built,
        };
        if self.needs_2024.load(Ordering::Relaxed) {
            built.add_note(BuildNote::Needs2024);
        }
        // Only a file to submit is worth the wait.
        let version = site.rust_version.filter(|_| self.layout.is_some());
        if let (Some(version), Built::Ready(solution)) = (version, &built) {
            match env.builder().check_std(&solution.source, &solution.target, version)? {
                StdCheck::Passed => {}
                StdCheck::NoClippy => built.add_note(BuildNote::NoClippy(version)),
                StdCheck::Failed(uses) => {
                    let error = BuildNote::NewerStd(version, solution.relocate(&uses));
                    built = Built::Rejected(error.to_string());
                }
            }
        }
        Ok(built)
    }

    /// The crate, in the edition that it needs.
    fn settled_crate(&self) -> Result<Crate<'_>> {
        let draft = self.as_crate()?.draft(Pruning::Items)?;
        self.raise_edition(draft.is_ok_and(|bundle| bundle.needs_2024()));
        self.as_crate()
    }

    /// The same program with the user's own libraries as they were written.
    pub(crate) fn unabridged(&self) -> Result<Crate<'_>> {
        Ok(Crate { layout: Layout::Readable, limit_kb: u32::MAX, ..self.as_crate()? })
    }

    fn as_crate(&self) -> Result<Crate<'_>> {
        let usual = match &self.file {
            Some(path) if build::is_rust(path) => {
                Crate::of_file(&self.plan, path, self.usual_edition())?
            }
            Some(path) => bail!(Error::NotRust(path.clone())),
            None => Crate::of_problem(&self.plan)?,
        };
        let (edition, layout) = (self.edition(), self.layout.unwrap_or_default());
        let target = self.plan.site.target(edition);
        Ok(Crate { edition, target, layout, ..usual })
    }
}
