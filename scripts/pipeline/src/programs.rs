//! Builds the programs that do the judging: checkers, generators, references and validators.
//! A helper is built when it is first needed.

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
use crate::plan::{Found, Plan, required};
use crate::relocate::BUNDLE_NAME;
use crate::words::{Error, Lack};

pub(crate) fn oracle(plan: &Arc<Plan>) -> Oracle {
    let archived = plan.archive.iter().flat_map(|archive| &archive.references);
    let archived = archived.map(|path| archived_reference(plan, path));
    let own = found(plan, &plan.reference, Priority::RunTime);
    Oracle {
        references: own.into_iter().chain(archived).collect(),
        validator: found(plan, &plan.validator, Priority::BuildTime),
        answers: plan.answers(),
        limits: plan.limits,
        notes: Notes::default(),
    }
}

fn archived_reference(plan: &Arc<Plan>, path: &Path) -> Helper {
    let mut helper = helper(plan, path, Author::Archive, Priority::RunTime);
    let (plan, path) = (Arc::clone(plan), path.to_owned());
    helper.examiner = Some(Arc::new(move |input: Input<'_>, limits: Limits| {
        let options = archive_options(&plan, &path, Priority::RunTime).unwrap_or_default();
        plan.env.builder().examine(&path, &options, input, limits)
    }));
    helper
}

/// The validator at `path` as a source of inputs.
pub(crate) fn backwards(plan: &Arc<Plan>, path: &Path, examples: Vec<PathBuf>) -> Validator {
    let (plan, path) = (Arc::clone(plan), path.to_owned());
    Validator::new(display_path(&path), examples, move || {
        let built = build::is_rust(&path).then(|| build::file(&plan, &path, Profile::Judge));
        match built.transpose()? {
            Some(Built::Ready(validator)) => stand_in(&plan, &validator.source),
            Some(Built::Rejected(errors)) => Err(boj_draw::Error::Rejected(errors)),
            None => stand_in(&plan, &Source::File(path)),
        }
    })
}

fn stand_in(plan: &Plan, source: &Source) -> Result<StandIn, boj_draw::Error> {
    StandIn::build(plan.env.builder(), &plan.env.cache().join("draw"), source)
}

/// A Rust `solution` with overflow checks. It fails to build if it overflows on a fixture with
/// an answer too, since the fixture shows whether that does harm.
pub(crate) fn with_checks(plan: &Arc<Plan>, solution: &Arc<Solution>) -> Helper {
    let (time, plan, solution) = (plan.limits.time, Arc::clone(plan), Arc::clone(solution));
    let build = move || {
        let checked = solution.with_checks(&plan.env).context("no build with checks")?;
        let program = checked.program.clone();
        let helper = Helper::new(String::new(), Author::User, time, move || Ok(program));
        let mut answered = plan.fixtures.found.iter().filter(|case| case.expected.is_some());
        ensure!(!answered.any(|case| helper.overflows(Input::File(&case.input))));
        Ok(checked.program.clone())
    };
    Helper::new(String::new(), Author::User, time, build)
}

/// One that the plan cannot use, such as one of two generators, fails when it is needed.
pub(crate) fn found(plan: &Arc<Plan>, it: &Found<PathBuf>, priority: Priority) -> Option<Helper> {
    match it.clone() {
        Ok(given) => Some(helper(plan, &given.value, given.origin.author(), priority)),
        Err(Lack::Missing(_)) => None,
        Err(lack) => {
            Some(Helper::new(String::new(), Author::User, plan.limits.time, || bail!(lack)))
        }
    }
}

pub(crate) fn helper(plan: &Arc<Plan>, path: &Path, author: Author, priority: Priority) -> Helper {
    let (shared, source) = (Arc::clone(plan), path.to_owned());
    let build = move || program(&shared, &source, author, priority);
    let mut helper = Helper::new(display_path(path), author, plan.limits.time, build);
    helper.memory = Some(plan.env.cache_for("timeouts", path));
    helper.version = Fingerprint::of_file(path).unwrap_or_default();
    helper
}

pub(crate) fn comparison(plan: &Plan) -> Result<Comparison> {
    let author = if plan.has_archived_checker() { Author::Archive } else { Author::User };
    build_comparison(plan, required(&plan.comparison)?, author)
}

pub(crate) fn build_comparison(
    plan: &Plan,
    it: &Comparison<PathBuf>,
    author: Author,
) -> Result<Comparison> {
    it.try_map(|path| program(plan, path, author, Priority::RunTime))
}

fn archive_options(plan: &Plan, path: &Path, priority: Priority) -> Option<BuildOptions> {
    let archive = plan.archive.as_ref()?;
    let (standard, include_folders) =
        (archive.standard(path), vec![archive.include_folder.clone()]);
    Some(BuildOptions { standard, include_folders, priority })
}

fn program(plan: &Plan, path: &Path, author: Author, priority: Priority) -> Result<Program> {
    let name = display_path(path);
    let built = match archive_options(plan, path, priority).filter(|_| author == Author::Archive) {
        None => build::file(plan, path, Profile::Judge)?,
        Some(options) => {
            let source = Source::FileWith(path.into(), options);
            build::source(&plan.env, source, &Target::default(), None, Profile::Judge)
                .with_context(|| Error::CannotUse(name.clone()))?
        }
    };
    let errors = match built {
        Built::Ready(helper) => return Ok(helper.program.clone()),
        Built::Rejected(errors) => errors,
    };
    // Nobody here will mend an archive's program, so its first error is enough.
    let first = errors.lines().find(|line| line.to_lowercase().contains("error"));
    // The tool's stand-in for testlib can also validate.
    if first.is_some_and(|line| line.contains("testlib.h")) {
        if let Ok(stand_in) = stand_in(plan, &Source::File(path.into())) {
            return Ok(stand_in.program().clone());
        }
    }
    let errors = first.filter(|_| author == Author::Archive).unwrap_or(&errors);
    bail!(Error::DoesNotCompile(name.clone(), errors.replace(BUNDLE_NAME, &name)))
}
