//! Where a bundle goes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use boj_files::{Fingerprint, cannot_write, display_path, read_bytes, tr, write_atomic};
use boj_pipeline::Environment;
use boj_workspace::{ProblemId, Workspace};

use crate::report::Audience;
use crate::terminal;
use crate::words::{Fault, Note};

const WORK_FOLDERS: [&str; 5] = ["approaches", "judge", "src", "templates", "tests"];

pub enum Destination {
    Stdout,
    File(PathBuf),
}

impl Destination {
    pub fn choose(
        output: Option<&Path>,
        env: &Environment,
        id: Option<&ProblemId>,
    ) -> Result<Self> {
        let Some(path) = output else {
            let name = id.map_or("Main".to_owned(), ProblemId::folder_name) + ".rs";
            return Ok(Self::File(env.submit_folder().join(name)));
        };
        if path == Path::new("-") {
            return Ok(Self::Stdout);
        }
        ensure!(!path.is_dir(), Fault::IsAFolder(path.into()));
        ensure!(!is_work(path, env), Fault::IsWork(path.into()));
        Ok(Self::File(path.to_owned()))
    }

    /// The file that is there already, unless it is the one to bundle.
    pub fn old_file(&self, source: Option<&Path>) -> Option<PathBuf> {
        let Self::File(path) = self else { return None };
        let real = |path: &Path| path.canonicalize().ok();
        Some(path.clone()).filter(|path| path.is_file() && real(path) != source.and_then(real))
    }

    pub fn audience(&self) -> Audience {
        match self {
            Self::Stdout => Audience::Stderr,
            Self::File(_) => Audience::Stdout,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Stdout => tr!("to stdout", "표준 출력"),
            Self::File(path) => display_path(path),
        }
    }

    /// `sources` are what the bundle was made from, which it never replaces.
    pub fn write(&self, text: &str, sources: &[PathBuf], env: &Environment) -> Result<()> {
        let Self::File(path) = self else {
            return terminal::write_raw(text.as_bytes());
        };
        // A device or a pipe cannot be replaced by a rename.
        if path.exists() && !path.is_file() {
            return fs::write(path, text).with_context(|| cannot_write(path));
        }
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        let is_source = sources.iter().any(|source| source.canonicalize().is_ok_and(|s| s == real));
        ensure!(!is_source, Fault::IsWork(path.into()));
        let folder = env.submit_folder();
        if path.starts_with(&folder) {
            return write_atomic(&real, text);
        }
        if real.is_file() && !is_bundle(&real, env) {
            let version = format!("{:.8}", Fingerprint::of_file(&real)?);
            let copy = folder.join("replaced").join(version).with_extension("txt");
            write_atomic(&copy, read_bytes(&real)?)?;
            terminal::note(Note::Replaced(path.clone(), copy));
        }
        write_atomic(&real, text)?;
        write_atomic(&receipt(&real.canonicalize()?, env), text)
    }
}

/// Whether `path` is an existing file in some workspace, where no bundle is expected.
fn is_work(path: &Path, env: &Environment) -> bool {
    let Ok(file) = path.canonicalize() else { return false };
    let Ok(Some(workspace)) = Workspace::find(&file) else { return false };
    let is_built = workspace.target().canonicalize().is_ok_and(|target| file.starts_with(target));
    let inside = Vec::from_iter(file.strip_prefix(&workspace.root).unwrap_or(&file));
    let may_be_bundle = file.extension().is_some_and(|it| it == "rs" || it == "txt")
        && !inside.iter().any(|part| WORK_FOLDERS.iter().any(|name| part == name))
        && (inside.len() == 1 || is_bundle(&file, env));
    !is_built && !may_be_bundle
}

/// Whether nothing is lost with `file`. A bundle with no library in it looks like any other program,
/// so a copy of the last one tells.
fn is_bundle(file: &Path, env: &Environment) -> bool {
    fs::read_to_string(file).is_ok_and(|text| {
        let is_the_last = fs::read_to_string(receipt(file, env)).is_ok_and(|copy| copy == text);
        is_the_last || text.is_empty() || text.contains("#[allow(warnings)]")
    })
}

fn receipt(file: &Path, env: &Environment) -> PathBuf {
    let name = Fingerprint::of(file.as_os_str().as_encoded_bytes()).to_string();
    env.submit_folder().join(".written").join(name)
}
