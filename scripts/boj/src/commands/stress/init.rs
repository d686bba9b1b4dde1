//! `boj stress --init`: writes programs to fill in.

use std::str::FromStr;

use anyhow::{Error, Result, ensure};
use boj_files::display_path;
use boj_pipeline::Environment;
use boj_workspace::{ProblemId, Role, Started};

use crate::status::Status;
use crate::terminal::{tell, tool};
use crate::words::Fault;

/// A word after `--init`. The problem may stand there too, as in `boj stress --init 1000`.
#[derive(Clone)]
pub enum Word {
    Role(Role),
    Problem(ProblemId),
}

impl FromStr for Word {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        if let Some(role) =
            Role::ALL.into_iter().find(|role| [role.name(), role.option()].contains(&word))
        {
            return Ok(Self::Role(role));
        }
        word.parse().map(Self::Problem).or(Err(Fault::NoRole(word.to_owned()).into()))
    }
}

pub fn run(env: &Environment, problem: Option<&ProblemId>, words: &[Word]) -> Result<Status> {
    let (mut roles, mut ids) = (Vec::new(), Vec::from_iter(problem));
    for word in words {
        match word {
            Word::Role(role) => roles.push(*role),
            Word::Problem(id) => ids.push(id),
        }
    }
    ensure!(ids.len() <= 1, Fault::SeveralProblems);
    let problem = env.problem(ids.pop())?;
    if roles.is_empty() {
        roles = vec![Role::Validator, Role::Reference];
    }
    for &role in &roles {
        match problem.judge_folder().start(role, |path| env.builder().knows(path))? {
            Started::Written(path) => tell!(
                "Wrote {}; fill it in",
                "{} 파일을 만들었습니다. 내용을 채우세요",
                display_path(&path)
            ),
            Started::Kept(path) => {
                tell!("Kept {}", "{} 파일은 그대로 두었습니다", display_path(&path))
            }
        }
    }
    let only_judges = roles.iter().all(|role| matches!(role, Role::Checker | Role::Interactor));
    let (tool, id, next) = (tool(), &problem.id, if only_judges { "judge" } else { "stress" });
    tell!("`{tool} kit` prints the manual.", "설명서는 `{tool} kit` 명령으로 볼 수 있습니다.");
    tell!("Next: {tool} {next} {id}", "다음 단계: {tool} {next} {id}");
    Ok(Status::Done)
}
