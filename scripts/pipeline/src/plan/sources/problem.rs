//! What a problem's manifest, fixtures and `judge/` folder say.

use boj_judge::find_cases;
use boj_workspace::{Problem, Role};

use crate::environment::Environment;
use crate::plan::part::{Origin, Part};

pub(super) fn part(env: &Environment, problem: &Problem) -> Part {
    let own =
        |role: Role| problem.own_judge_folder().programs(role, |path| env.builder().knows(path));
    // One part decides the whole comparison, so a variant's takes in what it does not replace.
    let inherits = |role: Role| match role {
        Role::Interactor => own(role).is_empty(),
        Role::Checker => own(role).is_empty() && problem.settings.tolerance.is_none(),
        _ => false,
    };
    let programs = Role::ALL.into_iter().flat_map(|role| {
        let owner = problem.original.as_deref().filter(|_| inherits(role)).unwrap_or(problem);
        let paths = owner.own_judge_folder().programs(role, |path| env.builder().knows(path));
        paths.into_iter().map(move |path| (role, path))
    });
    let misnamed = problem.own_judge_folder().misnamed(|path| env.builder().knows(path));
    Part {
        origin: Origin::Problem,
        settings: problem.settings.clone(),
        programs: programs.collect(),
        cases: Some((problem.fixtures.clone(), find_cases(&problem.fixtures))),
        notes: misnamed.iter().map(ToString::to_string).collect(),
        ..Part::default()
    }
}
