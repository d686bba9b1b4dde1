use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anstream::{eprint, eprintln};
use anyhow::Result;
use boj_files::tr;
use boj_judge::Run;
use boj_pipeline::{Attached, CaseSupply, Environment, Event, Plan, Request, Submission};

use super::input::{ChosenInput, archive_for, problem_and_input};
use super::options::Build;
use crate::report::{Audience, Live, advice};
use crate::status::Status;
use crate::terminal::{DIM, RED};

/// Just run the submission, with live output and the judge's stack
/// ko: 채점 없이 실행만 합니다. 스택 크기는 채점기와 같습니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj run 9663             type the input ko: 입력을 직접 칩니다
  boj run 9663 sample_1
  boj run 9663 big.txt --debug
  echo 8 | boj run 9663")]
pub struct Args {
    problem: Option<String>,
    /// A case's name or a file [default: stdin]
    /// ko: 케이스 이름이나 파일 [기본값: 표준 입력]
    #[arg(value_name = "CASE or FILE")]
    input: Option<PathBuf>,
    /// Run this single file instead of the crate
    /// ko: 크레이트 대신 이 파일을 실행합니다
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    #[command(flatten)]
    build: Build,
}

pub fn run(args: &Args) -> Result<Status> {
    let env = Environment::open()?;
    let (first, second) = (args.problem.as_deref(), args.input.as_deref());
    let (problem, input) = problem_and_input(&env, first, second, args.source.is_some())?;
    let (source, archive) = (args.source.clone(), archive_for(input));
    let plan = Plan::resolve(&env, &Request { problem, source, archive, ..Request::default() })?;
    let live = Live::start(Audience::Stderr);
    let observer = |event: Event<'_>| live.progress(event);
    let cases = CaseSupply::new(&plan, &observer);
    let input = match input.filter(|name| *name != Path::new("-")) {
        Some(path) if !ChosenInput::is_case(path) => Some(path.to_owned()),
        Some(name) => Some(cases.named(&name.to_string_lossy())?.files.input),
        None => None,
    };
    let submission = Submission::new(&plan, args.source.clone(), args.build.profile());
    let outcome = boj_pipeline::build(&submission, &observer)?;
    let Some(solution) = outcome.solution() else {
        live.conclusion(&outcome);
        return Ok(outcome.verdict().into());
    };
    live.stop();

    let attached = Attached::run(&submission, solution, input.as_deref())?;
    let Run { exit, cpu, memory_kb, .. } = attached.run;
    if !exit.is_success() {
        let words = tr!("The program ended with {exit}.", "프로그램이 비정상 종료했습니다: {exit}");
        eprintln!("{RED}{words}{RED:#}");
    }
    let live = OnceLock::new();
    let diagnosis = attached.diagnose(&|event| {
        live.get_or_init(|| Live::start(Audience::Stderr)).progress(event);
    });
    drop(live);
    eprint!("{}", advice(&diagnosis));
    if io::stderr().is_terminal() {
        let (milliseconds, megabytes) = (cpu.as_secs_f64() * 1000.0, memory_kb as f64 / 1024.0);
        eprintln!("{DIM}{milliseconds:.1} ms, {megabytes:.1} MB{DIM:#}");
    }
    Ok(if exit.is_success() { Status::Done } else { Status::Rejected })
}
