//! Reads the solution, and each crate that it may name, into one token tree a crate.

mod attributes;
mod builtins;
mod modules;
mod passed_features;
mod proc_macros;
mod switched_off;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use boj_files::{crates_named, read_source};
use serde::{Deserialize, Serialize};

use crate::cargo::build_script::{self, Outcome};
use crate::cargo::{Manifest, Package, Shadow};
use crate::inputs::Inputs;
use crate::syntax::{Docs, Lexer, Place, Token, find_all, mentions};
use crate::words::{At, Fault, Flaw, Warning};
use crate::{Entry, Owner, Request, platform};
pub use attributes::settle_conditions;
pub use builtins::report_leftovers;
pub use passed_features::settle_passed_features;

/// The solution's position among the crates.
pub const SOLUTION: usize = 0;

#[derive(Default)]
pub struct Program {
    pub crates: Vec<Crate>,
    pub sources: Sources,
    pub warnings: BTreeSet<Warning>,
    /// The items of the module `editions`, which adapted code relies on.
    pub support: BTreeSet<&'static str>,
}

pub struct Crate {
    pub package: Package,
    /// Its root module with the others inlined; `None` if it is no part of the bundle.
    pub root: Option<Token>,
    /// Why it cannot be inlined. That is an error only if the solution reaches it.
    pub refusal: Option<Arc<anyhow::Error>>,
    /// The name of its module in the bundle.
    pub module: String,
    pub build: Outcome,
}

impl Crate {
    /// If it could not be read, it gets no code.
    fn refuse(&mut self, reason: anyhow::Error) {
        self.refusal = Some(reason.into());
        self.root.get_or_insert_with(|| Token::group("", Vec::new()));
    }

    pub fn tokens(&self) -> &[Token] {
        self.root.as_ref().map_or(&[], Token::inner)
    }
}

#[derive(Default)]
pub struct Sources {
    /// By [`Place::file`].
    pub files: Vec<SourceFile>,
    lexer: Lexer,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceFile {
    pub path: PathBuf,
    pub is_local: bool,
    pub owner: Option<Owner>,
}

impl Sources {
    pub fn at(&self, place: Option<Place>) -> At {
        At(place.map(|Place { file, line }| (self.files[file as usize].path.clone(), line)))
    }
}

pub fn program(request: &Request<'_>, inputs: &mut Inputs) -> Result<Program> {
    let manifest = Manifest::read(request.manifest, &request.entry, inputs)?;
    let mut program = Program::default();
    let mut solution = manifest.program(&request.entry, inputs)?;
    if let Some(script) =
        solution.build_script.as_ref().filter(|_| request.entry == Entry::Solution)
    {
        bail!(Fault::OwnBuildScript(solution.name, script.clone()));
    }
    let resolve = |inputs: &mut Inputs| -> Result<(Option<Shadow>, Vec<Package>)> {
        let shadow = Shadow::of(&manifest, request, inputs)?;
        let packages = shadow.as_ref().map_or(Ok(Vec::new()), |it| it.packages(inputs))?;
        Ok((shadow, packages))
    };
    // Cargo is asked this early only if the solution's own text may depend on the answer.
    if !solution.declared_features.is_empty() {
        solution.features =
            resolve(inputs)?.1.first().map(|it| it.features.clone()).unwrap_or_default();
    }
    program.add(solution);
    program.load(SOLUTION, inputs)?;
    if request.entry != Entry::Solution {
        let mut own = program.sources.files.iter().map(|file| read_source(&file.path));
        let names_a_crate = |text: String| crates_named(&text).iter().any(|&name| name != "kit");
        if !own.any(|text| text.is_ok_and(names_a_crate)) {
            return Ok(program);
        }
    }

    let (shadow, packages) = resolve(inputs)?;
    let mut packages = packages.into_iter();
    let mut dependencies =
        packages.next().map(|stand_in| stand_in.dependencies).unwrap_or_default();
    packages.for_each(|package| program.add(package));
    if let Some(library) = manifest.library(inputs) {
        let features = program.crates[SOLUTION].package.features.clone();
        let library = Package { dependencies: dependencies.clone(), features, ..library };
        dependencies.insert(library.crate_name.clone(), program.crates.len());
        program.add(library);
    }
    program.crates[SOLUTION].package.dependencies = dependencies;

    let mut pending = vec![SOLUTION];
    while let Some(user) = pending.pop() {
        for (name, at) in program.crates[user].package.dependencies.clone() {
            let is_named = || mentions(program.crates[user].tokens(), &[&name]);
            if program.crates[at].root.is_none() && is_named() {
                let built = program.run_build_script(at, shadow.as_ref(), inputs);
                match built.and_then(|()| program.load(at, inputs)) {
                    Err(error) if !is_the_users(&error) => program.crates[at].refuse(error),
                    loaded => loaded?,
                }
                pending.push(at);
            }
        }
    }
    Ok(program)
}

impl Program {
    /// As [`find_all`], in every crate.
    pub fn find_all(&self, test: impl Fn(&[Token], usize) -> bool) -> Vec<&Token> {
        self.crates.iter().flat_map(|library| find_all(library.tokens(), &test)).collect()
    }

