use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anstream::{eprint, eprintln};
use anyhow::Result;
use boj_files::tr;
use boj_judge::Run;
use boj_pipeline::{
    ArchiveChoice, Attached, CaseSupply, Environment, Event, Plan, Request, Submission,
};
use boj_workspace::ProblemId;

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
    let (id, input) = problem_and_input(
        &env,
        args.problem.as_deref(),
        args.input.as_deref(),
        args.source.is_some(),
    )?;
    // Only a case's name is looked up there, so a missing archive stops no other run.
    let is_name = input.is_some_and(|name| !name.exists() && name != Path::new("-"));
    let archive = if is_name { ArchiveChoice::Used(None) } else { ArchiveChoice::Unused };
    let plan = Plan::resolve(
        &env,
        &Request { source: args.source.clone(), archive, ..Request::of(id.as_ref()) },
    )?;
    let live = Live::start(Audience::Stderr);
    let observer = |event: Event<'_>| live.progress(event);
    let cases = CaseSupply::new(&plan, &observer);
    let input = match input.filter(|name| *name != Path::new("-")) {
        Some(path) if path.exists() && !path.is_dir() => Some(path.to_owned()),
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

/// Inside a problem's folder, or with `--source`, a lone argument that names no problem is the input.
pub(super) fn problem_and_input<'a>(
    env: &Environment,
    first: Option<&'a str>,
    second: Option<&'a Path>,
    has_source: bool,
) -> Result<(Option<ProblemId>, Option<&'a Path>)> {
    let Some(first) = first else { return Ok((None, None)) };
    let id = first.parse::<ProblemId>();
    let needs_none = has_source || env.current_problem().is_some();
    if !id.as_ref().is_ok_and(|id| env.has_folder(id)) && second.is_none() && needs_none {
        return Ok((None, Some(Path::new(first))));
    }
    Ok((Some(id?), second))
}
