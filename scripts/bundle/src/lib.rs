//! Turns a crate and its dependencies into one pruned source file. See `docs/bundling.md`.
//!
//! The stages, in order: `cargo` finds the packages and their features, `load` reads each into a
//! tree of tokens, `prune` drops what the solution cannot reach, `edition` keeps the meaning of the
//! rest, `link` points paths at the inlined crates, and `assemble` writes the file.

mod assemble;
mod cache;
mod cargo;
mod edition;
mod inputs;
mod link;
mod lints;
mod load;
mod minify;
mod notice;
mod options;
mod platform;
mod prune;
mod syntax;
mod words;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use boj_files::Edition;
use serde::{Deserialize, Serialize};

use crate::inputs::Inputs;
use crate::load::SourceFile;
pub use crate::options::{Entry, Layout, LooseFile, Pruning};
use crate::syntax::print::Run;
use crate::words::Fault;
pub use crate::words::{Error, Warning};

/// What to bundle, and how.
#[derive(Clone, Debug)]
pub struct Request<'a> {
    /// The `Cargo.toml` of the solution's package.
    pub manifest: &'a Path,
    pub entry: Entry,
    pub edition: Edition,
    pub pruning: Pruning,
    pub layout: Layout,
    /// A folder that is the bundler's own. Nothing is written outside it.
    pub cache: &'a Path,
}

/// One file that builds with bare `rustc`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bundle {
    pub text: String,
    pub warnings: Vec<Warning>,
    /// Whether it holds more than the program's own code.
    pub has_libraries: bool,
    /// Every local file and manifest that it was made from.
    pub inputs: Vec<PathBuf>,
    /// It holds code of an older edition, which only the compiler can finish adapting.
    is_draft: bool,
    /// By the index that `runs` uses.
    files: Vec<SourceFile>,
    runs: Vec<Run>,
}

/// The part of the user's own code that a line belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Owner {
    Solution,
    Library,
}

impl Bundle {
    /// The user's file and line behind a line of the bundle. Lines count from 1.
    pub fn origin(&self, line: usize) -> Option<(&Path, usize)> {
        let run = self.run_at(line)?;
        let place = run.place?;
        let file = self.files.get(place.file as usize).filter(|file| file.is_local)?;
        Some((&file.path, place.line as usize + line - run.start))
    }

    /// `None` for a line of `shared`, of a published crate, or of the bundler's own.
    pub fn owner(&self, line: usize) -> Option<Owner> {
        self.files.get(self.run_at(line)?.place?.file as usize)?.owner
    }

    /// Whether it is a [`draft`], and `diagnostics` name a fault that [`bundle`] would mend.
    pub fn is_unfinished(&self, diagnostics: &str) -> bool {
        self.is_draft && edition::can_repair(diagnostics)
    }

    /// Whether its code has a meaning that only edition 2024 can give.
    pub fn needs_2024(&self) -> bool {
        let is_sign = |it: &Warning| matches!(it, Warning::LetChain(_) | Warning::NewExpression(_));
        self.warnings.iter().any(is_sign)
    }

    fn run_at(&self, line: usize) -> Option<&Run> {
        self.runs[..self.runs.partition_point(|run| run.start <= line)].last()
    }
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Other)
    }
}

/// Bundles a solution, or recalls the result if none of its inputs has changed.
///
/// Code that does not compile still gets a bundle where possible, so that rustc reports the fault.
pub fn bundle(request: &Request<'_>) -> Result<Bundle, Error> {
    recall_or_make(request, true, &mut Inputs::default())
}

/// The same without a type check, which nearly always would change nothing. For a caller that
/// builds the file anyway: see [`Bundle::is_unfinished`].
pub fn draft(request: &Request<'_>) -> Result<Bundle, Error> {
    recall_or_make(request, false, &mut Inputs::default())
}

/// Every local file that bundling reads or looks for, whether or not it succeeds.
pub fn inputs(request: &Request<'_>) -> Vec<PathBuf> {
    let mut inputs = Inputs::default();
    _ = recall_or_make(request, false, &mut inputs);
    inputs.paths()
}

fn recall_or_make(
    request: &Request<'_>,
    finishes: bool,
    inputs: &mut Inputs,
) -> Result<Bundle, Error> {
    let path = cache::path_of(request)?;
    let recalled = cache::recall::<Bundle>(&path).filter(|(it, _)| !(finishes && it.is_draft));
    if let Some((bundle, used)) = recalled {
        *inputs = used;
        return Ok(bundle);
    }
    let start = SystemTime::now();
    let mut bundle = make(request, inputs)?;
    if finishes && std::mem::take(&mut bundle.is_draft) {
        edition::repair(&mut bundle.text, request.edition, request.cache);
    }
    inputs.distrust_writes_since(start);
    bundle.inputs = inputs.paths().into_iter().filter(|path| path.is_file()).collect();
    cache::store(&path, &bundle, inputs.clone());
    Ok(bundle)
}

fn make(request: &Request<'_>, inputs: &mut Inputs) -> anyhow::Result<Bundle> {
    let mut program = match load::program(request, inputs) {
        Ok(program) => program,
        Err(error) => match error.downcast_ref() {
            Some(Fault::Unbalanced(path, text)) => return Ok(assemble::broken_file(path, text)),
            _ => return Err(error),
        },
    };
    let unsettled = load::settle_passed_features(&mut program);
    let findings = prune::prune(&mut program, request.pruning)?;
    unsettled.report(&mut program)?;
    load::report_leftovers(&mut program);
    let is_draft = edition::adapt(&mut program, request.edition)?;
    link::link(&mut program, &findings);
    Ok(Bundle { is_draft, ..assemble::assemble(program, request.layout, request.pruning) })
}
