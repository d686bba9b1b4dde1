use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use boj_files::{display_path, printable};
use boj_pipeline::Environment;
use boj_workspace::companion::{Imported, Importer, Listener, MAX_MESSAGE_BYTES, Stored, Task};

use super::options::ArchiveOption;
use super::set::describe;
use crate::report::heading;
use crate::status::Status;
use crate::terminal::{self, count, say, tool};

const PARSE_WITH: &str = "\
If the button does nothing, as on acmicpc.net without www, right-click it and choose
Parse with > Problem parser > BaekjoonOnlineJudgeProblemParser (or your site's parser).";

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
    if !args.listen {
        let tasks = read_tasks(args.file.as_deref())?;
        return Ok(import_all(Ok(tasks), &importer).map_or(Status::Unable, |()| Status::Done));
    }
    let listener = Listener::bind(args.port)?;
    say!(
        "Listening on 127.0.0.1:{}. Press Competitive Companion's button; Ctrl-C stops.",
        listener.port()?
    );
    say!("{PARSE_WITH}");
    listener.serve(|tasks| import_all(tasks, &importer));
    Ok(Status::Done)
}

fn read_tasks(file: Option<&Path>) -> Result<Vec<Task>> {
    ensure!(
        file.is_some() || !io::stdin().is_terminal(),
        "give a JSON file, pipe one in, or use --listen with the browser extension"
    );
    let (bytes, origin) =
        terminal::read_limited(file.unwrap_or(Path::new("-")), MAX_MESSAGE_BYTES as u64)?;
    Task::parse_all(&bytes, &origin)
}

/// Prints every outcome. One bad problem stops no other of its batch; the last error is returned.
fn import_all(tasks: Result<Vec<Task>>, importer: &Importer<'_>) -> Result<()> {
    let mut outcome = Ok(());
    for task in tasks.inspect_err(|error| _ = terminal::error(error))? {
        match task.import(importer) {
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
    let Imported { problem, is_new, samples_added, changed, declined, files } = imported;
    let (heading, samples) =
        (heading(&problem.id, problem.settings.title.as_deref()), count(*samples_added, "sample"));
    if !is_new {
        say!("{heading}: already here; added {samples}");
        if !changed.is_empty() {
            say!("  Set {}.", describe(changed));
        }
        if !declined.is_empty() {
            say!(
                "  Kept your settings. With --update it takes the page's: {}.",
                describe(declined)
            );
        }
        return;
    }
    let seconds = problem.settings.time_limit.unwrap_or_default().0.as_secs_f64();
    let megabytes = problem.settings.memory_limit.unwrap_or_default().0;
    let main_file = display_path(&problem.main_file());
    say!("{heading} ({seconds} s, {megabytes} MB): made {main_file}, with {samples}");
    if problem.settings.interactive {
        let folder = display_path(&problem.judge_folder().0);
        say!(
            "  It is interactive: judging needs an interactor in {folder}, which reads each .in file."
        );
    }
    if !files.is_empty() {
        let files = printable(&files.join(" and "));
        say!("  Its judge uses {files}, but here a solution is judged on stdin and stdout.");
    }
    say!("  Next: {} watch {}", tool(), problem.id);
}
