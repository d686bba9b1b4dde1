//! `boj stress --init`: writes programs to fill in.

use std::str::FromStr;

use anyhow::{Error, Result, anyhow, ensure};
use boj_files::{did_you_mean, display_path, printable, tr};
use boj_pipeline::Environment;
use boj_workspace::{ProblemId, Role, Started};

use crate::status::Status;
use crate::terminal::{say, tool};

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
        word.parse().map(Self::Problem).map_err(|_| {
            let names = Role::ALL.map(Role::name);
            anyhow!(
                "`{}` is none of {}{}",
                printable(word),
                names.join(", "),
                did_you_mean(word, names)
            )
        })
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
    ensure!(ids.len() <= 1, tr!("name one problem", "문제를 하나만 지정하세요"));
    let problem = env.problem(ids.pop())?;
    if roles.is_empty() {
        roles = vec![Role::Validator, Role::Reference];
    }
    for &role in &roles {
        let words = match problem.judge_folder().start(role, |path| env.builder().knows(path))? {
            Started::Written(path) => {
                tr!(
                    "Wrote {}; fill it in",
                    "{} 파일을 만들었습니다. 내용을 채우세요",
                    display_path(&path)
                )
            }
            Started::Kept(path) => {
                tr!("Kept {}", "{} 파일은 그대로 두었습니다", display_path(&path))
            }
        };
        say!("{words}");
    }
    let only_judges = roles.iter().all(|role| matches!(role, Role::Checker | Role::Interactor));
    let (tool, id, next) = (tool(), &problem.id, if only_judges { "judge" } else { "stress" });
    say!(
        "{}",
        tr!("`{tool} kit` prints the manual.", "설명서는 `{tool} kit` 명령으로 볼 수 있습니다.")
    );
    say!("{}", tr!("Next: {tool} {next} {id}", "다음 단계: {tool} {next} {id}"));
    Ok(Status::Done)
}
