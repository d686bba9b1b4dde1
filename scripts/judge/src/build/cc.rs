//! The steps that only a C or C++ build has. docs/cache.md explains the flags.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use boj_files::write_atomic;

use super::cache::{Build, Cache, Compiled, Subject};
use super::compile::Recipe;
use super::headers::SearchPath;
use super::invocation::{Invocation, Reader};
use super::{BuildError, Checks, Inputs, Priority, Profile, dep_info};

/// Compiled in a header's place, because `#pragma once` has no effect in a main file.
const WRAPPER: &str = "precompiled.hpp";
const WHOLE_LIBRARY: &str = "bits/stdc++.h";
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
    cc.tune(recipe, &headers);
    // The quick build may have an older standard and a precompiled header. GCC takes such a header
    // only if no earlier macro could change it. Whatever goes wrong, the plain build decides.
    let older = recipe.options.quicker_standard(recipe.language).map(OsString::from);
    let mut flags = [&cc.flags[..], older.as_slice()].concat();
    let first = headers.first().and_then(Option::as_deref);
    let header = first.and_then(|header| cc.precompile(recipe, cache, header, &flags));
    if let Some(header) = &header {
        inputs.extend(&header.inputs);
        flags.splice(..0, ["-I".into(), header.lease.folder.clone().into()]);
    }
    let quick = (flags != cc.flags).then(|| recipe.compile(folder, &flags, &[]).ok()).flatten();
    let warnings = quick.map_or_else(|| recipe.compile(folder, &cc.flags, &[]), Ok);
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
    recipe.language.target.is_static
        && cfg!(target_os = "linux")
        && !command.iter().any(|word| word.to_string_lossy().starts_with("-fsanitize"))
        && needed.iter().all(has)
}

/// A compiler, as one build calls it.
#[derive(Default)]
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
        // In the end, the language's own standard.
        let standards = recipe.options.standard_flags(recipe.language).into_iter();
        let mut choices = standards.map(|it| vec![it.into()]).chain([Vec::new()]);
        let answer = choices.find_map(|it| try_with([flags.clone(), it].concat()).transpose());
        let mut cc = answer.transpose()?.unwrap_or(Self { flags, ..Self::default() });
        if let Profile::Checked(checks) = recipe.profile {
            for flag in Checks::RECENT_FLAGS {
                cc = try_with([&cc.flags[..], &[flag.into()]].concat())?.unwrap_or(cc);
            }
            cc.flags.extend(checks.flags().into_iter().map(OsString::from));
        }
        cc.flags.extend(can_link_statically(recipe, folder).then(|| "-static".into()));
        for product in [recipe.binary(folder), folder.join(dep_info::FILE), folder.join(empty)] {
            _ = fs::remove_file(product);
        }
        Ok(cc)
    }

    /// Chooses the flags for a source that includes `headers`.
    fn tune(&mut self, recipe: &Recipe<'_>, headers: &[Option<PathBuf>]) {
        if recipe.options.priority == Priority::BuildTime {
            // Under -O0, GCC would compile every function of a library, used or not.
            self.flags.push(if self.is_gcc { "-Og" } else { "-O0" }.into());
        }
        if self.is_gcc && headers.iter().flatten().any(|it| recipe.options.is_library(it)) {
            self.flags.push("-fwhole-program".into());
        }
    }

    /// Precompiles a source's first header, if it is one that most of an archive's programs of this
    /// kind start with. The build's folder is to come first on the search path.
    fn precompile(
        &self,
        recipe: &Recipe<'_>,
        cache: &Cache,
        header: &Path,
        flags: &[OsString],
    ) -> Option<Build> {
        let Recipe { options, language, profile, .. } = *recipe;
        let is_archived = !options.include_folders.is_empty() && profile == Profile::Judge;
        let name = match options.priority {
            _ if !self.is_gcc || !language.is_cpp() || !is_archived => return None,
            Priority::BuildTime if options.is_library(header) => header.file_name()?.to_str()?,
            Priority::RunTime if header.ends_with(WHOLE_LIBRARY) => WHOLE_LIBRARY,
            _ => return None,
        };
        let mut command = recipe.command_for(WRAPPER.as_ref(), flags);
        command.push("-c".into());
        let subject = Subject::Header(header, &command);
        // It costs as much as several builds, which one problem does not earn back.
        if !cache.is_shared(subject, recipe.original?.parent()?) {
            return None;
        }
        let key = recipe.setting.and(format!("{command:?}"));
        let build = cache.get(subject, key, |folder, inputs| {
            recipe.write_support(folder)?;
            write_atomic(&folder.join(WRAPPER), format!("#include <{name}>\n"))?;
            self.search.follow(header, inputs);
            let (expected, before) = (inputs.clone(), inputs.fingerprint());
            let made = Invocation::run(command.clone(), folder, Reader::Judge)?;
            if !made.succeeded() {
                return Err(BuildError::Rejected { diagnostics: made.log });
            }
            let product = folder.join(format!("{name}.gch"));
            _ = product.parent().map(fs::create_dir_all);
            fs::rename(recipe.binary(folder), product).map_err(anyhow::Error::from)?;
            let is_settled = self.note_read(folder, inputs) && expected.fingerprint() == before;
            Ok(Compiled { warnings: String::new(), is_settled })
        });
        build.ok()
    }

    /// Notes what the compiler says that it read. Returns whether all of that is still there.
    fn note_read(&self, folder: &Path, inputs: &mut Inputs) -> bool {
        let read = dep_info::read(folder, true).files;
        read.iter().for_each(|header| self.search.note_read(header, inputs));
        read.iter().all(|header| header.exists())
    }
}
