use std::path::PathBuf;

use anyhow::{Result, ensure};
use boj_files::{display_path, localized};
use boj_pipeline::Environment;
use boj_workspace::create::{NewProblem, Start, Supplied, Supplies};
use boj_workspace::{MemoryLimit, Problem, ProblemId, ProblemSettings, TimeLimit, Tolerance};

use super::move_in;
use super::options::ArchiveOption;
use crate::report::heading;
use crate::status::Status;
use crate::terminal::{count, note, steps, tell, tool};
use crate::words::{Fault, Note};

/// Make a problem's crate and its fixture folder
/// ko: 문제의 크레이트와 케이스 폴더를 만듭니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj new 1260 --title \"DFS와 BFS\" --time-limit 2 --memory-limit 128
  boj new 1008 --template proconio --tolerance 1e-9
  boj new https://codeforces.com/contest/4/problem/A
  boj new 1000 --from old/1000.rs
  boj new --from ../old-solutions --dry-run")]
pub struct Args {
    /// A BOJ number, a variant such as 9663_naive, or the URL of a problem on any site
    /// ko: 백준 문제 번호, 9663_naive 같은 다른 풀이의 이름, 또는 문제의 URL
    #[arg(required_unless_present = "from")]
    problem: Option<String>,
    /// Adopt this solution; or, with no PROBLEM, every solution in this folder
    /// ko: 이 풀이를 가져옵니다. PROBLEM이 없으면 이 폴더의 풀이를 모두 가져옵니다
    #[arg(long, value_name = "FILE or DIR", conflicts_with = "template")]
    from: Option<PathBuf>,
    /// Start from templates/NAME.rs: shared, proconio or your own
    /// ko: templates/NAME.rs로 시작합니다: `shared`, `proconio`, 직접 만든 템플릿
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
    /// The name that `list` and reports show
    /// ko: `list`와 채점 결과에 표시할 제목
    #[arg(long, allow_hyphen_values = true, requires = "problem")]
    title: Option<String>,
    /// CPU time for a case [default: the archive's, or else 2]
    /// ko: 케이스당 CPU 시간 [기본값: 아카이브의 제한, 없으면 2]
    #[arg(long, value_name = "SECONDS", requires = "problem")]
    time_limit: Option<TimeLimit>,
    /// Peak memory for a case [default: the archive's, or else 256]
    /// ko: 케이스당 최대 메모리 [기본값: 아카이브의 제한, 없으면 256]
    #[arg(long, value_name = "MB", requires = "problem")]
    memory_limit: Option<MemoryLimit>,
    /// Accept numbers within this absolute or relative error
    /// ko: 절대 오차나 상대 오차가 이 값 이하이면 정답으로 봅니다
    #[arg(long, value_name = "EPS", requires = "problem")]
    tolerance: Option<Tolerance>,
    #[command(flatten)]
    archive: ArchiveOption,
    #[command(flatten)]
    moving: move_in::Options,
}

pub fn run(args: Args) -> Result<Status> {
    let env = Environment::open()?;
    let workspace = env.workspace()?;
    let archive = env.archive(args.archive.folder.as_deref())?;
    let Some(name) = &args.problem else {
        return move_in::run(&env, &args.from.unwrap_or_default(), archive.as_ref(), &args.moving);
    };
    let template = args.template.unwrap_or_else(|| workspace.settings.template.clone());
    let id: ProblemId = name.parse()?;
    let url = id.url_in(name);
    let _alone = workspace.lock()?;
    let is_here = workspace.folder_of(&id.original().unwrap_or(id.clone())).is_dir();
    ensure!(id.number().is_some() || url.is_some() || is_here, Fault::NeedsUrl(id));
    let Args { title, time_limit, memory_limit, tolerance, .. } = args;
    let mut settings =
        ProblemSettings { title, url, time_limit, memory_limit, tolerance, ..Default::default() };
    // A variant has its original's limits and cases.
    let archive = archive.filter(|_| !is_here && id.number().is_some());
    let archived = archive.as_ref().map(|archive| archive.problem(&id)).transpose()?.flatten();
    archived.iter().for_each(|archived| archived.complete(&mut settings));
    let start = args.from.map_or(Start::Template(template), Start::File);
    let supplies = Supplies { archived, ..Supplies::default() };
    let (problem, supplied) = NewProblem { id, start, settings }.create(workspace, &supplies)?;
    let (boj, id) = (tool(), &problem.id);
    if supplies.archived.is_some() {
        let (name, samples) = (heading(id, problem.settings.title.as_deref()), samples(supplied));
        tell!(
            "{name}: took its limits and {samples} from the archive.",
            "{name}: 아카이브에서 제한과 {samples}를 가져왔습니다."
        );
        mention_checker(&problem, supplied);
        super::head_start::begin(&env, id, &args.archive);
    } else if archive.is_some() {
        note(Note::NotInArchive(id.clone()));
    }
    let file = display_path(&problem.main_file());
    tell!(
        "Made {file}. Write your solution there, and:",
        "{file} 파일을 만들었습니다. 풀이를 작성한 다음:"
    );
    steps(&[
        (format!("{boj} case {id}"), localized("paste a sample", "예제 붙여 넣기")),
        (format!("{boj} watch {id}"), localized("judge it on every save", "저장할 때마다 채점")),
        (
            format!("{boj} bundle {id} --copy"),
            localized("copy the file to submit", "제출할 파일 복사"),
        ),
    ]);
    Ok(Status::Done)
}

pub fn samples(supplied: Supplied) -> String {
    localized(count(supplied.samples, "sample"), format!("예제 {}개", supplied.samples))
}

pub fn mention_checker(problem: &Problem, supplied: Supplied) {
    if supplied.has_checker {
        let folder = display_path(&problem.judge_folder().0);
        tell!(
            "  Several answers are right, so its checker is now in {folder}.",
            "  정답이 여러 가지여서 체커를 {folder} 폴더에 복사했습니다."
        );
    }
}
