//! A new problem's crate.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use boj_files::{Fingerprint, cannot_write, create_new, printable, read_source};

use super::template::{self, fill};
use crate::settings::LONGEST_TITLE;
use crate::{Change, Fault, Problem, ProblemId, ProblemSettings, Site, Workspace};

/// Where the first `main.rs` comes from.
#[derive(Clone, Debug)]
pub enum Start {
    Template(String),
    File(PathBuf),
    Text(String),
    Old(OldSolution),
}

/// A solution that moves in from another folder.
#[derive(Clone, Debug)]
pub struct OldSolution {
    /// Where it is in that folder.
    pub path: String,
    pub text: String,
    /// Each module's path from `src/`, and its text.
    pub modules: Vec<(PathBuf, String)>,
    /// The edition that it is written in, if that is known.
    pub edition: Option<String>,
}

impl OldSolution {
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        self.modules.iter().fold(Fingerprint::of(&self.text), |sum, (_, text)| sum.and(text))
    }
}

#[derive(Clone, Debug)]
pub struct NewProblem {
    pub id: ProblemId,
    pub start: Start,
    pub settings: ProblemSettings,
}

impl NewProblem {
    /// Makes the crate and its fixture folder.
    pub fn create(&self, workspace: &Workspace) -> Result<Problem> {
        let folder = workspace.folder_of(&self.id);
        ensure!(!folder.exists(), Fault::Exists(folder));
        let length = self.settings.title.as_ref().map_or(0, |title| title.chars().count());
        ensure!(length <= LONGEST_TITLE, Fault::LongTitle);
        let solution = self.solution(workspace)?;

        // A `boj_*` folder without a manifest stops cargo from loading the workspace, so the
        // crate is written under another name and appears in one step.
        let draft = tempfile::Builder::new()
            .prefix(".new-")
            .tempdir_in(&workspace.root)
            .with_context(|| cannot_write(&workspace.root))?;
        let package = draft.path().join("package");
        create_new(&package.join("Cargo.toml"), self.manifest(workspace, &solution))?;
        create_new(&package.join("src").join("main.rs"), solution)?;
        for (path, text) in self.old().iter().flat_map(|old| &old.modules) {
            create_new(&package.join("src").join(path), text)?;
        }
        let fixtures = workspace.fixtures_of(&self.id);
        fs::create_dir_all(&fixtures).with_context(|| cannot_write(&fixtures))?;
        fs::rename(package, &folder).with_context(|| cannot_write(&folder))?;
        workspace.problem(&self.id)
    }

    fn old(&self) -> Option<&OldSolution> {
        if let Start::Old(old) = &self.start { Some(old) } else { None }
    }

    fn solution(&self, workspace: &Workspace) -> Result<String> {
        match &self.start {
            Start::Text(text) | Start::Old(OldSolution { text, .. }) => Ok(text.clone()),
            Start::File(path) => {
                ensure!(!path.is_dir(), Fault::FolderForOneProblem);
                let is_rust = path.extension().is_none_or(|end| end == "rs" || end == "txt");
                ensure!(is_rust, Fault::NotRust(path.clone()));
                read_source(path)
            }
            Start::Template(name) => {
                let id = self.id.original().unwrap_or(self.id.clone());
                let original = self.id.original().and_then(|id| workspace.problem(&id).ok());
                let shared = original.map(|original| original.settings).unwrap_or_default();
                let title = self.settings.title.clone().or(shared.title);
                let on_boj = id.number().map(|it| format!("https://www.acmicpc.net/problem/{it}"));
                let url = on_boj.or(self.settings.url.clone()).or(shared.url);
                let [title, url] = [title, url].map(|it| fit_for_comment(&it.unwrap_or_default()));
                let number = id.to_string();
                let values = [("number", &*number), ("url", &url), ("title", &title)];
                Ok(fill(&template::load(workspace, name)?, &values))
            }
        }
    }

    fn manifest(&self, workspace: &Workspace, solution: &str) -> String {
        let mut settings = String::new();
        if let Some(original) = self.id.original() {
            settings += &format!("# What is not set here comes from {}.\n", original.folder_name());
        }
        for change in Change::all_of(&self.settings) {
            settings.extend(change.value().map(|value| format!("{} = {value}\n", change.key)));
        }
        if let Some(old) = self.old() {
            let (path, fingerprint) = (toml::Value::from(&*old.path), old.fingerprint());
            settings += &format!(
                "\n[package.metadata.moved-from]\npath = {path}\nfingerprint = \"{fingerprint}\"\n"
            );
        }
        let edition = (self.old().and_then(|old| old.edition.clone()))
            .unwrap_or_else(|| Site::of(Some(&self.id), &workspace.settings).edition.to_string());
        let dependencies: String = (workspace.dependencies_for(solution).iter())
            .map(|name| format!("{name}.workspace = true\n"))
            .collect();
        let values = [
            ("name", &*self.id.folder_name()),
            ("edition", &edition),
            ("settings", &settings),
            ("dependencies", &dependencies),
        ];
        fill(include_str!("../../assets/problem.toml"), &values)
    }
}

/// One line that neither ends nor opens a block comment.
fn fit_for_comment(title: &str) -> String {
    printable(title).replace("*/", "* /").replace("/*", "/ *")
}
