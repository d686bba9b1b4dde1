use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Context, Result};
use boj_files::tr;
use boj_judge::{Profile, parallel};
use boj_pipeline::{Environment, Outcome, Plan, Request, Submission};
use boj_workspace::ProblemId;

use crate::report::{Audience, Live};
use crate::status::Status;
use crate::terminal::{self, count};
use crate::words::Fault;

/// Check that solutions compile, without running them
/// ko: 풀이를 실행하지 않고 컴파일되는지만 확인합니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj check --all
  boj check 9663 1000")]
pub struct Args {
    /// [default: the problem whose folder you are in, or else every problem]
    /// ko: [기본값: 현재 폴더의 문제. 문제 폴더 밖에서는 모든 문제]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<ProblemId>,
    /// Check every problem, even those that are unsolved or have no cases
    /// ko: 미해결이거나 케이스가 없는 문제까지 모두 확인합니다
    #[arg(long, conflicts_with = "problems")]
    all: bool,
    /// Problems to check at once [default: one for each core]
    /// ko: 동시에 확인할 문제 수 [기본값: 코어 수]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub fn run(args: &Args) -> Result<Status> {
    let env = Environment::open()?;
    let ids = match (&args.problems[..], env.current_problem()) {
        ([], Some(current)) if !args.all => vec![current],
        ([], _) => env.workspace()?.problem_ids()?,
        (named, _) => named.to_vec(),
    };
    let jobs = args.jobs.unwrap_or_else(boj_cases::cores).get();
    let live = Live::start(Audience::Stdout);
    let mut statuses = Vec::new();
    _ = parallel::for_each(
        ids.len(),
        jobs,
        |at| check(&env, &ids[at]),
        |checked| {
            statuses.push(match checked {
                Ok((plan, outcome)) => outcome.compile_errors().map_or(Status::Done, |errors| {
                    live.heading(&plan, None);
                    live.say(&(terminal::printable_lines(errors) + "\n"));
                    Status::Rejected
                }),
                Err(error) => terminal::error(&error),
            });
            let (done, total) = (statuses.len(), ids.len());
            live.doing(tr!("checking, {done} of {total}", "검사 중, {total}개 중 {done}개"));
            ControlFlow::<()>::Continue(())
        },
    );
    live.stop();

    let failed = ids.iter().zip(&statuses).filter(|(_, status)| **status != Status::Done);
    let failed = Vec::from_iter(failed.map(|(id, _)| id.to_string()));
    let (passed, total, names) = (ids.len() - failed.len(), ids.len(), failed.join(", "));
    let problems = count(total, "problem");
    let mut summary =
        tr!("{passed} of {problems} compiled", "{total}문제 중 {passed}문제 컴파일 성공");
    if !failed.is_empty() {
        summary += &tr!("; not {names}", ", 실패: {names}");
    }
    live.say(&summary);
    statuses.into_iter().max().context(Fault::NothingToCheck)
}

fn check(env: &Environment, id: &ProblemId) -> Result<(Arc<Plan>, Outcome)> {
    let plan = Plan::resolve(env, &Request::of(Some(id)))?;
    let submission = Submission::new(&plan, None, Profile::Check);
    let outcome = boj_pipeline::build(&submission, &|_| {});
    Ok((plan, outcome.with_context(|| id.to_string())?))
}
