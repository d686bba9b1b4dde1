//! Turns a source into a [`Program`], through the cache.

mod blame;
mod cache;
mod cc;
mod compile;
mod copied;
mod dep_info;
mod folder;
mod headers;
mod inputs;
mod invocation;
mod java;
mod language;
mod library;
mod options;
mod placeholders;
mod table;
mod target;
mod tools;

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use boj_files::{Edition, UsedEntries, cannot_read, read_source};

pub(crate) use cache::Build;
pub use copied::CopiedChecker;
pub use inputs::Inputs;
pub(crate) use language::Language;
pub use language::LanguageSettings;
pub use options::{BuildOptions, Checks, Priority};
pub(crate) use placeholders::Placeholders;
pub use target::{RustVersion, StdCheck, Target};

use crate::Program;
use crate::program::Parts;
use crate::scratch::Scratch;
use crate::words::Fault;
use cache::{Cache, Compiled, Subject};
use compile::{Recipe, read_dep_info};
use tools::{Tool, Toolbox};

/// Far past any judge's limit on a source; a larger file was named by mistake.
const LARGEST_SOURCE: u64 = 64 << 20;

#[derive(Clone, Debug)]
pub enum Source {
    /// A program in any language of the table, told by its extension, or a folder of its files.
    File(PathBuf),
    /// A file that is not built as a solution is, such as the generator of an archive.
    FileWith(PathBuf, BuildOptions),
    /// Rust text, built as `Main.rs`. A build replaces the older ones of the same `name`.
    Rust { name: String, text: String, edition: Edition },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// As the judge builds.
    #[default]
    Judge,
    /// With overflow checks and assertions, and a backtrace after a Rust panic.
    Debug,
    /// Rust is only type-checked, which is several times quicker and leaves nothing to run.
    Check,
    /// C or C++ that stops at undefined behaviour: see [`Builder::examine`].
    Checked(Checks),
}

#[derive(Clone, Debug, Default)]
pub struct RustSettings {
    /// The edition of a [`Source::File`].
    pub edition: Edition,
    /// A rustup name, or the path of a rustc.
    pub toolchain: Option<String>,
}

#[derive(Debug)]
pub enum BuildError {
    /// The compiler refused the source: `CE`.
    Rejected { diagnostics: String },
    /// Anything else, such as a missing compiler.
    Other(anyhow::Error),
}

impl From<anyhow::Error> for BuildError {
    fn from(error: anyhow::Error) -> Self {
        Self::Other(error)
    }
}

#[derive(Debug)]
pub struct Builder {
    cache: Cache,
    languages: Vec<Language>,
    edition: Edition,
    tools: Toolbox,
    scratch: Arc<Scratch>,
}

impl Builder {
    /// Builds and the files of running programs go under `cache`.
    pub fn new(cache: &Path, languages: &LanguageSettings, rust: RustSettings) -> Result<Self> {
        let cache = path::absolute(cache).context(Fault::NoCurrentFolder)?;
        crate::disk::survive_the_size_limit();
        Ok(Self {
            languages: languages.apply(table::built_in())?,
            edition: rust.edition,
            tools: Toolbox::new(cache.join("tools"), rust.toolchain),
            scratch: Arc::new(Scratch::new(cache.join("scratch"))),
            cache: Cache { root: cache, used: Arc::default() },
        })
    }

    /// Whether some language has the extension of `path`.
    pub fn knows(&self, path: &Path) -> bool {
        self.language_of(path).is_ok()
    }

    pub(crate) fn is_c_or_cpp(&self, path: &Path) -> bool {
        self.language_of(path).is_ok_and(Language::takes_gcc_flags)
    }

    /// Whether the compiler and the interpreter that `path` needs are there.
    pub fn is_installed(&self, path: &Path) -> bool {
        self.language_of(path).is_ok_and(|language| {
            [&language.build, &language.run].iter().all(|it| self.tool(language, it).is_ok())
        })
    }

    /// As `rustc -V` prints it.
    pub fn rustc_version(&self) -> Result<String> {
        let rust = self.language_of(Path::new("Main.rs"))?;
        Ok(self.tool(rust, &rust.build)?.map(|rustc| rustc.version).unwrap_or_default())
    }

    /// Starts no process when the cache has the build.
    pub fn build(&self, source: &Source, profile: Profile) -> Result<Program, BuildError> {
        self.build_for(source, &Target::default(), profile)
    }

    /// The same for a solution, as its site builds it.
    pub fn build_for(
        &self,
        source: &Source,
        target: &Target,
        profile: Profile,
    ) -> Result<Program, BuildError> {
        let (mut options, mut edition) =
            (BuildOptions::default(), target.edition.unwrap_or(self.edition));
        let language = match source {
            Source::Rust { edition: own, .. } => {
                edition = *own;
                self.language_of("Main.rs".as_ref())?
            }
            Source::File(path) if path.is_dir() => {
                let (main, language) = folder::as_program(self, path)?;
                return self.build_as(
                    &Source::File(main),
                    &target.adjust(language),
                    &options,
                    edition,
                    profile,
                );
            }
            Source::File(path) => {
                options = CopiedChecker::at(path).map_or(options, |copy| copy.options(path));
                self.language_of(path)?
            }
            Source::FileWith(path, own) => {
                options.clone_from(own);
                self.language_of(path)?
            }
        };
        self.build_as(source, &target.adjust(language.clone()), &options, edition, profile)
    }

