//! Runs a language's build command in a fresh folder.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use boj_files::{Edition, Fingerprint, display_path, entries_in, length_of, write_atomic};

use super::blame::blame;
use super::invocation::{Invocation, Reader};
use super::table::stack_flag;
use super::tools::Tool;
use super::{BuildError, BuildOptions, Language, Placeholders, Profile, dep_info, java};
use crate::words::Fault;

/// All that decides a build, but for the files that the source asks for.
pub(super) struct Recipe<'a> {
    pub language: &'a Language,
    pub profile: Profile,
    pub options: &'a BuildOptions,
    pub edition: Edition,
    pub compiler: Option<&'a Tool>,
    /// Stands for the tools, and for the variables that steer them.
    pub setting: Fingerprint,
    pub text: &'a [u8],
    /// The user's file, if there is one.
    pub original: Option<&'a Path>,
}

impl Recipe<'_> {
    pub fn fingerprint(&self) -> Fingerprint {
        let Self { language, profile, options, .. } = self;
        let edition = language.is_rust().then_some(self.edition);
        let (command, copy) = (self.command(), self.copy());
        let linking =
            (language.target.is_static && language.takes_gcc_flags(), language.target.stack_mb);
        let choices =
            format!("{edition:?} {profile:?} {options:?} {command:?} {copy:?} {linking:?}");
        let start = self.setting.and(choices).and(format!("{:?}", language.run)).and(self.text);
        let start = language.companions.iter().fold(start, |sum, (path, content)| {
            sum.and(path.as_os_str().as_encoded_bytes()).and(content)
        });
        language.support.iter().fold(start, |sum, (path, text)| sum.and(path).and(text))
    }

    pub fn extension(&self) -> String {
        let extension = self.original.and_then(Path::extension).unwrap_or("rs".as_ref());
        extension.to_string_lossy().to_lowercase()
    }

    /// For commands run in `folder`, pass an empty path.
    pub fn placeholders(&self, folder: &Path) -> Placeholders {
        self.placeholders_for(&self.source(folder), folder)
    }

    /// The path of the source's copy, and that of the user's file.
    pub fn alias(&self, folder: &Path) -> Option<(String, String)> {
        Some((folder.join(self.copy()?).display().to_string(), display_path(self.original?)))
    }

    pub fn binary(&self, folder: &Path) -> PathBuf {
        folder.join(format!("Main{EXE_SUFFIX}"))
    }

    pub fn write_support(&self, folder: &Path) -> Result<()> {
        let mut files = self.language.support.iter();
        files.try_for_each(|(name, text)| write_atomic(&folder.join(name), text))
    }

    pub fn write_source(&self, folder: &Path) -> Result<()> {
        for (path, content) in &self.language.companions {
            write_atomic(&folder.join(path), content)?;
        }
        self.copy().map_or(Ok(()), |name| write_atomic(&folder.join(name), self.text))
    }

    /// The command that builds `source` in the folder where it is run.
    pub fn command_for(&self, source: &Path, flags: &[OsString]) -> Vec<OsString> {
        let mut command = self.placeholders_for(source, Path::new("")).fill(&self.command());
        if let Some((first, compiler)) = command.first_mut().zip(self.compiler) {
            *first = compiler.path.clone().into();
        }
        [&command, flags].concat()
    }

    /// Returns the warnings. The compiler does not see the `hidden` variables.
    pub fn compile(
        &self,
        folder: &Path,
        flags: &[OsString],
        hidden: &[String],
    ) -> Result<String, BuildError> {
        if self.language.build.is_empty() {
            return Ok(String::new());
        }
        let command = self.command_for(&self.source(Path::new("")), flags);
        let mut made = Invocation::run(command, folder, Reader::User(hidden))?;
        made.log = self.with_users_path(made.log, folder);
        if !made.succeeded() {
            return Err(blame(made, self.language, folder, || self.canary_fails(folder, flags)));
        }
        let is_empty = length_of(&self.binary(folder)) == 0;
        if self.language.run[0] == "{binary}" && is_empty && !self.only_checks() {
            return Err(anyhow!(Fault::NothingMade(made.log)).into());
        }
        if self.profile == Profile::Judge {
            // Microsoft's linker writes its symbols even for a stripped program.
            let is_symbols = |path: &&PathBuf| path.extension().is_some_and(|it| it == "pdb");
            entries_in(folder).iter().filter(is_symbols).for_each(|it| _ = fs::remove_file(it));
        }
        Ok(made.log)
    }

    fn command(&self) -> Vec<String> {
        let Language { build, local_flags, debug_flags, .. } = self.language;
        let debug_flags = debug_flags.iter().filter(|_| self.profile == Profile::Debug);
        let adjusted = |word: &String| match word.as_str() {
            "link" if self.only_checks() => "metadata".to_owned(),
            _ => word.clone(),
        };
        build.iter().chain(local_flags).chain(debug_flags).map(adjusted).collect()
    }

    fn only_checks(&self) -> bool {
        self.profile == Profile::Check && self.language.is_rust()
    }

    fn java_names(&self) -> java::Names {
        let text = std::str::from_utf8(self.text).ok().filter(|_| self.extension() == "java");
        java::names(text.unwrap_or(""))
    }

    /// The name of the source's copy, unless it is built where it lies.
    fn copy(&self) -> Option<String> {
        let in_place = self.original.is_some() && self.language.builds_in_place();
        (!in_place).then(|| format!("{}.{}", self.java_names().file, self.extension()))
    }

    fn source(&self, folder: &Path) -> PathBuf {
        let copy = self.copy().map(|name| folder.join(name));
        copy.unwrap_or_else(|| self.original.unwrap_or(folder).to_owned())
    }

    fn placeholders_for(&self, source: &Path, folder: &Path) -> Placeholders {
        let target = self.compiler.map_or("", |tool| &tool.target);
        Placeholders::default()
            .with("source", source)
            .with("binary", self.binary(folder))
            .with("deps", dep_info::FILE)
            .with("edition", self.edition.to_string())
            .with("class", self.java_names().main_class)
            .with("folder", if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
            .with("stack-flag", stack_flag(self.language, target))
            .with("strip", if self.profile == Profile::Judge { "symbols" } else { "none" })
    }

    /// Builds in a folder of its own, to leave the failed build's list of inputs as it is.
    fn canary_fails(&self, folder: &Path, flags: &[OsString]) -> bool {
        let takes_source = self.language.build.iter().any(|word| word.contains("{source}"));
        let Some(text) = self.language.canary.filter(|_| takes_source) else { return false };
        let (folder, name) = (folder.join("canary"), format!("Main.{}", self.extension()));
        let built = (self.write_support(&folder))
            .and_then(|()| write_atomic(&folder.join(&name), text))
            .and_then(|()| {
                Invocation::run(self.command_for(name.as_ref(), flags), &folder, Reader::Judge)
            });
        !built.is_ok_and(|built| built.succeeded())
    }

    /// Compilers name the copy by its full path, or at the start of a line or in quotes by its name.
    fn with_users_path(&self, log: String, folder: &Path) -> String {
        let (Some((copy, original)), Some(name)) = (self.alias(folder), self.copy()) else {
            return log;
        };
        let log = log
            .replace(&copy, &original)
            .replace(&format!("\"{name}\""), &format!("\"{original}\""));
        let rename = |line: &str| match line.strip_prefix(&name) {
            Some(rest) => format!("{original}{rest}"),
            None => line.to_owned(),
        };
        log.split_inclusive('\n').map(rename).collect()
    }
}
