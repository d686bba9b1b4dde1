//! Builds a program: a crate through its bundle, or a single file in any language.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use boj_bundle::{Bundle, Edition, Entry, Layout, LooseFile, Pruning, Request, Warning};
use boj_files::{
    Fingerprint, crates_named, entries_in, has_module_files, read_source, write_atomic,
};
use boj_judge::{BuildError, CaseResult, Inputs, Profile, Program, Source, Target};
use boj_workspace::{Problem, Workspace};

use crate::environment::Environment;
use crate::plan::Plan;
use crate::relocate::relocate;
use crate::words::{BuildNote, Error};

#[derive(Clone)]
pub enum Built {
    Ready(Arc<Solution>),
    /// The compiler's words, with the user's paths.
    Rejected(String),
}

#[derive(Clone)]
pub struct Solution {
    pub program: Program,
    pub bundle: Option<Bundle>,
    /// What the user should know about how it was bundled.
    pub notes: Vec<String>,
    pub(crate) source: Source,
    pub(crate) profile: Profile,
    pub(crate) target: Target,
}

impl Built {
    pub(crate) fn ready(self) -> Option<Arc<Solution>> {
        if let Self::Ready(solution) = self { Some(solution) } else { None }
    }

    pub(crate) fn add_note(&mut self, note: BuildNote) {
        if let Self::Ready(solution) = self {
            Arc::make_mut(solution).notes.push(note.to_string());
        }
    }
}

impl Solution {
    /// The same text, built with overflow checks and assertions.
    pub(crate) fn with_checks(&self, env: &Environment) -> Option<Arc<Self>> {
        let Self { source: text, target, bundle, .. } = self.clone();
        source(env, text, &target, bundle, Profile::Debug).ok()?.ready()
    }

    /// Turns each place in the bundle that `text` names into the place in the user's file.
    pub fn relocate(&self, text: &str) -> String {
        self.bundle.as_ref().map_or_else(|| text.to_owned(), |bundle| relocate(text, bundle))
    }

    pub(crate) fn relocated(&self, result: &CaseResult) -> CaseResult {
        let (message, stderr) = (self.relocate(&result.message), self.relocate(&result.stderr));
        CaseResult { message, stderr, ..result.clone() }
    }
}

/// Builds a helper program.
pub(crate) fn file(plan: &Plan, path: &Path, profile: Profile) -> Result<Built> {
    file_for(plan, path, &Target::default(), profile)
}

/// Builds a single file: as it is, unless it is Rust that uses `kit` or other crates.
pub(crate) fn file_for(
    plan: &Plan,
    path: &Path,
    target: &Target,
    profile: Profile,
) -> Result<Built> {
    let env = &plan.env;
    let build = |it: Source| source(env, it, target, None, profile);
    let (alone, edition) =
        (|| build(Source::File(path.to_owned())), target.edition.unwrap_or(plan.edition));
    if !is_rust(path) {
        return alone();
    }
    let text = read_source(path)?;
    let mut crates = crates_named(&text);
    let kit = if crates.remove("kit") { kit_module(env)? } else { String::new() };
    if env.workspace().is_ok() && (!crates.is_empty() || has_module_files(&text)) {
        let usual = Crate::of_file(plan, path, edition)?;
        let bundled = Crate { appendix: kit.clone(), edition, target: target.clone(), ..usual };
        if bundled.draft(Pruning::Items)?.is_ok_and(|bundle| bundle.has_libraries) {
            return bundled.build(profile);
        }
    }
    if kit.is_empty() {
        return alone();
    }
    build(Source::Rust { name: env.slot(path), text: text + &kit, edition })
}

/// What the programs in the problem's `judge/` folder depended on when they were last built.
pub(crate) fn inputs_of_helpers(plan: &Plan) -> Inputs {
    let mut inputs = Inputs::default();
    for path in plan.problem.iter().flat_map(|problem| entries_in(&problem.judge_folder().0)) {
        inputs.extend(&plan.env.builder().last_inputs(&path, Profile::Judge));
    }
    inputs
}

