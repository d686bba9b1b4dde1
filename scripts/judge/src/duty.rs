//! What a program is run as. A solution runs as it would on the judge. A helper is trusted, so its
//! checks are switched on, and a failure anywhere in it fails the run.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use crate::sys::Launch;
use crate::{Program, Protocol, Run, Verdict, stderr};

/// Tells a checker its protocol. `kit::check` follows it.
const PROTOCOL_VARIABLE: &str = "BOJ_PROTOCOL";
/// The folder of a Python build that holds `support/sitecustomize.py`.
const PYTHON_HOOKS: &str = "hooks";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    Solution,
    /// A generator, a reference or a validator.
    Helper,
    /// A checker or an interactor.
    Judge(Protocol),
}

impl Duty {
    pub fn adapt(self, program: &Program, mut launch: Launch) -> Launch {
        if self == Self::Solution {
            return launch;
        }
        if Path::new(&launch.command[0]).file_stem().is_some_and(|name| name == "java") {
            launch.command.insert(1, "-ea".into());
        }
        if program.0.language.name == "python" {
            launch.environment.push(("PYTHONPATH".to_owned(), python_path(program)));
        }
        if let Self::Judge(protocol) = self {
            launch.environment.push((PROTOCOL_VARIABLE.to_owned(), Some(protocol.name().into())));
        }
        launch
    }

    /// Most runtimes end with status 0 when a thread other than the main one has died.
    pub fn review(self, run: Run) -> Run {
        let is_in_doubt = self != Self::Solution && run.failure.is_none();
        match is_in_doubt.then(|| stderr::survived_error(run.most_of_stderr())).flatten() {
            Some(error) => run.failing(Verdict::Re, error),
            None => run,
        }
    }
}

fn python_path(program: &Program) -> Option<OsString> {
    let own = env::var_os("PYTHONPATH");
    let hooks = program.folder().join(PYTHON_HOOKS);
    env::join_paths([hooks].into_iter().chain(own.iter().flat_map(env::split_paths))).ok().or(own)
}
