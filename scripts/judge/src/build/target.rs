//! How a site builds a solution, beyond its language's command.

use std::fmt;

use anyhow::{Context, Error, Result};
use boj_files::Edition;
use serde::Deserialize;

use super::{BuildError, Builder, Language, Profile, Source};
use crate::words::Fault;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Target {
    /// Of a Rust file. Without one it is the builder's.
    pub edition: Option<Edition>,
    /// What rustc is given as `--cfg`.
    pub cfg: Vec<String>,
    /// Whether C and C++ are linked statically, where this system can.
    pub is_static: bool,
    /// For the systems that fix the stack when linking.
    pub stack_mb: Option<u64>,
}

impl Target {
    pub(super) fn adjust(&self, mut language: Language) -> Language {
        if language.is_rust() {
            language.local_flags.extend(self.cfg.iter().map(|name| format!("--cfg={name}")));
        }
        Language { target: self.clone(), ..language }
    }
}

/// A release of Rust: 89 stands for 1.89.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct RustVersion(pub u16);

impl TryFrom<String> for RustVersion {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let minor = text.strip_prefix("1.").and_then(|rest| rest.split('.').next()?.parse().ok());
        minor.map(Self).context(Fault::BadRustVersion(text))
    }
}

impl fmt::Display for RustVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "1.{}", self.0)
    }
}

/// Whether an older standard library has all that a program uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StdCheck {
    Passed,
    /// With clippy's words on each item that is too new.
    Failed(String),
    NoClippy,
}

impl Builder {
    /// Checks Rust text that builds here. That takes clippy, unless this rustc is no newer.
    pub fn check_std(
        &self,
        source: &Source,
        target: &Target,
        oldest: RustVersion,
    ) -> Result<StdCheck> {
        const LINT: &str = "clippy::incompatible_msrv";
        let rust = self.language_of(source.path())?;
        let Some(rustc) = self.tool(rust, &rust.build)? else { return Ok(StdCheck::Passed) };
        let own = rustc.version.split(' ').nth(1).unwrap_or_default().to_owned();

        if RustVersion::try_from(own).is_ok_and(|own| own <= oldest) {
            return Ok(StdCheck::Passed);
        }
        let Ok(clippy) = which::which(rustc.identity.0.with_file_name("clippy-driver")) else {
            return Ok(StdCheck::NoClippy);
        };
        let mut language = target.adjust(rust.clone());
        language.build[0] = clippy.to_string_lossy().into_owned();
        language.local_flags.extend(["--cap-lints=allow".into(), format!("--force-warn={LINT}")]);
        language.companions = vec![("clippy.toml".into(), format!("msrv = '{oldest}'").into())];

        match self.build_as(source, language, Profile::Check) {
            Ok(checked) if !checked.warnings().contains("MSRV") => Ok(StdCheck::Passed),
            Ok(checked) => Ok(StdCheck::Failed(checked.warnings().to_owned())),
            Err(BuildError::Rejected { .. }) => Ok(StdCheck::NoClippy),
            Err(BuildError::Other(error)) => Err(error),
        }
    }
}