pub(crate) fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs"))
}

/// Writes the kit into the cache, and gives the text that makes it a module of a program.
fn kit_module(env: &Environment) -> Result<String> {
    let version = kit::SOURCES.iter().fold(Fingerprint::default(), |sum, (_, text)| sum.and(text));
    let folder = env.cache().join("kit").join(format!("{version:.8}"));
    for (name, text) in kit::SOURCES.iter() {
        if !fs::read(folder.join(name)).is_ok_and(|stored| stored == text.as_bytes()) {
            write_atomic(&folder.join(name), text)?;
        }
    }
    env.cache_store().used.note(&folder);
    Ok(kit::module_at(&folder.join("lib.rs").to_string_lossy()))
}

/// A program that is bundled before it is built.
pub(crate) struct Crate<'a> {
    pub env: &'a Environment,
    pub manifest: PathBuf,
    pub entry: Entry,
    pub edition: Edition,
    pub target: Target,
    pub layout: Layout,
    /// A readable file that is longer than this is minified, if that makes it fit.
    pub limit_kb: u32,
    /// What follows the bundle.
    pub appendix: String,
}

impl<'a> Crate<'a> {
    pub fn of_problem(plan: &'a Plan) -> Result<Self> {
        let problem = plan.problem.as_ref().context(Error::NoSolution)?;
        Ok(Self::new(plan, problem.manifest(), Entry::Solution))
    }

    /// A file may use what a new problem could, and what the plan's problem does. It is written in
    /// `edition`, unless it lies in that problem's package.
    pub fn of_file(plan: &'a Plan, path: &Path, edition: Edition) -> Result<Self> {
        let (path, workspace) = (path::absolute(path)?, plan.env.workspace().ok());
        let text = read_source(&path)?;
        let inherited = workspace.map(|it| it.dependencies_for(&text)).unwrap_or_default();
        let is_in_package = plan.problem.as_ref().is_some_and(|it| path.starts_with(&it.folder));
        let edition = (!is_in_package).then_some(edition);
        let manifest = (plan.problem.as_ref().map(Problem::manifest))
            .or(workspace.map(Workspace::manifest))
            .unwrap_or_else(|| plan.env.cache().join("Cargo.toml"));
        Ok(Self::new(plan, manifest, Entry::File(LooseFile { path, edition, inherited })))
    }

    fn new(plan: &'a Plan, manifest: PathBuf, entry: Entry) -> Self {
        let (env, edition, limit_kb) = (&plan.env, plan.edition, plan.site.source_limit_kb);
        let (target, layout, appendix) = Default::default();
        Self { env, manifest, entry, edition, target, layout, limit_kb, appendix }
    }

    /// Builds with the most pruning that compiles.
    pub fn build(&self, profile: Profile) -> Result<Built> {
        let pruned_errors = match self.build_pruned(profile, Pruning::Items)? {
            Built::Rejected(errors) => errors,
            ready => return Ok(ready),
        };
        // Nearly always the fault is in the solution. The unpruned file shows that in one try, and
        // lets rustc suggest library items that pruning had dropped.
        let unpruned = self.build_pruned(profile, Pruning::None)?;
        if let Built::Rejected(errors) = unpruned {
            let count = |text: &String| text.lines().filter(|l| l.starts_with("error")).count();
            return Ok(Built::Rejected(std::cmp::min_by_key(errors, pruned_errors, count)));
        }
        Ok(match self.build_pruned(profile, Pruning::Coarse)? {
            Built::Rejected(_) => unpruned,
            ready => ready,
        })
    }

    /// A syntax error is the inner error.
    pub fn bundle(&self, pruning: Pruning) -> Result<Result<Bundle, String>> {
        self.make(pruning, boj_bundle::bundle)
    }

