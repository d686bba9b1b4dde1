mod growth;
mod json;

use std::path::PathBuf;

use anyhow::Result;
use boj_files::tr;
use boj_judge::{Input, Profile};
use boj_pipeline::{
    ArchiveChoice, Built, CaseSupply, Event, Grown, Plan, Profiled, Request, Submission,
    slowest_case,
};
use boj_trace::Ending;
use boj_workspace::{ProblemSettings, TimeLimit};

use super::input::{ChosenInput, problem_and_input};
use super::options::ArchiveOption;
use crate::report::{Live, profile};
use crate::status::Status;
use crate::terminal;
use crate::words::Note;

/// Of time, and of memory.
const MOST_LINES: usize = 6;

/// Show the lines on which a solution spends its time and memory
/// ko: 풀이가 시간과 메모리를 어느 줄에서 쓰는지 보여 줍니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj profile 11659
  boj profile 11659 large.txt --source mine.rs
  boj profile 11659 --growth")]
pub struct Args {
    problem: Option<String>,
    /// A case's name or a file [default: what is piped in, or else the slowest case]
    /// ko: 케이스 이름이나 파일 [기본값: 파이프로 넣은 입력, 없으면 가장 느린 케이스]
    #[arg(value_name = "CASE or FILE")]
    input: Option<PathBuf>,
    /// Profile this single file instead of the crate
    /// ko: 크레이트 대신 이 파일 하나를 측정합니다
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    /// Time the validator's inputs at rising sizes, in any language
    /// ko: 검증기로 만든 입력을 키워 가며 시간을 잽니다 (모든 언어)
    #[arg(long, conflicts_with = "input")]
    growth: bool,
    /// Stop a run after this long [default: the problem's limit, and at least 5]
    /// ko: 이 시간이 지나면 실행을 멈춥니다 [기본값: 문제의 제한, 최소 5]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<TimeLimit>,
    #[command(flatten)]
    archive: ArchiveOption,
    /// Print one JSON object, and nothing else
    /// ko: JSON 객체 하나만 출력합니다
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let env = super::options::open(args.json)?;
    let (first, second) = (args.problem.as_deref(), args.input.as_deref());
    // A problem of the archive needs no folder.
    let is_number = |word: &str| word.parse::<u32>().is_ok() && ChosenInput::is_case(word.as_ref());
    let (problem, named) = match first {
        Some(id)
            if args.growth
                || args.source.is_some() && is_number(id) && env.current_problem().is_none() =>
        {
            (Some(id.parse()?), second)
        }
        _ => problem_and_input(&env, first, second, args.source.is_some())?,
    };
    let settings = ProblemSettings { time_limit: args.time_limit, ..ProblemSettings::default() };
    let piped = if args.growth { None } else { ChosenInput::piped(named)? };
    let needs_cases = piped.is_none() && named.is_none_or(ChosenInput::is_case);
    let archive = if needs_cases { args.archive.choice() } else { ArchiveChoice::Unused };
    let request =
        Request { problem, source: args.source.clone(), settings, archive, ..Request::default() };
    let plan = Plan::resolve(&env, &request)?;

    let live = Live::unless(args.json);
    let observer = |event: Event<'_>| live.progress(event);
    let cases = CaseSupply::new(&plan, &observer);
    let submission = Submission::new(&plan, args.source.clone(), Profile::Judge);
    let solution = match boj_pipeline::build(&submission, &observer)?.built {
        Built::Ready(solution) => solution,
        Built::Rejected(errors) => return Ok(live.give_up(&errors)),
    };
    if args.growth {
        let grown = Grown::of(&cases, &solution)?;
        live.stop();
        live.heading(&plan, args.source.as_deref());
        live.say(growth::text(&grown).trim_end());
        args.json.then(|| terminal::write_json_line(&json::growth(&plan, &grown))).transpose()?;
        return Ok(Status::Done);
    }
    let input = match (piped, named) {
        (Some(input), _) => input,
        (None, Some(_)) => ChosenInput::stored(&cases, named)?,
        (None, None) => {
            live.doing(tr!("looking for the slowest case", "가장 느린 케이스를 찾는 중"));
            ChosenInput::of_case(slowest_case(&cases, &submission, &solution)?)?
        }
    };
    let profiled = Profiled::of(&submission, &solution, Input::Bytes(&input.text), &observer)?;
    live.stop();

    live.heading(&plan, args.source.as_deref());
    live.say(&tr!("input: {}\n", "입력: {}\n", input.name));
    live.say(&profile::time(&profiled, MOST_LINES));
    live.say(profile::memory(&profiled, MOST_LINES).trim_end());
    live.notes(ending(&profiled));
    if args.json {
        terminal::write_json_line(&json::lines(&plan, &input.name, &profiled))?;
    }
    Ok(Status::Done)
}

fn ending(Profiled { usage, run, .. }: &Profiled) -> Option<Note> {
    match usage.ending {
        Ending::TimeLimit => Some(Note::OutOfTime),
        Ending::TooLarge => Some(Note::OutOfMemory),
        Ending::TooDeep => Some(Note::OutOfStack),
        _ => run.failure.map(|_| Note::RunFailed(run.message.clone())),
    }
}
