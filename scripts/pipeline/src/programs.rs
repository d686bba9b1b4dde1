//! Builds the programs that do the judging: checkers, generators, references and validators.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use boj_cases::sources::Validator;
use boj_cases::{Author, Helper, Notes, Oracle};
use boj_draw::StandIn;
use boj_files::{Fingerprint, display_path};
use boj_judge::{
    BuildOptions, Comparison, Input, Limits, Priority, Profile, Program, Source, Target,
};

use crate::build::{self, Built, Solution};
use crate::environment::Environment;
use crate::plan::{Found, Given, Plan, required};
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
        let archived = archived.map(|path| self.archived_reference(path));
        let own = self.found(&plan.reference, Priority::RunTime);
        Oracle {
            references: own.into_iter().chain(archived).collect(),
            validator: self.found(&plan.validator, Priority::BuildTime),
            answers: plan.answers(),
            limits: plan.limits,
            notes: Notes::default(),
        }
    }

    fn archived_reference(&self, path: &Path) -> Helper {
        let mut helper = self.helper(path, Author::Archive, Priority::RunTime);
        let (Self(shared), path) = (self.clone(), path.to_owned());
        helper.examiner = Some(Arc::new(move |input: Input<'_>, limits: Limits| {
            let (env, plan) = &*shared;
            let options = archive_options(plan, &path, Priority::RunTime).unwrap_or_default();
            env.builder().examine(&path, &options, input, limits)
        }));
        helper
    }

    /// The validator as a source of inputs.
    pub fn backwards(&self, given: &Given<PathBuf>, examples: Vec<PathBuf>) -> Validator {
        let (Self(shared), path) = (self.clone(), given.value.clone());
        Validator::new(display_path(&path), examples, move || {
            let (env, plan) = &*shared;
            let built =
                build::is_rust(&path).then(|| build::file(env, plan, &path, Profile::Judge));
            let source = match built.transpose()? {
                Some(Built::Ready(validator)) => validator.source.clone(),
                Some(Built::Rejected(errors)) => return Err(boj_draw::Error::Rejected(errors)),
                None => Source::File(path),
            };
            StandIn::build(env.builder(), &env.cache().join("draw"), &source)
        })
    }

    /// A Rust `solution` with overflow checks. It fails to build if it overflows on a fixture with
    /// an answer too, since the fixture shows whether that does harm.
    pub fn with_checks(&self, solution: &Arc<Solution>) -> Helper {
        let (Self(shared), solution) = (self.clone(), Arc::clone(solution));
        let time = self.0.1.limits.time;
        let build = move || {
            let ((env, plan), source) = (&*shared, solution.source.clone());
            let built = build::source(env, source, &solution.target, None, Profile::Debug, vec![]);
            let Built::Ready(checked) = built? else { bail!("no build with checks") };
            let program = checked.program.clone();
            let helper = Helper::new(String::new(), Author::User, time, move || Ok(program));
            let mut answered = plan.fixtures.found.iter().filter(|case| case.expected.is_some());
            ensure!(!answered.any(|case| helper.overflows(Input::File(&case.input))));
            Ok(checked.program.clone())
        };
        Helper::new(String::new(), Author::User, time, build)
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

fn archive_options(plan: &Plan, path: &Path, priority: Priority) -> Option<BuildOptions> {
    let archive = plan.archive.as_ref()?;
    let (standard, include_folders) =
        (archive.standard(path), vec![archive.include_folder.clone()]);
    Some(BuildOptions { standard, include_folders, priority })
}

fn program(
    env: &Environment,
    plan: &Plan,
    path: &Path,
    author: Author,
    priority: Priority,
) -> Result<Program> {
    let name = display_path(path);
    let built = match archive_options(plan, path, priority).filter(|_| author == Author::Archive) {
        None => build::file(env, plan, path, Profile::Judge)?,
        Some(options) => {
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
            // The tool's stand-in for testlib can also validate.
            if first.is_some_and(|line| line.contains("testlib.h")) {
                let (shelf, source) = (env.cache().join("draw"), Source::File(path.into()));
                if let Ok(stand_in) = StandIn::build(env.builder(), &shelf, &source) {
                    return Ok(stand_in.program().clone());
                }
            }
            let errors = first.filter(|_| author == Author::Archive).unwrap_or(&errors);
            bail!(Error::DoesNotCompile(name.clone(), errors.replace(BUNDLE_NAME, &name)))
        }
    }
}
