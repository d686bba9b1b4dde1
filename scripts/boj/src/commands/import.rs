use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use boj_files::{display_path, localized, printable, tr};
use boj_pipeline::Environment;
use boj_workspace::companion::{Imported, Importer, Listener, MAX_MESSAGE_BYTES, Stored, Task};

use super::new::{mention_checker, samples};
use super::options::ArchiveOption;
use super::set::describe;
use crate::report::heading;
use crate::status::Status;
use crate::terminal::{self, tell, tool};
use crate::words::Fault;

/// Make a problem from Competitive Companion's JSON
/// ko: Competitive Companion의 JSON으로 문제를 만듭니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj import --listen      then press the browser extension's button on a problem's page
ko: 그다음 문제 페이지에서 브라우저 확장의 버튼을 누르세요
  boj import problem.json")]
pub struct Args {
    /// The JSON [default: stdin]
    /// ko: JSON 파일 [기본값: 표준 입력]
    #[arg(conflicts_with = "listen")]
    file: Option<PathBuf>,
    /// Receive problems from the browser until Ctrl-C
    /// ko: Ctrl-C를 누를 때까지 브라우저가 보내는 문제를 받습니다
    #[arg(long)]
    listen: bool,
    /// The loopback port to listen on
    /// ko: 연결을 기다릴 루프백 포트
    #[arg(long, value_name = "P", default_value_t = 10043, requires = "listen")]
    port: u16,
    /// Start from templates/NAME.rs
    /// ko: templates/NAME.rs로 시작합니다
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
    /// Replace the title and limits of a problem that is already here
    /// ko: 이미 있는 문제의 제목과 제한을 덮어씁니다
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    archive: ArchiveOption,
}

pub fn run(args: &Args) -> Result<Status> {
    let env = Environment::open()?;
    let workspace = env.workspace()?;
    let template = args.template.as_ref().unwrap_or(&workspace.settings.template);
    let archive = env.archive(args.archive.folder.as_deref())?;
    let stored = if args.update { Stored::Replace } else { Stored::Keep };
    let importer = Importer { workspace, template, archive: archive.as_ref(), stored };
    let import = |task: &Task| {
        let imported = task.import(&importer)?;
        if imported.is_new && archive.is_some() {
            super::head_start::begin(&env, &imported.problem.id, &args.archive);
        }
        Ok(imported)
    };
    if !args.listen {
        let tasks = read_tasks(args.file.as_deref())?;
        return Ok(import_all(Ok(tasks), import).map_or(Status::Unable, |()| Status::Done));
    }
    let listener = Listener::bind(args.port)?;
    let port = listener.port()?;
    tell!(
        "Listening on 127.0.0.1:{port}. Press Competitive Companion's button; Ctrl-C stops.",
        "127.0.0.1:{port}에서 기다립니다. Competitive Companion의 버튼을 누르세요. 끝내려면 Ctrl-C."
    );
    tell!(
        "If the button does nothing, as on acmicpc.net without www, right-click it and choose\n\
         Parse with > Problem parser > BaekjoonOnlineJudgeProblemParser (or your site's parser).",
        "주소에 `www`가 없을 때처럼 버튼이 반응하지 않으면, 버튼을 우클릭해서\n\
         `Parse with > Problem parser > BaekjoonOnlineJudgeProblemParser`(또는 그 사이트의 파서)를 고르세요."
    );
    listener.serve(|tasks| import_all(tasks, import));
    Ok(Status::Done)
}

fn read_tasks(file: Option<&Path>) -> Result<Vec<Task>> {
    ensure!(file.is_some() || !io::stdin().is_terminal(), Fault::NoJson);
    let (bytes, origin) =
        terminal::read_limited(file.unwrap_or(Path::new("-")), MAX_MESSAGE_BYTES as u64)?;
    Task::parse_all(&bytes, &origin)
}

/// Prints every outcome. One bad problem stops no other of its batch; the last error is returned.
fn import_all(tasks: Result<Vec<Task>>, import: impl Fn(&Task) -> Result<Imported>) -> Result<()> {
    let mut outcome = Ok(());
    for task in tasks.inspect_err(|error| _ = terminal::error(error))? {
        match import(&task) {
            Ok(imported) => announce(&imported),
            Err(error) => {
                terminal::error(&error);
                outcome = Err(error);
            }
        }
    }
    outcome
}

fn announce(imported: &Imported) {
    let Imported { problem, is_new, supplied, changed, declined, files } = imported;
    let (settings, samples) = (&problem.settings, samples(*supplied));
    let heading = heading(&problem.id, settings.title.as_deref());

    if *is_new {
        let seconds = settings.time_limit.map(|it| tr!("{} s", "{}초", it.0.as_secs_f64()));
        let megabytes = settings.memory_limit.map(|it| format!("{} MB", it.0));
        let limits = Vec::from_iter(seconds.into_iter().chain(megabytes)).join(", ");
        let limits =
            if limits.is_empty() { tr!("no limits given", "제한 정보 없음") } else { limits };
        let file = display_path(&problem.main_file());
        tell!(
            "{heading} ({limits}): made {file}, with {samples}",
            "{heading} ({limits}): {file} 파일과 {samples}를 만들었습니다"
        );
    } else {
        tell!(
            "{heading}: already here; added {samples}",
            "{heading}: 이미 있는 문제입니다. {samples}를 추가했습니다"
        );
    }
    mention_checker(problem, *supplied);
    if !changed.is_empty() {
        tell!("  Set {}.", "  설정했습니다: `{}`", describe(changed));
    }
    if !declined.is_empty() {
        tell!(
            "  Kept your settings. With --update it takes the page's: {}.",
            "  기존 설정은 그대로 두었습니다. --update를 붙이면 페이지의 값을 씁니다: `{}`",
            describe(declined)
        );
    }
    if *is_new && settings.interactive {
        tell!(
            "  It is interactive: judging needs an interactor in {}, which reads each .in file.",
            "  인터랙티브 문제입니다. 채점하려면 .in 파일을 읽는 인터랙터가 {} 폴더에 있어야 합니다.",
            display_path(&problem.judge_folder().0)
        );
    }
    if *is_new && !files.is_empty() {
        tell!(
            "  Its judge uses {}, but here a solution is judged on stdin and stdout.",
            "  이 사이트는 {} 파일로 입출력하지만, 여기서는 표준 입출력으로 채점합니다.",
            printable(&files.join(localized(" and ", ", ")))
        );
    }
    if *is_new {
        tell!("  Next: {} watch {}", "  다음 단계: {} watch {}", tool(), problem.id);
    }
}
