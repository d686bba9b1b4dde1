//! A new problem's crate.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use boj_files::{Edition, cannot_write, create_new, display_path, printable, read_source};

use super::template::{self, fill};
use super::{Supplied, Supplies};
use crate::moving::Program;

use crate::{Change, Fault, JudgeFolder, Problem, ProblemId, ProblemSettings, Site, Workspace};

/// A `boj_*` folder without a manifest stops cargo from loading the workspace, so a crate is written
/// under this name and appears in one step. The workspace's lock keeps it for one command.
const DRAFT: &str = ".boj-draft";

/// Where the first `main.rs` comes from.
#[derive(Clone, Debug)]
pub enum Start {
    Template(String),
    File(PathBuf),
    Text(String),
    /// A solution that moves in, with its path in the old folder.
    Old(String, Program),
}

#[derive(Clone, Debug)]
pub struct NewProblem {
    pub id: ProblemId,
    pub start: Start,
    pub settings: ProblemSettings,
}

impl NewProblem {
    /// Makes the crate and its fixtures. The crate comes last, so a command that was stopped can
    /// be run again.
    pub fn create(
        &self,
        workspace: &Workspace,
        supplies: &Supplies,
    ) -> Result<(Problem, Supplied)> {
        let folder = workspace.folder_of(&self.id);
        ensure!(!folder.exists(), Fault::Exists(folder));
        self.settings.check_title()?;
        let original = self.id.original().and_then(|id| workspace.problem(&id).ok());
        let inherited = original.map(|original| original.settings).unwrap_or_default();
        let program = self.program(workspace, &inherited)?;

        let (draft, fixtures) = (workspace.root.join(DRAFT), workspace.fixtures_of(&self.id));
        let write = || {
            create_new(&draft.join("Cargo.toml"), self.manifest(workspace, &program, &inherited))?;
            create_new(&draft.join("src").join("main.rs"), &program.text)?;
            for (path, content) in &program.files {
                create_new(&draft.join("src").join(path), content)?;
            }
            let judge = JudgeFolder(draft.join("judge"));
            let supplied = supplies.add(&self.settings, &fixtures, &judge)?;
            fs::create_dir_all(&fixtures).with_context(|| cannot_write(&fixtures))?;
            fs::rename(&draft, &folder).with_context(|| cannot_write(&folder))?;
            Ok((workspace.problem(&self.id)?, supplied))
        };
        _ = fs::remove_dir_all(&draft);
        write().inspect_err(|_| _ = fs::remove_dir_all(&draft))
    }

    fn program(&self, workspace: &Workspace, inherited: &ProblemSettings) -> Result<Program> {
        let text = match &self.start {
            Start::Old(_, program) => return Ok(program.clone()),
            Start::File(path) => return adopt(path),
            Start::Text(text) => text.clone(),
            Start::Template(name) => {
                let id = self.id.original().unwrap_or(self.id.clone());
                let title = self.settings.title.clone().or(inherited.title.clone());
                let on_boj = id.number().map(|it| format!("https://www.acmicpc.net/problem/{it}"));
                let url = on_boj.or(self.settings.url.clone()).or(inherited.url.clone());
                let [title, url] = [title, url].map(|it| fit_for_comment(&it.unwrap_or_default()));
                let number = id.to_string();
                let values = [("number", &*number), ("url", &url), ("title", &title)];
                fill(&template::load(workspace, name)?, &values)
            }
        };
        Ok(Program { text, ..Program::default() })
    }

    fn manifest(
        &self,
        workspace: &Workspace,
        program: &Program,
        inherited: &ProblemSettings,
    ) -> String {
        let mut settings = String::new();
        if let Some(original) = self.id.original() {
            settings += &format!("# What is not set here comes from {}.\n", original.folder_name());
        }
        let edition = program.needs_2024.then_some(Edition::E2024);
        for change in Change::all_of(&ProblemSettings { edition, ..self.settings.clone() }) {
            settings.extend(change.value().map(|value| format!("{} = {value}\n", change.key)));
        }
        if let Start::Old(path, _) = &self.start {
            let (path, fingerprint) = (toml::Value::from(&**path), program.fingerprint);
            settings += &format!(
                "\n[package.metadata.moved-from]\npath = {path}\nfingerprint = \"{fingerprint}\"\n"
            );
        }
        let usual = Site::of(Some(&self.id), &workspace.settings).edition;
        let usual = inherited.edition.unwrap_or(usual).to_string();
        let modules = program.files.iter().filter_map(|(_, text)| std::str::from_utf8(text).ok());
        let code = Vec::from_iter([&*program.text].into_iter().chain(modules)).join("\n");
        let dependencies: String = (workspace.dependencies_for(&code).iter())
            .map(|name| format!("{name}.workspace = true\n"))
            .collect();
        let values = [
            ("name", &*self.id.folder_name()),
            ("edition", program.edition.unwrap_or(&usual)),
            ("settings", &settings),
            ("dependencies", &dependencies),
        ];
        fill(include_str!("../../assets/problem.toml"), &values)
    }
}

fn adopt(path: &Path) -> Result<Program> {
    ensure!(!path.is_dir(), Fault::FolderForOneProblem);
    let is_rust = path.extension().is_none_or(|end| end == "rs" || end == "txt");
    ensure!(is_rust, Fault::NotRust(path.to_owned()));
    let program = Program::alone(&std::path::absolute(path)?, &read_source(path)?);
    program.with_context(|| display_path(path))
}

/// One line that neither ends nor opens a block comment.
fn fit_for_comment(title: &str) -> String {
    printable(title).replace("*/", "* /").replace("/*", "/ *")
}
