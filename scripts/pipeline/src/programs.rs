//! Builds the programs that do the judging: checkers, generators, references and validators.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use boj_cases::{Author, Helper, Notes, Oracle};
use boj_files::{Fingerprint, display_path};
use boj_judge::{BuildOptions, Comparison, Priority, Profile, Program, Source, Target};

use crate::build::{self, Built};
use crate::environment::Environment;
use crate::plan::{Found, Plan, required};
use crate::relocate::BUNDLE_NAME;
use crate::words::{Error, Lack};

/// Makes helpers that are built when they are first needed. They share one copy of the plan.
#[derive(Clone)]
pub(crate) struct Programs(Arc<(Environment, Plan)>);

impl Programs {
    pub fn new(env: &Environment, plan: &Plan) -> Self {
        Self(Arc::new((env.clone(), plan.clone())))
    }

    pub fn oracle(&self) -> Oracle {
        let (_, plan) = &*self.0;
        let archived = plan.archive.iter().flat_map(|archive| &archive.references);
        let archived = archived.map(|path| self.helper(path, Author::Archive, Priority::RunTime));
        let own = self.found(&plan.reference, Priority::RunTime);
        Oracle {
            references: own.into_iter().chain(archived).collect(),
            validator: self.found(&plan.validator, Priority::BuildTime),
            answers: plan.answers(),
            notes: Notes::default(),
        }
    }

    /// One that the plan cannot use, such as one of two generators, fails when it is needed.
    pub fn found(&self, found: &Found<PathBuf>, priority: Priority) -> Option<Helper> {
        match found.clone() {
            Ok(given) => Some(self.helper(&given.value, given.origin.author(), priority)),
            Err(Lack::Missing(_)) => None,
            Err(lack) => {
                let time = self.0.1.limits.time;
                Some(Helper::new(String::new(), Author::User, time, move || bail!(lack)))
            }
        }
    }

    pub fn helper(&self, path: &Path, author: Author, priority: Priority) -> Helper {
        let ((env, plan), Self(shared), source) = (&*self.0, self.clone(), path.to_owned());
        let build = move || program(&shared.0, &shared.1, &source, author, priority);
        let mut helper = Helper::new(display_path(path), author, plan.limits.time, build);
        helper.memory = Some(env.cache_for("timeouts", path));
        helper.version = Fingerprint::of_file(path).unwrap_or_default();
        helper
    }
}

pub(crate) fn comparison(env: &Environment, plan: &Plan) -> Result<Comparison> {
    let author = if plan.has_archived_checker() { Author::Archive } else { Author::User };
    required(&plan.comparison)?.try_map(|path| program(env, plan, path, author, Priority::RunTime))
}

fn program(
    env: &Environment,
    plan: &Plan,
    path: &Path,
    author: Author,
    priority: Priority,
) -> Result<Program> {
    let name = display_path(path);
    let built = match plan.archive.as_ref().filter(|_| author == Author::Archive) {
        None => build::file(env, plan, path, Profile::Judge)?,
        Some(archive) => {
            let (standard, include_folders) =
                (archive.standard(path), vec![archive.include_folder.clone()]);
            let options = BuildOptions { standard, include_folders, priority };
            let source = Source::FileWith(path.into(), options);
            build::source(env, source, &Target::default(), None, Profile::Judge, vec![])
                .with_context(|| Error::CannotUse(name.clone()))?
        }
    };
    match built {
        Built::Ready(helper) => Ok(helper.program.clone()),
        Built::Rejected(errors) => {
            // Nobody here will mend an archive's program, so its first error is enough.
            let first = errors.lines().find(|line| line.to_lowercase().contains("error"));
            let errors = first.filter(|_| author == Author::Archive).unwrap_or(&errors);
            bail!(Error::DoesNotCompile(name.clone(), errors.replace(BUNDLE_NAME, &name)))
        }
    }
}
