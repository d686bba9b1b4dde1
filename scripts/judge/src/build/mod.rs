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
use compile::Recipe;
use tools::{Tool, Toolbox};

const RUST: &str = "Main.rs";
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

impl Source {
    /// Its extension tells the language.
    fn path(&self) -> &Path {
        match self {
            Self::File(path) | Self::FileWith(path, _) => path,
            Self::Rust { .. } => Path::new(RUST),
        }
    }

    fn options(&self) -> BuildOptions {
        match self {
            Self::FileWith(_, options) => options.clone(),
            _ => CopiedChecker::options_at(self.path()).unwrap_or_default(),
        }
    }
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
            tools: Toolbox { answers: cache.join("tools"), toolchain: rust.toolchain },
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
        let rust = self.language_of(RUST.as_ref())?;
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
        if matches!(source, Source::File(path) if path.is_dir()) {
            let (main, language) = folder::as_program(self, source.path())?;
            return self.build_as(&Source::File(main), target.adjust(language), profile);
        }
        self.build_as(source, target.adjust(self.language_of(source.path())?.clone()), profile)
    }

    fn build_as(
        &self,
        source: &Source,
        language: Language,
        profile: Profile,
    ) -> Result<Program, BuildError> {
        let absolute = path::absolute(source.path()).context(Fault::NoCurrentFolder)?;
        let (subject, text, original, edition) = match source {
            Source::Rust { name, text, edition } => {
                (Subject::Text(name, profile), text.clone().into_bytes(), None, *edition)
            }
            Source::File(path) | Source::FileWith(path, _) => {
                let edition = language.target.edition.unwrap_or(self.edition);
                (
                    Subject::File(&absolute, profile),
                    read(path, &language)?,
                    Some(&*absolute),
                    edition,
                )
            }
        };
        let compiler = self.tool(&language, &language.build)?;
        let interpreter = self.tool(&language, &language.run)?;
        let tools = [&compiler, &interpreter].map(|tool| tool.as_ref().map(|tool| &tool.identity));
        let setting = invocation::environment().and(format!("{tools:?}"));
        let (options, compiler, text) = (&source.options(), compiler.as_ref(), &text);
        let recipe = Recipe {
            language: &language,
            profile,
            options,
            edition,
            compiler,
            setting,
            text,
            original,
        };
        let compile = |folder: &Path, inputs: &mut Inputs| self.compile(&recipe, folder, inputs);
        let build = self.cache.get(subject, recipe.fingerprint(), compile)?;
        let (placeholders, alias) =
            (recipe.placeholders(&build.lease.folder), recipe.alias(&build.lease.folder));
        let (interpreter, scratch) = (interpreter.map(|it| it.path), Arc::clone(&self.scratch));
        let parts = Parts { build, language, profile, interpreter, placeholders, alias, scratch };
        Ok(Program(Arc::new(parts), Vec::new()))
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
                let mut warnings = recipe.compile(folder, &[], &[]);
                let mut read = dep_info::read(folder, !language.is_rust());
                // The judge has none of the user's variables. Only a build tells which of them the
                // source asks for, and taking away all would break many a linker.
                read.variables.retain(|name| name != "PATH" && env::var_os(name).is_some());
                if !read.variables.is_empty() {
                    warnings = recipe.compile(folder, &[], &read.variables);
                    read = dep_info::read(folder, false);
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
