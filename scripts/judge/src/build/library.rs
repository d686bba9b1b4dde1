//! Builds a source as a shared library, which another program loads and runs.

use std::path::Path;
use std::sync::Arc;

use super::{BuildError, BuildOptions, Builder, Profile, Source};
use crate::Program;

impl Builder {
    /// The library of a C++ file or of Rust text, to be started as `host ARGUMENT LIBRARY`.
    pub fn build_library(
        &self,
        source: &Source,
        host: &Path,
        argument: &str,
    ) -> Result<Program, BuildError> {
        let usual = &BuildOptions::default();
        let (path, options, edition) = match source {
            Source::Rust { edition, .. } => ("Main.rs".as_ref(), usual, *edition),
            Source::File(path) => (&**path, usual, self.edition),
            Source::FileWith(path, options) => (&**path, options, self.edition),
        };
        let mut language = self.language_of(path)?.clone();
        language.build.retain(|word| word != "-static");
        let flags: &[&str] = match language.is_rust() {
            true => &["--crate-type=cdylib"],
            // A host would not find MinGW's own libraries.
            false if cfg!(windows) => &["-shared", "-static"],
            false => &["-shared", "-fPIC"],
        };
        language.local_flags.extend(flags.iter().map(|&flag| flag.to_owned()));
        language.run = ["{host}", argument, "{binary}"].map(str::to_owned).into();
        let mut program = self.build_as(source, &language, options, edition, Profile::Judge)?;
        Arc::get_mut(&mut program.0).expect("it was just made").interpreter = Some(host.into());
        Ok(program)
    }
}
