//! Builds the programs that do the judging: generators, references, validators and checkers.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use boj_files::{display_path, mentions_crate, read_source};
use boj_judge::{Profile, Program, Source};
use boj_workspace::{Problem, Role};

use crate::relocate::BUNDLE_NAME;
use crate::solution::Root;
use crate::{Built, Workbench};

impl Workbench {
    /// The source in the problem's `judge/` folder that plays `role`.
    pub fn helper_path(&self, problem: &Problem, role: Role) -> Result<Option<PathBuf>> {
        problem.program(role, |path| self.builder().knows(path))
    }

    /// Builds a program that must compile. In Rust it may use `kit` and the problem's dependencies.
    pub fn helper(&self, problem: Option<&Problem>, path: &Path) -> Result<Program> {
        match self.build_helper(problem, path)? {
            Built::Ready(helper) => Ok(helper.program),
            Built::Rejected(errors) => {
                let path = display_path(path);
                let errors = errors.replace(BUNDLE_NAME, &path);
                bail!("{path} does not compile:\n{}", errors.trim_end())
            }
        }
    }

    pub(crate) fn build_helper(&self, problem: Option<&Problem>, path: &Path) -> Result<Built> {
        if path.extension().is_none_or(|extension| extension != "rs") {
            return self.single_file(path, Profile::Judge);
        }
        let text = read_source(path)?;
        let kit = if mentions_crate(&text, "kit") { kit::module_text() } else { String::new() };
        let uses_crates = |problem: &&Problem| {
            problem.dependencies.iter().any(|name| name != "kit" && mentions_crate(&text, name))
        };
        if let Some(problem) = problem.filter(uses_crates) {
            let root = Root { problem, helper: Some(std::path::absolute(path)?), appendix: &kit };
            self.build_crate(&root, self.usual_form(), Profile::Judge)
        } else if kit.is_empty() {
            self.single_file(path, Profile::Judge)
        } else {
            let edition = self.settings().edition.to_string();
            let source = Source::Rust { name: self.slot(path), text: text + &kit, edition };
            self.build(source, None, Profile::Judge)
        }
    }
}
