//! Where a command works: the workspace if there is one, the cache and the compilers.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, io};

use anyhow::{Context, Result};
use boj_files::{Fingerprint, Locale};
use boj_judge::{Builder, RustSettings};
use boj_workspace::{Archive, Problem, ProblemId, Settings, Workspace};

use crate::cache::{Cache, claim_folder};
use crate::words::Error;

#[derive(Clone)]
pub struct Environment {
    workspace: Option<Arc<Workspace>>,
    default_settings: Arc<Settings>,
    here: PathBuf,
    cache: Arc<Cache>,
    builder: Arc<Builder>,
}

impl Environment {
    /// Opens the workspace at `BOJ_WORKSPACE` or around the current folder. With neither, things
    /// are cached in the user's cache folder.
    pub fn open() -> Result<Self> {
        Locale::of_system().assume();
        let here = env::current_dir().context(Error::NoCurrentFolder)?;
        let chosen = env::var_os("BOJ_WORKSPACE").map(|root| resolve(&here.join(root)));
        let chosen = chosen.transpose().context(Error::NoChosenWorkspace)?;
        let workspace = Workspace::find(chosen.as_ref().unwrap_or(&here))?;
        let cache = match &workspace {
            Some(found) if found.target() == found.root.join("target") => {
                found.target().join("boj")
            }
            Some(workspace) => claim_folder(&workspace.target()),
            None => claim_folder(&dirs::cache_dir().context(Error::NoCacheFolder)?),
        };
        let default_settings = Settings::default();
        let settings = workspace.as_ref().map_or(&default_settings, |found| &found.settings);
        settings.locale.unwrap_or_else(Locale::of_system).choose();
        let rust = RustSettings {
            edition: settings.edition,
            toolchain: settings
                .toolchain
                .as_deref()
                .map(|name| toolchain(name, workspace.as_ref())),
        };
        let builder = Builder::new(&cache.join("builds"), &settings.languages, rust)?;
        let limit_bytes = settings.cache_limit.0 << 20;
        let cache = Arc::new(Cache::new(cache, limit_bytes, builder.used_entries()));
        let (workspace, default_settings) = (workspace.map(Arc::new), Arc::new(default_settings));
        Ok(Self { workspace, default_settings, here, cache, builder: Arc::new(builder) })
    }

    pub fn workspace(&self) -> Result<&Workspace> {
        self.workspace.as_deref().context(Error::NoWorkspace)
    }

    pub fn settings(&self) -> &Settings {
        self.workspace.as_ref().map_or(&self.default_settings, |found| &found.settings)
    }

    /// The archive that a flag names, or else the one in the settings.
    pub fn archive(&self, given: Option<&Path>) -> Result<Option<Archive>> {
        match given {
            Some(root) => Archive::open(root).map(Some),
            None => self.workspace.as_deref().map_or(Ok(None), Workspace::archive),
        }
    }

    pub fn builder(&self) -> &Builder {
        &self.builder
    }

    /// Where bundles are written unless another place is asked for.
    pub fn submit_folder(&self) -> PathBuf {
        self.workspace.as_deref().map_or(self.cache.root.clone(), Workspace::target).join("submit")
    }

    pub fn cache(&self) -> &Path {
        &self.cache.root
    }

    pub fn cache_store(&self) -> &Cache {
        &self.cache
    }

    /// The problem whose folder the command was started in.
    pub fn current_problem(&self) -> Option<ProblemId> {
        self.workspace.as_ref()?.problem_at(&self.here)
    }

    pub fn has_folder(&self, id: &ProblemId) -> bool {
        self.workspace.as_ref().is_some_and(|workspace| workspace.folder_of(id).is_dir())
    }

    /// The named problem, or else the current one.
    pub fn problem(&self, id: Option<&ProblemId>) -> Result<Problem> {
        let workspace = self.workspace()?;
        let id = id.cloned().or_else(|| self.current_problem());
        workspace.problem(&id.context(Error::NoProblem)?)
    }

    /// The folder in the cache that holds this `kind` of thing about `subject`. Each kind is
    /// one of the shelves in `cache.rs`.
    pub(crate) fn cache_for(&self, kind: &str, subject: &Path) -> PathBuf {
        let entry = self.cache().join(kind).join(self.slot(subject));
        self.cache.used.note(&entry);
        entry
    }

    /// A name for what is cached about `path`. Workspaces may share one `CARGO_TARGET_DIR`, so the
    /// whole path counts.
    pub(crate) fn slot(&self, path: &Path) -> String {
        let whole = Fingerprint::of(self.here.join(path).as_os_str().as_encoded_bytes());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name: String =
            name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '_').collect();
        format!("{name:.40}-{whole:.8}")
    }
}

/// Spelt as the current folder is: on Windows that is not the canonical `\\?\` form.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    if cfg!(windows) { std::path::absolute(path) } else { path.canonicalize() }
}

/// A path counts from the manifest that gives it.
fn toolchain(name: &str, workspace: Option<&Workspace>) -> String {
    match workspace.filter(|_| name.contains(['/', '\\'])) {
        Some(workspace) => workspace.root.join(name).to_string_lossy().into_owned(),
        None => name.to_owned(),
    }
}
