//! The steps that only a C or C++ build has. docs/cache.md explains the flags.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use boj_files::write_atomic;

use super::cache::{Build, Cache, Compiled, Subject};
use super::compile::{Recipe, read_dep_info};
use super::headers::SearchPath;
use super::invocation::{Invocation, Reader};
use super::{BuildError, Checks, Inputs, Priority, Profile};

/// Compiled in a header's place, because `#pragma once` has no effect in a main file.
const WRAPPER: &str = "precompiled.hpp";
/// What the stand-in for Boost is included as.
const BOOST_HEADERS: [&str; 3] =
    ["multiprecision/cpp_int.hpp", "multiprecision/cpp_dec_float.hpp", "rational.hpp"];

/// Builds a C or C++ file, and notes its inputs even if that fails.
pub(super) fn compile(
    recipe: &Recipe<'_>,
    source: &Path,
    cache: &Cache,
    folder: &Path,
    inputs: &mut Inputs,
) -> Result<Compiled, BuildError> {
    let mut cc = Cc::ask(recipe, folder)?;
    for name in BOOST_HEADERS.iter().filter(|_| !recipe.options.include_folders.is_empty()) {
        write_atomic(&folder.join("include/boost").join(name), include_str!("support/boost.hpp"))?;
    }
    let headers = cc.search.follow(source, inputs);
    let (expected, before) = (inputs.clone(), inputs.fingerprint());
    let header = cc.tune(recipe, &headers).and_then(|it| cc.precompile(recipe, cache, &it).ok());
    // GCC takes a precompiled header if no earlier macro could change it, and otherwise goes on to
    // the real one. Whatever goes wrong with one, the plain build decides.
    let quick = header.and_then(|header| {
        inputs.extend(&header.inputs);
        let first = ["-I".into(), header.lease.folder.clone().into()];
        recipe.compile(folder, &[&first, &cc.flags[..]].concat()).ok()
    });
    let warnings = quick.map_or_else(|| recipe.compile(folder, &cc.flags), Ok);
    let is_settled = cc.note_read(folder, inputs) && expected.fingerprint() == before;
    Ok(Compiled { warnings: warnings?, is_settled })
}

/// Some systems keep their static libraries in a package of their own, and sanitizers have none.
fn can_link_statically(recipe: &Recipe<'_>, folder: &Path) -> bool {
    let command = recipe.command_for("".as_ref(), &[]);
    let has = |library: &&str| {
        let question = vec![command[0].clone(), format!("-print-file-name={library}").into()];
        let answer = Invocation::run(question, folder, Reader::Judge);
        answer.is_ok_and(|answer| Path::new(answer.log.trim()).is_absolute())
    };
    let needed = &["libc.a", "libstdc++.a"][..1 + usize::from(recipe.language.is_cpp())];
    recipe.language.is_static
        && !command.iter().any(|word| word.to_string_lossy().starts_with("-fsanitize"))
        && needed.iter().all(has)
}

/// A compiler, as one build calls it.
struct Cc {
    search: SearchPath,
    /// What follows the language's command.
    flags: Vec<OsString>,
    is_gcc: bool,
}

impl Cc {
    /// Has the compiler preprocess an empty file, to learn what it is and where it looks.
    fn ask(recipe: &Recipe<'_>, folder: &Path) -> Result<Self> {
        let mut flags = Vec::new();
        for include in &recipe.options.include_folders {
            flags.extend(["-I".into(), std::path::absolute(include)?.into()]);
        }
        let empty = format!("empty.{}", recipe.extension());
        write_atomic(&folder.join(&empty), "")?;
        let try_with = |flags: Vec<OsString>| -> Result<Option<Self>> {
            let mut command = recipe.command_for(empty.as_ref(), &flags);
            command.extend(["-E".into(), "-v".into()]);
            let asked = Invocation::run(command.clone(), folder, Reader::Judge)?;
            let search = SearchPath::read(&asked.log, &command).filter(|_| asked.succeeded());
            let is_gcc = asked.log.contains("\ngcc version ");
            Ok(search.map(|search| Self { search, flags, is_gcc }))
        };
        let mut answer = None;
        // In the end, the language's own standard.
        let standards = recipe.options.standard_flags(recipe.language);
        for standard in standards.into_iter().map(Some).chain([None]) {
            answer =
                try_with([flags.clone(), Vec::from_iter(standard.map(OsString::from))].concat())?;
            if answer.is_some() {
                break;
            }
        }
        let mut cc = answer.unwrap_or(Self { search: SearchPath::default(), flags, is_gcc: false });
        if let Profile::Checked(checks) = recipe.profile {
            for flag in Checks::RECENT_FLAGS {
                cc = try_with([&cc.flags[..], &[flag.into()]].concat())?.unwrap_or(cc);
            }
            cc.flags.extend(checks.flags().into_iter().map(OsString::from));
        }
        cc.flags.extend(can_link_statically(recipe, folder).then(|| "-static".into()));
        recipe.remove_products(folder);
        _ = fs::remove_file(folder.join(empty));
        Ok(cc)
    }

    /// Chooses the flags for a source that includes `headers`. Returns the header that is worth
    /// precompiling: GCC can use one only where it comes first.
    fn tune(&mut self, recipe: &Recipe<'_>, headers: &[Option<PathBuf>]) -> Option<PathBuf> {
        let is_library = |header: &&PathBuf| {
            let mut folders = recipe.options.include_folders.iter().flat_map(std::path::absolute);
            folders.any(|folder| header.parent() == Some(&folder))
        };
        let is_hurried = recipe.options.priority == Priority::BuildTime;
        if is_hurried {
            // Under -O0, GCC would compile every function of a library, used or not.
            self.flags.push(if self.is_gcc { "-Og" } else { "-O0" }.into());
        }
        if self.is_gcc && headers.iter().flatten().any(|header| is_library(&header)) {
            self.flags.push("-fwhole-program".into());
        }
        let first = headers.first()?.as_ref().filter(is_library);
        first.filter(|_| is_hurried && self.is_gcc && recipe.language.is_cpp()).cloned()
    }

    /// The build's folder is to come first on the search path.
    fn precompile(
        &self,
        recipe: &Recipe<'_>,
        cache: &Cache,
        header: &Path,
    ) -> Result<Build, BuildError> {
        let name = header.file_name().unwrap_or_default().to_string_lossy();
        let mut command = recipe.command_for(WRAPPER.as_ref(), &self.flags);
        command.push("-c".into());
        let key = recipe.setting.and(format!("{command:?}"));
        cache.get(Subject::Header(header, &command), key, |folder, inputs| {
            recipe.write_support(folder)?;
            write_atomic(&folder.join(WRAPPER), format!("#include <{name}>\n"))?;
            self.search.follow(header, inputs);
            let (expected, before) = (inputs.clone(), inputs.fingerprint());
            let made = Invocation::run(command.clone(), folder, Reader::Judge)?;
            if !made.succeeded() {
                return Err(BuildError::Rejected { diagnostics: made.log });
            }
            let product = folder.join(format!("{name}.gch"));
            fs::rename(recipe.binary(folder), product).map_err(anyhow::Error::from)?;
            let is_settled = self.note_read(folder, inputs) && expected.fingerprint() == before;
            Ok(Compiled { warnings: String::new(), is_settled })
        })
    }

    /// Notes what the compiler says that it read. Returns whether all of that is still there.
    fn note_read(&self, folder: &Path, inputs: &mut Inputs) -> bool {
        let read = read_dep_info(folder, true).files;
        read.iter().for_each(|header| self.search.note_read(header, inputs));
        read.iter().all(|header| header.exists())
    }
}
