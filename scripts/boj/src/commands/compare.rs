use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use boj_files::{printable, tr};
use boj_judge::Verdict;
use boj_pipeline::{Event, Plan, Request, Rival, Score};
use boj_workspace::ProblemId;
use serde::Serialize;

use super::options::Rules;
use crate::report::{Live, basis, verdict_style};
use crate::status::Status;
use crate::table::{Table, bar, grouped};
use crate::terminal::{self, DIM};

const BAR_COLUMNS: usize = 10;

/// Judge a problem's solution, approaches and variants on the same cases
/// ko: 한 문제의 여러 풀이를 같은 케이스로 채점해 비교합니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj compare 9663
  boj compare 9663 --source mine.rs --source friend.cpp
  boj compare 9663 --time-limit 1")]
pub struct Args {
    problem: Option<ProblemId>,
    /// Judge this single-file program too; may be given several times
    /// ko: 이 파일도 채점합니다. 여러 번 지정할 수 있습니다
    #[arg(long, value_name = "FILE")]
    source: Vec<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// Print one JSON object, and nothing else
    /// ko: JSON 객체 하나만 출력합니다
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct JsonReport<'a> {
    problem: Option<String>,
    solutions: &'a [Score],
}

pub fn run(args: &Args) -> Result<Status> {
    let env = super::options::open(args.json)?;
    let (problem, source) = (args.problem.clone(), args.source.first().cloned());
    let mut plan = Plan::resolve(&env, &Request { problem, source, ..args.rules.request(&[]) })?;
    let rivals = Rival::all(&plan, &args.source)?;
    let live = Live::unless(args.json);
    live.heading(&plan, None);
    live.notes(std::mem::take(&mut Arc::make_mut(&mut plan).notes));

    let (mut rows, mut errors) = (Vec::new(), Vec::new());
    for rival in &rivals {
        let name = printable(&rival.name);
        live.doing(tr!("building {name}", "{name} 빌드 중"));
        let observer = |event: Event<'_>| match event {
            Event::Starting(_) | Event::Judged(..) => {
                live.doing(tr!("judging {name}", "{name} 채점 중"))
            }
            _ => live.progress(event),
        };
        match rival.score(&plan, &observer) {
            Ok(score) => rows.push(score),
            // If the first cannot be judged, the fault is the problem's, and the rest would meet it too.
            Err(error) if rows.is_empty() => return Err(error),
            Err(error) => errors.push(error.context(name)),
        }
    }
    live.stop();
    live.say(&table(&rows));

    if args.json {
        let problem = plan.id.as_ref().map(ProblemId::to_string);
        terminal::write_json_line(&JsonReport { problem, solutions: &rows })?;
    }
    let is_broken = rows.iter().any(|score| score.verdict == Verdict::Je);
    let status = if is_broken { Status::Unable } else { Status::Done };
    Ok(errors.iter().map(terminal::error).fold(status, Status::max))
}

fn table(rows: &[Score]) -> String {
    // A solution that failed early has no time worth comparing.
    let time = |score: &Score| {
        score.cpu_ms.filter(|_| [Verdict::Ac, Verdict::Nv, Verdict::Tle].contains(&score.verdict))
    };
    let accepted = rows.iter().filter(|score| score.verdict == Verdict::Ac);
    let fastest = accepted.filter_map(time).reduce(f64::min).filter(|&time| time > 0.0);
    let slowest = rows.iter().filter_map(time).fold(0.0, f64::max);

    let heads =
        tr!("solution||checked|time|memory|size|ratio|", "풀이||확인|시간|메모리|크기|배율|");
    let mut table = Table::new("<<>>>>><", heads.split('|').map(str::to_owned));
    let mut failures = String::new();
    for score in rows {
        let (name, style) = (printable(&score.name), verdict_style(score.verdict));
        let over = if score.verdict == Verdict::Tle { ">" } else { "" };
        let ratio = time(score).zip(fastest).map(|(time, fastest)| time / fastest);
        let cells = [
            Some(name.clone()),
            Some(format!("{style}{}{style:#}", score.verdict)),
            Some(score.basis.checked().to_string()),
            score.cpu_ms.map(|time| format!("{over}{time:.1} ms")),
            score.memory_kb.map(|kb| format!("{:.1} MB", kb as f64 / 1024.0)),
            score.bytes.map(|bytes| format!("{} B", grouped(bytes))),
            ratio.map(|ratio| format!("{over}{ratio:.0$}x", usize::from(ratio < 100.0))),
            time(score).map(|time| bar(time / slowest, BAR_COLUMNS)),
        ];
        table.row(cells.map(Option::unwrap_or_default));
        if let Some(message) = &score.message {
            let reason = message.lines().find(|line| line.starts_with("error")).unwrap_or(message);
            let case = score.case.as_ref().map(|case| format!(", {case}")).unwrap_or_default();
            failures += &format!("\n{DIM}{name}{}:{DIM:#} {}", printable(&case), printable(reason));
        } else if score.basis.unchecked > 0 {
            failures += &format!("\n{DIM}{name}:{DIM:#} {}", basis::describe(&score.basis));
        }
    }
    format!("{table}{failures}").trim_end().to_owned()
}
