//! Where a bundle goes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use boj_files::{cannot_write, display_path, tr, write_atomic};
use boj_pipeline::Environment;
use boj_workspace::ProblemId;

use crate::report::Audience;
use crate::terminal;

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
        let name = display_path(path);
        ensure!(
            !path.is_dir(),
            tr!("{name} is a folder; name a file", "{name}: 폴더입니다. 파일 이름을 지정하세요")
        );
        if let (Ok(existing), Ok(workspace)) = (path.canonicalize(), env.workspace()) {
            let root = workspace.root.canonicalize()?;
            let inside = existing.strip_prefix(root).unwrap_or(Path::new(""));
            let holds_work = inside.iter().any(|part| {
                ["src", "judge", "tests", "templates", "Cargo.toml"]
                    .iter()
                    .any(|name| part == *name)
            });
            ensure!(!holds_work, "{}", refusal(path));
        }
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
    pub fn write(&self, text: &str, sources: &[PathBuf]) -> Result<()> {
        let Self::File(path) = self else {
            return terminal::write_raw(text.as_bytes());
        };
        // A device or a pipe cannot be replaced by a rename.
        if path.exists() && !path.is_file() {
            return fs::write(path, text).with_context(|| cannot_write(path));
        }
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        let is_source = sources.iter().any(|source| source.canonicalize().is_ok_and(|s| s == real));
        ensure!(!is_source, "{}", refusal(path));
        write_atomic(&real, text)
    }
}

fn refusal(path: &Path) -> String {
    tr!(
        "{} is one of your sources or cases; write the bundle elsewhere",
        "{} 파일은 소스나 케이스입니다. 다른 곳에 저장하세요",
        display_path(path)
    )
}
