use anyhow::{Result, ensure};
use boj_files::{display_path, printable, tr};
use boj_pipeline::Environment;
use boj_workspace::{Change, ProblemId, Role};

use crate::status::Status;
use crate::terminal::{note, tell};
use crate::words::{Fault, Note};

/// Change a problem's settings, such as its tolerance or its limits
/// ko: 허용 오차나 제한 같은 문제 설정을 바꿉니다
#[derive(clap::Args)]
#[command(
    override_usage = "boj set [PROBLEM] <KEY=VALUE>...",
    after_help = "Examples:
  boj set 1008 tolerance=1e-9
  boj set 9663 time-limit=10 memory-limit=128 \"title=N-Queen\"
  boj set 14247 subtasks.small=30 subtasks.large=70
  boj set 1008 tolerance=                      remove the setting ko: 설정을 지웁니다

Keys: ko: 키:
  title, url, time-limit, memory-limit, extra-time, extra-memory, tolerance, edition,
  spacing, protocol, checker-protocol, letter-case, interactive, status, subtasks.FOLDER,
  intended-score"
)]
pub struct Args {
    /// The problem, unless you are in its folder, and then the settings
    /// ko: 문제(그 폴더 안에서는 생략)와 바꿀 설정
    #[arg(value_name = "KEY=VALUE", required = true)]
    words: Vec<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let env = Environment::open()?;
    // An address may have a `=` too.
    let (id, words) = match args.words[0].parse::<ProblemId>() {
        Ok(id) if !args.words[0].split('/').next().is_some_and(|start| start.contains('=')) => {
            (Some(id), &args.words[1..])
        }
        Err(error) if !args.words[0].contains('=') && env.current_problem().is_none() => {
            return Err(error);
        }
        _ => (None, &args.words[..]),
    };
    ensure!(!words.is_empty(), Fault::NoSetting);
    let changes = words.iter().map(|word| word.parse()).collect::<Result<Vec<Change>>>()?;
    let _alone = env.workspace()?.lock()?;
    let problem = env.problem(id.as_ref())?;
    Change::apply_all(&changes, &problem)?;
    let (manifest, changed) = (display_path(&problem.manifest()), describe(&changes));
    tell!("Changed {manifest}: {changed}", "{manifest} 파일을 고쳤습니다: `{changed}`");
    if changes.iter().any(|change| change.key == "tolerance" && change.value().is_some()) {
        for checker in problem.own_judge_folder().programs(Role::Checker, |_| false) {
            note(Note::CheckerDecides(checker));
        }
    }
    Ok(Status::Done)
}

/// `time-limit = 2, no tolerance`.
pub fn describe(changes: &[Change]) -> String {
    let describe = |change: &Change| match change.value() {
        Some(value) => format!("{} = {value}", change.key),
        None => tr!("no {}", "{} 삭제", change.key),
    };
    printable(&Vec::from_iter(changes.iter().map(describe)).join(", "))
}