    fn build_as(
        &self,
        source: &Source,
        language: &Language,
        options: &BuildOptions,
        edition: Edition,
        profile: Profile,
    ) -> Result<Program, BuildError> {
        let absolute;
        let (subject, text, original) = match source {
            Source::Rust { name, text, .. } => {
                (Subject::Text(name, profile), text.clone().into_bytes(), None)
            }
            Source::File(path) | Source::FileWith(path, _) => {
                absolute = path::absolute(path).context(Fault::NoCurrentFolder)?;
                (Subject::File(&absolute, profile), read(path, language)?, Some(&*absolute))
            }
        };
        let compiler = self.tool(language, &language.build)?;
        let interpreter = self.tool(language, &language.run)?;
        let tools = [&compiler, &interpreter].map(|tool| tool.as_ref().map(|tool| &tool.identity));
        let setting = invocation::environment().and(format!("{tools:?}"));
        let (compiler, text) = (compiler.as_ref(), &text);
        let recipe = Recipe {
            language,
            profile,
            options,
            edition,
            compiler,
            setting,
            text,
            original,
            hidden: &[],
        };
        let compile = |folder: &Path, inputs: &mut Inputs| self.compile(&recipe, folder, inputs);
        let build = self.cache.get(subject, recipe.fingerprint(), compile)?;
        Ok(Program(
            Arc::new(Parts {
                language: language.clone(),
                profile,
                interpreter: interpreter.map(|tool| OsString::from(tool.path)),
                placeholders: recipe.placeholders(&build.lease.folder),
                alias: recipe.alias(&build.lease.folder),
                scratch: Arc::clone(&self.scratch),
                build,
            }),
            Vec::new(),
        ))
    }

    /// What the latest build of the file at `path` depended on, even if it failed.
    pub fn last_inputs(&self, path: &Path, profile: Profile) -> Inputs {
        let path = path::absolute(path).unwrap_or_default();
        self.cache.last_inputs(Subject::File(&path, profile))
    }

    /// The entries of the cache that builds have used.
    pub fn used_entries(&self) -> Arc<UsedEntries> {
        Arc::clone(&self.cache.used)
    }

    fn compile(
        &self,
        recipe: &Recipe<'_>,
        folder: &Path,
        inputs: &mut Inputs,
    ) -> Result<Compiled, BuildError> {
        let language = recipe.language;
        recipe.write_support(folder)?;
        recipe.write_source(folder)?;
        let in_place = recipe.original.filter(|_| language.builds_in_place());
        let mut compiled = match in_place.filter(|_| language.takes_gcc_flags()) {
            Some(source) => cc::compile(recipe, source, &self.cache, folder, inputs)?,
            None => {
                let mut warnings = recipe.compile(folder, &[]);
                let mut read = read_dep_info(folder, !language.is_rust());
                // The judge has none of the user's variables. Only a build tells which of them the
                // source asks for, and taking away all would break many a linker.
                read.variables.retain(|name| name != "PATH" && env::var_os(name).is_some());
                if !read.variables.is_empty() {
                    warnings = Recipe { hidden: &read.variables, ..*recipe }.compile(folder, &[]);
                    read = read_dep_info(folder, false);
                }
                let read = read.files;
                let is_settled = read.iter().all(|file| file.exists());
                if language.is_rust() {
                    let modules = read.iter().filter(|file| in_place != Some(file));
                    inputs.files.extend(modules.filter_map(|file| rival_of_module(file)));
                }
                inputs.files.extend(read);
                Compiled { warnings: warnings?, is_settled }
            }
        };
        let is_as_keyed = |path: &Path| read(path, language).is_ok_and(|text| text == recipe.text);
        compiled.is_settled &= in_place.is_none_or(is_as_keyed);
        Ok(compiled)
    }

    fn language_of(&self, path: &Path) -> Result<&Language> {
        let extension = path.extension().unwrap_or_default();
        let claims = |language: &&Language| {
            language.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
        };
        self.languages.iter().find(claims).with_context(|| {
            let known = self.languages.iter().flat_map(|language| language.extensions.clone());
            Fault::UnknownLanguage(path.into(), known.collect())
        })
    }

    /// The installed program that `command` starts, unless it is empty or starts a build's own file.
    fn tool(&self, language: &Language, command: &[String]) -> Result<Option<Tool>> {
        let names = command.first().filter(|word| !word.contains('{'));
        names.map(|names| self.tools.find(names, language)).transpose()
    }
}

/// `a/mod.rs` for `a.rs`, and the other way round: rustc refuses to choose between the two.
fn rival_of_module(file: &Path) -> Option<PathBuf> {
    match file.file_name()?.to_str()? {
        "mod.rs" => Some(file.parent()?.with_extension("rs")),
        name => Some(file.with_file_name(name.strip_suffix(".rs")?).join("mod.rs")),
    }
}

fn read(path: &Path, language: &Language) -> Result<Vec<u8>> {
    let unreadable = || cannot_read(path);
    let file = fs::metadata(path).with_context(unreadable)?;
    let is_source = file.is_file() && file.len() <= LARGEST_SOURCE;
    ensure!(is_source, Fault::NoSource(path.into(), LARGEST_SOURCE >> 20));
    // C compilers take comments in any 8-bit encoding, and Visual Studio saves them as CP949.
    if language.builds_in_place() && !language.is_rust() {
        let bytes = fs::read(path).with_context(unreadable)?;
        if !matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            return Ok(bytes);
        }
    }
    Ok(read_source(path)?.into_bytes())
}
