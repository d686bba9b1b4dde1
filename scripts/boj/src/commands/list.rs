use anyhow::Result;
use boj_files::{printable, tr};
use boj_judge::{Answers, Verdict};
use boj_pipeline::{History, Plan, Request};
use boj_workspace::{Archive, ProblemId, Status as Progress};
use serde::Serialize;

use super::options::ArchiveOption;
use crate::report::verdict_style;
use crate::status::Status;
use crate::table::Table;
use crate::terminal::{self, DIM, cut};

/// What a row takes beside its title.
const OTHER_COLUMNS: usize = 60;

/// List the problems, each with its last verdict
/// ko: 문제의 목록과 마지막 채점 결과를 보여 줍니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj list
  boj list --json

A verdict is stale when the solution, a library or a case has changed since.
ko: 채점한 뒤에 풀이, 라이브러리, 케이스가 바뀐 문제에는 표시가 붙습니다.")]
pub struct Args {
    /// Print one JSON object a problem
    /// ko: 문제마다 JSON 객체 하나를 출력합니다
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    archive: ArchiveOption,
}

#[derive(Default, Serialize)]
struct Row {
    problem: String,
    title: String,
    cases: usize,
    /// What the archive has, if it has any input.
    archive: Option<Coverage>,
    unsolved: bool,
    verdict: Option<Verdict>,
    cpu_ms: Option<f64>,
    stale: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Coverage {
    Inputs,
    Answers,
}

pub fn run(args: &Args) -> Result<Status> {
    let env = super::options::open(args.json)?;
    let workspace = env.workspace()?;
    let archive = env.archive(args.archive.folder.as_deref());
    let archive = archive.inspect_err(|error| terminal::note(format!("{error:#}"))).ok().flatten();
    let mut history = History::new(&env);
    let mut rows = Vec::new();
    for id in workspace.problem_ids()? {
        let mut row = Row { problem: id.to_string(), ..Row::default() };
        let plan = Plan::resolve(&env, &Request::of(Some(&id)));
        let filled = plan.and_then(|plan| fill(&mut row, &plan, &mut history));
        let filled = filled.and_then(|()| add_archived(&mut row, &id, archive.as_ref()));
        row.error = filled.err().map(|error| format!("{error:#}"));
        rows.push(row);
    }
    if args.json {
        rows.iter().try_for_each(terminal::write_json_line)?;
    } else {
        terminal::show(format_args!("{}", table(&rows)));
    }
    Ok(Status::Done)
}

fn fill(row: &mut Row, plan: &Plan, history: &mut History<'_>) -> Result<()> {
    let Some(problem) = &plan.problem else { return Ok(()) };
    row.title = plan.title.clone().unwrap_or_default();
    row.unsolved = problem.settings.status == Progress::Unsolved;
    if let Some(run) = history.last_run(problem) {
        row.stale = history.is_stale(problem, &run);
        (row.verdict, row.cpu_ms) = (Some(run.verdict), run.cpu_ms);
    }
    row.cases = plan.fixtures.whole(Answers::Optional)?.len();
    Ok(())
}

fn add_archived(row: &mut Row, id: &ProblemId, archive: Option<&Archive>) -> Result<()> {
    let archived = archive.map(|archive| archive.problem(id)).transpose()?.flatten();
    let Some(archived) = archived else { return Ok(()) };
    let has_answers =
        !archived.references.is_empty() || archived.fixed.iter().any(|it| it.expected.is_some());
    let coverage = if has_answers { Coverage::Answers } else { Coverage::Inputs };
    row.archive = (archived.has_inputs() || archived.validator.is_some()).then_some(coverage);
    if row.title.is_empty() {
        row.title = archived.settings.title.unwrap_or_default();
    }
    Ok(())
}

fn table(rows: &[Row]) -> Table {
    let heads =
        tr!("problem,title,archive,cases,verdict,time", "문제,제목,아카이브,케이스,결과,시간");
    let mut table = Table::new("<<<><><", heads.split(',').map(String::from));
    let title_columns = terminal::columns().saturating_sub(OTHER_COLUMNS).clamp(12, 40);
    for row in rows {
        let style = row.verdict.filter(|_| !row.stale).map_or(DIM, verdict_style);
        let verdict = row.verdict.map_or("-".to_owned(), |verdict| verdict.to_string());
        let remarks = [
            row.stale.then(|| tr!("stale", "채점 후 변경됨")),
            row.unsolved.then(|| tr!("unsolved", "미해결")),
            row.error.as_deref().map(printable),
        ];
        table.row([
            row.problem.clone(),
            cut(&printable(&row.title), title_columns),
            match row.archive {
                Some(Coverage::Answers) => tr!("yes", "있음"),
                Some(Coverage::Inputs) => tr!("inputs", "입력만"),
                None => "-".to_owned(),
            },
            row.cases.to_string(),
            format!("{style}{verdict}{style:#}"),
            row.cpu_ms.map(|ms| format!("{ms:.1} ms")).unwrap_or_default(),
            remarks.into_iter().flatten().collect::<Vec<_>>().join(", "),
        ]);
    }
    table
}
