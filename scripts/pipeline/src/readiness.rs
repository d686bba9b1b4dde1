//! People always have problems that are not finished. Those are skipped, never passed or failed.

use boj_judge::{Answers, find_cases};
use boj_workspace::{Problem, Role, Status};

use crate::Workbench;

/// Why `cargo test` and `boj judge --all` leave this problem out, if they do.
pub fn why_not_ready(workbench: &Workbench, problem: &Problem) -> Option<&'static str> {
    let lacks_fixtures =
        || find_cases(&problem.fixtures, Answers::Optional).is_ok_and(|cases| cases.is_empty());
    if problem.settings.status == Status::Unsolved {
        Some("it is marked unsolved")
    } else if lacks_interactor(workbench, problem) {
        Some("it is interactive and has no interactor")
    } else if lacks_fixtures() && !makes_cases(workbench, problem) {
        Some("it has no cases")
    } else {
        None
    }
}

pub fn lacks_interactor(workbench: &Workbench, problem: &Problem) -> bool {
    problem.settings.interactive && lacks(workbench, problem, Role::Interactor)
}

/// A generator alone makes no case: something must know the answers.
pub fn makes_cases(workbench: &Workbench, problem: &Problem) -> bool {
    let has = |role: Role| !lacks(workbench, problem, role);
    has(Role::Generator) && [Role::Reference, Role::Checker, Role::Interactor].into_iter().any(has)
}

fn lacks(workbench: &Workbench, problem: &Problem, role: Role) -> bool {
    matches!(workbench.helper_path(problem, role), Ok(None))
}