    /// The root module of each crate that has one.
    pub fn roots_mut(&mut self) -> impl Iterator<Item = &mut Vec<Token>> {
        self.crates.iter_mut().filter_map(|library| Some(library.root.as_mut()?.inner_mut()))
    }

    fn add(&mut self, package: Package) {
        let (module, build) = (package.crate_name.clone(), Outcome::default());
        self.crates.push(Crate { package, root: None, refusal: None, module, build });
    }

    fn run_build_script(
        &mut self,
        at: usize,
        shadow: Option<&Shadow>,
        inputs: &mut Inputs,
    ) -> Result<()> {
        let package = &self.crates[at].package;
        if let Some(tool) = &package.native_tool {
            bail!(Fault::NativeTool(tool.clone()));
        }
        let (Some(script), Some(shadow), false) =
            (&package.build_script, shadow, package.is_proc_macro)
        else {
            return Ok(());
        };
        let outcome = build_script::run(shadow, package, inputs)?;
        if let Some(library) = outcome.linked_libs.first() {
            bail!(Fault::NativeLibrary(library.clone()));
        }
        let is_like_judge = cfg!(all(target_os = "linux", target_arch = "x86_64"));
        if !is_like_judge && read_source(script).is_ok_and(|text| text.contains("TARGET")) {
            let triple = platform::PLATFORMS[0].triple.to_owned();
            self.warnings.insert(Warning::OtherTarget(package.name.clone(), triple));
        }
        self.crates[at].build = outcome;
        Ok(())
    }

    fn load(&mut self, at: usize, inputs: &mut Inputs) -> Result<()> {
        let Crate { package, build, .. } = &self.crates[at];
        let (sources, warnings) = (&mut self.sources, &mut self.warnings);
        let (home, open, has_rule_for_feature) = (at, Vec::new(), false);
        let mut loader =
            Loader { package, build, home, sources, warnings, inputs, open, has_rule_for_feature };
        let (root, refusal) =
            if package.is_proc_macro { loader.proc_macro_crate()? } else { (loader.root()?, None) };
        self.crates[at].root = Some(root);
        refusal.map_or(Ok(()), |reason| Err(reason.into()))
    }
}

/// Whether it is a slip in the user's own code, and no reason to refuse a crate.
fn is_the_users(error: &anyhow::Error) -> bool {
    error.is::<crate::Error>() || matches!(error.downcast_ref(), Some(Fault::Unbalanced(..)))
}

/// Reads one crate.
struct Loader<'a> {
    package: &'a Package,
    build: &'a Outcome,
    home: usize,
    sources: &'a mut Sources,
    warnings: &'a mut BTreeSet<Warning>,
    inputs: &'a mut Inputs,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    /// Whether a macro's rule so far matches on `feature = ..`, so that a call must keep those words.
    has_rule_for_feature: bool,
}

impl Loader<'_> {
    /// The solution's text stays as written wherever it can.
    fn is_solution(&self) -> bool {
        self.home == SOLUTION
    }

    /// Whether `path` exists. If the user could change that, it becomes an input.
    fn exists(&mut self, path: &Path) -> bool {
        if self.is_editable(path) { self.inputs.note(path) } else { path.is_file() }
    }

    fn is_editable(&self, path: &Path) -> bool {
        let out_dir = &self.build.out_dir;
        self.package.is_local && (out_dir.as_os_str().is_empty() || !path.starts_with(out_dir))
    }

    fn read(&mut self, path: &Path) -> Result<Token> {
        self.exists(path);
        self.lex(path, read_source(path)?)
    }

    fn lex(&mut self, path: &Path, text: String) -> Result<Token> {
        let (file, is_local) = (self.sources.files.len() as u32, self.is_editable(path));
        let owner = if self.is_solution() { Owner::Solution } else { Owner::Library };
        let owner = (is_local && self.package.is_own()).then_some(owner);
        self.sources.files.push(SourceFile { path: path.to_owned(), is_local, owner });
        let docs = if self.is_solution() { Docs::Keep } else { Docs::Abridge };
        let lexed = self.sources.lexer.file(&text, file, self.home as u16, docs);
        Ok(lexed.map_err(|unbalanced| match is_local {
            true => Fault::Unbalanced(path.into(), text),
            false => Fault::NotRust(At(Some((path.into(), unbalanced.line)))),
        })?)
    }

    /// An error in the code at `token`, which is the user's to mend if the crate is theirs.
    fn fault(&self, token: &Token, flaw: Flaw) -> anyhow::Error {
        match self.sources.at(token.place) {
            At(Some((file, line))) if self.package.is_local => {
                anyhow!(crate::Error::Syntax(file, line, flaw))
            }
            at => anyhow!(Fault::InPublishedCode(at, flaw)),
        }
    }
}