    /// The same, if it is only looked at or will be built: see [`boj_bundle::draft`].
    pub fn draft(&self, pruning: Pruning) -> Result<Result<Bundle, String>> {
        self.make(pruning, boj_bundle::draft)
    }

    fn make(
        &self,
        pruning: Pruning,
        maker: fn(&Request<'_>) -> Result<Bundle, boj_bundle::Error>,
    ) -> Result<Result<Bundle, String>> {
        let fits = |bundle: &Bundle| bundle.text.len() as u64 <= u64::from(self.limit_kb) * 1024;
        let readable = match self.ask(pruning, self.layout, maker) {
            Ok(bundle) if self.layout == Layout::Minified || fits(&bundle) => {
                return Ok(Ok(bundle));
            }
            Ok(bundle) => bundle,
            Err(error @ boj_bundle::Error::Syntax(..)) => {
                return Ok(Err(format!("error: {error}\n")));
            }
            Err(boj_bundle::Error::Other(error)) => return Err(error),
        };
        let Some(mut bundle) = self.ask(pruning, Layout::Minified, maker).ok().filter(fits) else {
            return Ok(Ok(readable));
        };
        bundle.warnings.push(Warning::Minified(readable.text.len(), self.limit_kb));
        Ok(Ok(bundle))
    }

    /// Every local file that the bundle depends on, even if it cannot be made.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.ask(Pruning::Items, self.layout, boj_bundle::inputs)
    }

    fn ask<T>(&self, pruning: Pruning, layout: Layout, question: fn(&Request<'_>) -> T) -> T {
        let Self { manifest, edition, .. } = self;
        let (entry, cache) = (self.entry.clone(), &self.env.cache().join("bundles"));
        question(&Request { manifest, entry, edition: *edition, pruning, layout, cache })
    }

    pub fn build_pruned(&self, profile: Profile, pruning: Pruning) -> Result<Built> {
        let draft = self.draft(pruning)?;
        match (self.build_bundle(draft.clone(), profile, pruning)?, draft) {
            (Built::Rejected(errors), Ok(draft)) if draft.is_unfinished(&errors) => {
                self.build_bundle(self.bundle(pruning)?, profile, pruning)
            }
            (built, _) => Ok(built),
        }
    }

    fn build_bundle(
        &self,
        bundle: Result<Bundle, String>,
        profile: Profile,
        pruning: Pruning,
    ) -> Result<Built> {
        let bundle = match bundle {
            Ok(bundle) => bundle,
            Err(syntax_error) => return Ok(Built::Rejected(syntax_error)),
        };
        let slot = self.env.slot(match &self.entry {
            Entry::Solution => &self.manifest,
            Entry::File(file) => &file.path,
        });
        let text = Source::Rust {
            name: format!("{slot}-{}-{:?}-{pruning:?}", self.edition, self.layout),
            text: bundle.text.clone() + &self.appendix,
            edition: self.edition,
        };
        let mut built = source(self.env, text, &self.target, Some(bundle), profile)?;
        match pruning {
            Pruning::Coarse => built.add_note(BuildNote::CoarsePruning),
            Pruning::None => built.add_note(BuildNote::NoPruning),
            Pruning::Items | Pruning::Foreign => {}
        }
        Ok(built)
    }
}

pub(crate) fn source(
    env: &Environment,
    source: Source,
    target: &Target,
    bundle: Option<Bundle>,
    profile: Profile,
) -> Result<Built> {
    match env.builder().build_for(&source, target, profile) {
        Ok(program) => {
            let warnings = bundle.iter().flat_map(|bundle| &bundle.warnings);
            let (notes, target) = (warnings.map(Warning::to_string).collect(), target.clone());
            Ok(Built::Ready(Arc::new(Solution { program, bundle, notes, source, profile, target })))
        }
        Err(BuildError::Rejected { diagnostics }) => Ok(Built::Rejected(match bundle {
            Some(bundle) => relocate(&diagnostics, &bundle),
            None => diagnostics,
        })),
        Err(BuildError::Other(error)) => Err(error),
    }
}
