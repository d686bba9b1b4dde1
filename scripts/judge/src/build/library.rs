//! Builds a source as a shared library, which another program loads and runs.

use std::path::Path;
use std::sync::Arc;

use super::{BuildError, Builder, Profile, Source};
use crate::Program;

impl Builder {
    /// The library of a C++ file or of Rust text, to be started as `host ARGUMENT LIBRARY`.
    pub fn build_library(
        &self,
        source: &Source,
        host: &Path,
        argument: &str,
    ) -> Result<Program, BuildError> {
        let mut language = self.language_of(source.path())?.clone();
        language.build.retain(|word| word != "-static");
        let flags: &[&str] = match language.is_rust() {
            true => &["--crate-type=cdylib"],
            // A host would not find MinGW's own libraries.
            false if cfg!(windows) => &["-shared", "-static"],
            false => &["-shared", "-fPIC"],
        };
        language.local_flags.extend(flags.iter().map(|&flag| flag.to_owned()));
        language.run = ["{host}", argument, "{binary}"].map(str::to_owned).into();
        let mut program = self.build_as(source, language, Profile::Judge)?;
        Arc::get_mut(&mut program.0).expect("it was just made").interpreter = Some(host.into());
        Ok(program)
    }
}
