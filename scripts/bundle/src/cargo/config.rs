//! The files and variables that configure cargo. They can patch a dependency, or change what a
//! build script sees.

use std::env;
use std::path::Path;

use boj_files::{Fingerprint, cargo_configs};

use crate::inputs::{Inputs, digest};

/// Records the configuration of a cargo that starts in `folder`, and gives its digest.
pub fn note(folder: &Path, inputs: &mut Inputs) -> Fingerprint {
    let toolchains =
        |above: &Path| ["rust-toolchain.toml", "rust-toolchain"].map(|it| above.join(it));
    let files = cargo_configs(folder).into_iter().chain(folder.ancestors().flat_map(toolchains));
    inputs.note_variable("RUSTFLAGS");
    let flags = Fingerprint::of(env::var_os("RUSTFLAGS").unwrap_or_default().as_encoded_bytes());
    files.filter(|file| inputs.note(file)).fold(flags, |sum, file| {
        sum.and(file.as_os_str().as_encoded_bytes()).and(digest(&file).unwrap_or_default())
    })
}
