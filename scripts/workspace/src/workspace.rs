//! The folder that holds the problems.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use boj_files::{Lock, cannot_read, cargo_target, crates_named, read_manifest};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::settings::Metadata;
use crate::{Archive, Fault, Problem, ProblemId, Settings};

#[derive(Debug)]
pub struct Workspace {
    pub root: PathBuf,
    pub settings: Settings,
    /// The names under `[workspace.dependencies]`.
    dependencies: Vec<String>,
    target: PathBuf,
}

#[derive(Deserialize)]
struct Manifest {
    workspace: Option<Table>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Table {
    members: Vec<String>,
    dependencies: BTreeMap<String, IgnoredAny>,
    metadata: Metadata<Settings>,
}

impl Workspace {
    /// The nearest workspace at or above `start`, an absolute path. It reads no problem's manifest,
    /// so a broken one stops nothing else, and hundreds cost nothing.
    pub fn find(start: &Path) -> Result<Option<Self>> {
        for folder in start.ancestors() {
            if let Some(workspace) = Self::open(folder)? {
                return Ok(Some(workspace));
            }
        }
        Ok(None)
    }

    fn open(root: &Path) -> Result<Option<Self>> {
        let path = root.join("Cargo.toml");
        // Some other project's manifest is none of our business, even when it is broken.
        let looks_like_ours = fs::read(&path).is_ok_and(|bytes| {
            let text = String::from_utf8_lossy(&bytes).replace('\0', "");
            text.contains("[workspace") && text.contains("boj")
        });
        if !looks_like_ours {
            return Ok(None);
        }
        let table = read_manifest::<Manifest>(&path)?.workspace.filter(|table| {
            table.metadata.boj.is_some() || table.members.iter().any(|glob| glob.contains("boj_"))
        });
        let Some(table) = table else { return Ok(None) };
        Ok(Some(Self {
            target: cargo_target(root)?,
            root: root.to_owned(),
            settings: table.metadata.boj.unwrap_or_default(),
            dependencies: table.dependencies.into_keys().collect(),
        }))
    }

    /// The workspace's dependencies that a new problem with this source gets.
    pub fn dependencies_for(&self, source: &str) -> Vec<String> {
        let named = crates_named(source);
        let is_wanted = |name: &&String| {
            self.settings.dependencies.contains(name) || named.contains(&*name.replace('-', "_"))
        };
        self.dependencies.iter().filter(is_wanted).cloned().collect()
    }

    pub fn manifest(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    /// Cargo's build folder, which holds everything that the tool generates too.
    pub fn target(&self) -> PathBuf {
        self.target.clone()
    }

    /// Whoever changes the workspace's files holds this from its first look at them, so that
    /// commands that run at once take turns.
    pub fn lock(&self) -> Result<Lock> {
        Lock::exclusive(&self.target.join("boj-workspace.lock"))
    }

    /// The archive that the settings name.
    pub fn archive(&self) -> Result<Option<Archive>> {
        let Some(path) = &self.settings.archive else { return Ok(None) };
        let at_home = path.strip_prefix("~").ok().zip(dirs::home_dir());
        let root = at_home.map_or_else(|| self.root.join(path), |(rest, home)| home.join(rest));
        Archive::open(&root).map(Some)
    }

    pub fn folder_of(&self, id: &ProblemId) -> PathBuf {
        self.root.join(id.folder_name())
    }

    pub fn fixtures_of(&self, id: &ProblemId) -> PathBuf {
        self.root.join("tests").join(id.folder_name())
    }

    /// Every problem, by number.
    pub fn problem_ids(&self) -> Result<Vec<ProblemId>> {
        let entries = fs::read_dir(&self.root).with_context(|| cannot_read(&self.root))?;
        let mut ids: Vec<ProblemId> = entries
            .flatten()
            .filter_map(|entry| ProblemId::from_folder_name(entry.file_name().to_str()?))
            .filter(|id| self.folder_of(id).is_dir() && !self.is_other_crate(id))
            .collect();
        ids.sort();
        Ok(ids)
    }

    /// The problem whose crate or fixture folder holds `path`.
    pub fn problem_at(&self, path: &Path) -> Option<ProblemId> {
        let inside = path.strip_prefix(&self.root).ok()?;
        let folder = inside.strip_prefix("tests").unwrap_or(inside).iter().next()?;
        ProblemId::from_folder_name(folder.to_str()?).filter(|id| !self.is_other_crate(id))
    }

    /// A crate of the user's, such as `boj_my_utils`, may be named like another site's problem.
    fn is_other_crate(&self, id: &ProblemId) -> bool {
        let manifest = || fs::read(self.folder_of(id).join("Cargo.toml")).unwrap_or_default();
        id.number().is_none() && !String::from_utf8_lossy(&manifest()).contains("metadata")
    }

    pub fn problem(&self, id: &ProblemId) -> Result<Problem> {
        if !self.folder_of(id).is_dir() {
            bail!(Fault::NoSuchProblem(id.clone(), self.problem_ids()?));
        }
        let problem = Problem::open(id.clone(), self.folder_of(id), self.fixtures_of(id))?;
        Ok(match id.original().filter(|original| self.folder_of(original).is_dir()) {
            Some(original) => problem.variant_of(self.problem(&original)?),
            None => problem,
        })
    }
}
