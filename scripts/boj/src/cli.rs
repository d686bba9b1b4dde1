//! The list of commands.

use anyhow::Result;
use clap::{Parser, Subcommand};
use clap_complete::Shell;

use crate::commands::{
    bundle, case, check, clean, compare, head_start, import, init, judge, list, new, profile, run,
    set, stress, test, trace, watch,
};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  boj new 1000                           start a problem ko: 문제를 시작합니다
  boj judge 1000                         see its verdict ko: 채점합니다
  boj stress 1000                        hunt for a small input that it fails
ko: 작은 반례를 찾습니다
  boj trace 9663 --html tree.html        see what its recursion does ko: 재귀 호출을 살펴봅니다
  boj bundle 1000 --copy                 put the file to submit on the clipboard
ko: 제출할 파일을 클립보드에 복사합니다
  boj judge --source a.cpp --cases dir   judge any program, anywhere ko: 어디서든 파일 하나를 채점합니다

PROBLEM is 9663, boj_9663 or the problem's URL; inside a problem's folder it may be left out.
ko: PROBLEM은 9663, boj_9663, 문제의 URL 중 하나입니다. 문제 폴더 안에서는 생략할 수 있습니다.
Exit status: 0 accepted or done, 1 the solution was rejected, 2 the command could not do its job.
ko: 종료 코드: 0 정답 또는 완료, 1 풀이가 틀림, 2 명령을 수행하지 못함.";

/// Judge, stress-test and bundle Baekjoon solutions
/// ko: 백준 풀이를 채점하고, 반례를 찾고, 제출할 파일 하나로 묶습니다
#[derive(Parser)]
#[command(name = "boj", bin_name = "boj", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Judge(judge::Args),
    Check(check::Args),
    Run(run::Args),
    Bundle(bundle::Args),
    Stress(stress::Args),
    Compare(compare::Args),
    Trace(trace::Args),
    Profile(profile::Args),
    New(new::Args),
    Import(import::Args),
    Set(set::Args),
    Case(case::Args),
    Watch(watch::Args),
    List(list::Args),
    Init(init::Args),
    Clean(clean::Args),
    /// Print the manual of `kit`, which generators, validators and checkers are written with
    /// ko: 생성기, 검증기, 체커를 짤 때 쓰는 `kit`의 설명서를 보여 줍니다
    #[command(after_help = "Examples:
  boj kit
  boj kit > kit.md")]
    Kit,
    /// Print a shell's completion script
    /// ko: 셸의 자동 완성 스크립트를 출력합니다
    #[command(after_help = "Examples:
  source <(boj completions bash)
  boj completions powershell | Out-String | Invoke-Expression")]
    Completions {
        shell: Shell,
    },
    #[command(hide = true)]
    Test(test::Args),
    #[command(hide = true)]
    HeadStart(head_start::Args),
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        match self.command {
            Command::Judge(args) => judge::run(&args),
            Command::Check(args) => check::run(&args),
            Command::Run(args) => run::run(&args),
            Command::Bundle(args) => bundle::run(&args),
            Command::Stress(args) => stress::run(&args),
            Command::Compare(args) => compare::run(&args),
            Command::Trace(args) => trace::run(&args),
            Command::Profile(args) => profile::run(&args),
            Command::New(args) => new::run(args),
            Command::Import(args) => import::run(&args),
            Command::Set(args) => set::run(&args),
            Command::Case(args) => case::run(&args),
            Command::Watch(args) => watch::run(&args),
            Command::List(args) => list::run(&args),
            Command::Init(args) => init::run(&args),
            Command::Clean(args) => clean::run(&args),
            Command::Kit => {
                crate::terminal::write_raw(kit::MANUAL.as_bytes()).map(|()| Status::Done)
            }
            Command::Completions { shell } => completions(shell),
            Command::Test(args) => test::run(args),
            Command::HeadStart(args) => head_start::run(&args),
        }
    }
}

fn completions(shell: Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut crate::help::command(), "boj", &mut script);
    crate::terminal::write_raw(&script)?;
    Ok(Status::Done)
}
