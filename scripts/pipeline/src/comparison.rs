//! Chooses how outputs are judged. The command line wins over the `judge/` folder, and that over
//! the manifest.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use boj_files::{display_path, mentions_crate};
use boj_judge::{Comparison, Protocol};
use boj_workspace::{Problem, Role, Spacing, Tolerance};

use crate::{Overrides, Workbench, lacks_interactor};

pub(crate) fn comparison(
    workbench: &Workbench,
    problem: Option<&Problem>,
    overrides: &Overrides,
) -> Result<Comparison> {
    let settings = workbench.settings();
    let own = problem.map(|problem| problem.settings.clone()).unwrap_or_default();
    let mut paths = (overrides.interactor.clone(), overrides.checker.clone());
    if let (Some(problem), (None, None), None) = (problem, &paths, overrides.tolerance) {
        ensure!(
            !lacks_interactor(workbench, problem),
            "{0} is interactive, and {1} has no interactor (such as interactor.py); \
             write one, or play its part yourself with `boj run {0}`",
            problem.id,
            display_path(&problem.judge_folder())
        );
        let path = |role: Role| workbench.helper_path(problem, role);
        paths = (path(Role::Interactor)?, path(Role::Checker)?);
    }
    let build = |path: &Path| workbench.helper(problem, path);
    let named = overrides.protocol.or(own.protocol);
    let protocol = named.unwrap_or(settings.protocol);
    Ok(match paths {
        (Some(interactor), Some(checker)) => Comparison::InteractorAndChecker {
            protocol: checker_protocol(&checker, named, settings.protocol)?,
            interactor: build(&interactor)?,
            checker: build(&checker)?,
        },
        (Some(interactor), None) => Comparison::Interactor(build(&interactor)?, protocol),
        (None, Some(checker)) => {
            let protocol = checker_protocol(&checker, named, settings.protocol)?;
            Comparison::Checker(build(&checker)?, protocol)
        }
        (None, None) => {
            match (overrides.tolerance.or(own.tolerance), own.spacing.unwrap_or(settings.spacing)) {
                (Some(Tolerance(error)), _) => Comparison::Tolerance(error),
                (None, Spacing::Boj) => Comparison::Boj,
                (None, Spacing::Any) => Comparison::Tokens,
            }
        }
    })
}

/// In the wrong protocol a checker would check the answer in place of the output, and accept it.
fn checker_protocol(path: &Path, named: Option<Protocol>, usual: Protocol) -> Result<Protocol> {
    // A file that cannot be read is reported when it is built.
    let bytes = fs::read(path).unwrap_or_default();
    let source = String::from_utf8_lossy(&bytes);
    if path.extension().is_some_and(|extension| extension == "rs") && mentions_crate(&source, "kit")
    {
        return Ok(Protocol::Boj);
    }
    let includes_testlib =
        source.lines().any(|line| line.contains("include") && line.contains("testlib.h"));
    ensure!(
        named.is_some() || usual == Protocol::Testlib || !includes_testlib,
        "{} includes testlib.h; give --protocol testlib, or set `protocol = \"testlib\"` \
         (or `boj`, if it takes INPUT ANSWER OUTPUT)",
        display_path(path)
    );
    Ok(named.unwrap_or(usual))
}
