use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use boj_files::display_path;
use boj_judge::{Profile, Verdict};
use boj_pipeline::{
    Built, Cases, Event, Exam, History, Order, Overrides, Workbench, why_not_ready,
};
use boj_workspace::{Problem, ProblemId};

use super::rules::Rules;
use crate::report::{Audience, JsonReport, Live, heading};
use crate::status::Status;
use crate::terminal::{self, count, say};

/// Build the submission and judge it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj judge 9663
  boj judge --all --json
  boj judge 2580 --source sudoku.cpp
  boj judge --source a.py --cases dir --time-limit 1 --tolerance 1e-6")]
pub struct Args {
    #[arg(value_name = "PROBLEM")]
    problems: Vec<ProblemId>,
    /// Judge every problem that is solved and has cases
    #[arg(long, conflicts_with_all = ["problems", "source", "cases"])]
    all: bool,
    /// Judge this single-file program instead of the crate
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    /// Use the pairs of files in this folder, and no others
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// Skip the generated cases
    #[arg(long)]
    fixtures_only: bool,
    /// Judge only this case
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Build with overflow checks and assertions
    #[arg(long)]
    debug: bool,
    /// Cases to run at once
    #[arg(long, short, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Print one JSON object a problem, and nothing else
    #[arg(long)]
    json: bool,
    /// For `boj watch`.
    #[arg(long, hide = true)]
    last_failure_first: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    if args.last_failure_first {
        super::watch::end_with_the_watcher();
    }
    let workbench = Workbench::open()?;
    let stands_alone = args.source.is_some() && args.cases.is_some();
    let ids = match &args.problems[..] {
        _ if args.all => workbench.workspace()?.problem_ids()?,
        [] => match workbench.current_problem() {
            None if stands_alone => return judge(&workbench, None, args),
            Some(id) => vec![id],
            None => vec![workbench.problem(None)?.id],
        },
        named => named.to_vec(),
    };

    // Each problem stands alone: a broken one is named, and the others are still judged.
    let mut outcomes = Vec::new();
    for id in &ids {
        let problem = workbench.problem(Some(id));
        let skipped =
            problem.as_ref().ok().filter(|_| args.all).and_then(|p| why_not_ready(&workbench, p));
        if let Some(reason) = skipped {
            terminal::note(format_args!("skipped {id}: {reason}"));
            continue;
        }
        let outcome = problem.and_then(|problem| judge(&workbench, Some(&problem), args));
        outcomes.push((id, outcome.unwrap_or_else(|error| terminal::error(&error))));
        if ids.len() > 1 && !args.json {
            say!("");
        }
    }
    if ids.len() > 1 && !args.json {
        say!("{}", tally(&outcomes));
    }
    outcomes.iter().map(|&(_, status)| status).max().context("there is no problem to judge")
}

fn judge(workbench: &Workbench, problem: Option<&Problem>, args: &Args) -> Result<Status> {
    let audience = if args.json { Audience::Nobody } else { Audience::Stdout };
    let live = Live::start(audience, workbench.settings());
    let parts = [problem.map(heading), args.source.as_deref().map(display_path)];
    live.heading(&parts.into_iter().flatten().collect::<Vec<_>>().join(": "));

    // Only a run of the problem as it stands says anything about it.
    let overrides = args.overrides();
    let is_plain =
        Overrides { cases: Cases::default(), ..overrides.clone() } == Overrides::default();
    let recorded = problem.filter(|_| is_plain && args.source.is_none() && args.cases.is_none());
    let mut history = History::new(workbench);
    let last_run = recorded.and_then(|problem| history.begin(problem));
    let order = match args.last_failure_first {
        true => Order::RetryFirst(last_run.and_then(|run| run.failed_case)),
        false => Order::Natural,
    };

    let exam = Exam::new(workbench, problem, overrides)?;
    let profile = if args.debug { Profile::Debug } else { Profile::Judge };
    let built = match &args.source {
        Some(path) => {
            ensure!(path.is_file(), "{} is not a file", display_path(path));
            workbench.single_file(path, profile)?
        }
        None => {
            let problem = problem.context("name a problem, or give --source")?;
            workbench.submission(problem, workbench.usual_form(), profile)?
        }
    };
    let solution = match built {
        Built::Ready(solution) => solution,
        Built::Rejected(errors) => {
            recorded.map(|problem| history.record_compile_error(problem)).transpose()?;
            live.compile_error(&errors);
            if args.json {
                terminal::write_json_line(&JsonReport::compile_error(problem, &errors))?;
            }
            return Ok(Verdict::Ce.into());
        }
    };
    live.notes(&solution.notes);

    let limits = exam.limits(&solution.program);
    let report = exam.sit(&solution, &order, args.jobs, &|event| {
        live.progress(event);
        if let Event::Judged(result) = event {
            live.row(result, limits);
        }
    })?;
    exam.require_cases(&report)?;
    // Passing fewer cases, or in another build, is not yet being accepted.
    let conclusive = report.failure().is_some() || !(args.fixtures_only || args.debug);
    if let Some(problem) = recorded.filter(|_| conclusive) {
        history.record(problem, &solution, &report)?;
    }
    live.conclusion(&report);
    if args.json {
        terminal::write_json_line(&JsonReport::judged(problem, &report))?;
    }
    Ok(report.verdict().into())
}

impl Args {
    fn overrides(&self) -> Overrides {
        let own_cases = if self.fixtures_only { Cases::Fixtures } else { Cases::default() };
        Overrides {
            cases: self.cases.clone().map_or(own_cases, Cases::Folder),
            only_case: self.case.clone(),
            ..self.rules.overrides()
        }
    }
}

fn tally(outcomes: &[(&ProblemId, Status)]) -> String {
    let others: Vec<String> = (outcomes.iter())
        .filter(|(_, status)| *status != Status::Done)
        .map(|(id, _)| id.to_string())
        .collect();
    let accepted = outcomes.len() - others.len();
    let summary = format!("{accepted} of {} accepted", count(outcomes.len(), "problem"));
    if others.is_empty() { summary } else { format!("{summary}; not {}", others.join(", ")) }
}
