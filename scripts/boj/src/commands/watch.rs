use std::io::{self, IsTerminal};
use std::path::{self, PathBuf};
use std::process::{Child, Stdio};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use boj_pipeline::{Environment, Plan, Request, Saves, Submission};
use boj_workspace::ProblemId;

use super::options::{ArchiveOption, Build};
use crate::child;
use crate::status::Status;
use crate::terminal::{self, DIM, tell};
use crate::words::Fault;

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";
const RUN_POLL: Duration = Duration::from_millis(25);

/// Judge again on every save, last failure first
/// ko: 저장할 때마다 다시 채점합니다. 마지막에 틀린 케이스부터 실행합니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj watch 1260
  boj watch 1260 --debug --fixtures-only")]
pub struct Args {
    problem: Option<ProblemId>,
    /// Judge this single file instead of the crate
    /// ko: 크레이트 대신 이 파일 하나를 채점합니다
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    /// Skip the generated cases
    /// ko: 생성한 케이스는 건너뜁니다
    #[arg(long)]
    fixtures_only: bool,
    /// List every case, not each group of cases
    /// ko: 그룹별 요약 대신 모든 케이스를 보여 줍니다
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    build: Build,
    #[command(flatten)]
    archive: ArchiveOption,
}

pub fn run(args: &Args) -> Result<Status> {
    let env = Environment::open()?;
    let request = Request {
        source: args.source.clone(),
        archive: args.archive.choice(),
        ..Request::of(args.problem.as_ref())
    };
    let plan = Plan::resolve(&env, &request)?;
    let id = plan.id.as_ref().context(Fault::NoProblem)?;
    let submission = Submission::new(&plan, args.source.clone(), args.build.profile());
    let mut saves = Saves::watch(&submission)?;
    loop {
        if io::stdout().is_terminal() {
            terminal::show(format_args!("{CLEAR_SCREEN}"));
        }
        let started = SystemTime::now();
        let mut run = Run::start(args, id)?;
        let mut outdated = false;
        while !outdated && run.0.try_wait()?.is_none() {
            outdated = saves.wait(RUN_POLL);
        }
        let has_passed = run.0.try_wait()?.is_some_and(|status| status.success());
        drop(run);
        if !outdated && !saves.catch_up(started) {
            tell!(
                "\n{DIM}Watching {id}; Ctrl-C stops.{DIM:#}",
                "\n{DIM}{id} 문제를 저장할 때마다 채점합니다. 끝내려면 Ctrl-C를 누르세요.{DIM:#}"
            );
            // A run that passed has made every case.
            if !has_passed && !args.fixtures_only {
                super::head_start::begin(&env, id, &args.archive);
            }
            while !saves.wait(Duration::MAX) {}
        }
    }
}

/// A `boj judge` of its own, so that it reads every setting afresh and can be dropped at any point.
struct Run(Child);

impl Run {
    fn start(args: &Args, id: &ProblemId) -> Result<Self> {
        let mut judge = child::of_this_tool("judge", id, &args.archive)?;
        judge.arg("--last-failure-first").stdin(Stdio::piped());
        if let Some(source) = &args.source {
            judge.arg("--source").arg(path::absolute(source)?);
        }
        judge.args(args.fixtures_only.then_some("--fixtures-only"));
        judge.args(args.verbose.then_some("--verbose"));
        judge.args(args.build.debug.then_some("--debug"));
        judge.spawn().map(Self).context(Fault::CannotJudge)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        let _ = self.0.wait();
    }
}

/// A run ends when its stdin does: when the watcher drops it, or dies in any way.
pub fn end_with_the_watcher() {
    child::end_after(|| _ = io::copy(&mut io::stdin(), &mut io::sink()));
}
