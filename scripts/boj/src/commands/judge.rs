use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use boj_files::tr;
use boj_judge::{Verdict, parallel};
use boj_pipeline::{
    Environment, Event, Judging, NotReady, Order, Plan, Request, Selection, Submission,
};
use boj_workspace::ProblemId;

use super::options::{Build, Rules};
use crate::report::{Audience, JsonReport, Live, rows};
use crate::status::Status;
use crate::terminal::{self, count, say};
use crate::words::Fault;

/// For each core. No build runs while a case is timed, so these are built before any is judged.
const BUILT_AHEAD: usize = 8;

/// Build the submission and judge it
/// ko: 제출할 파일을 빌드해 채점합니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj judge 9663
  boj judge --all --json
  boj judge 2580 --source sudoku.cpp
  boj judge --source a.py --cases dir --time-limit 1 --tolerance 1e-6
  boj judge --package contest/radar --source a.rs")]
pub struct Args {
    #[arg(value_name = "PROBLEM")]
    problems: Vec<ProblemId>,
    /// Judge every problem that is solved and has cases
    /// ko: 풀이와 케이스가 있는 문제를 모두 채점합니다
    #[arg(long, conflicts_with_all = ["problems", "source", "cases"])]
    all: bool,
    /// Judge this single-file program instead of the crate
    /// ko: 크레이트 대신 이 파일을 채점합니다
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    /// Use the pairs of files in this folder, and no others; may be repeated
    /// ko: 이 폴더의 케이스만 씁니다. 여러 번 지정할 수 있습니다
    #[arg(long, value_name = "DIR")]
    cases: Vec<PathBuf>,
    /// Use the cases, limits and validator of this Kattis problem package
    /// ko: 이 Kattis 문제 패키지의 케이스, 제한, 채점 프로그램을 씁니다
    #[arg(long, value_name = "DIR", requires = "source", conflicts_with_all = ["problems", "cases"])]
    package: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    /// Skip the generated cases
    /// ko: 저장해 둔 케이스만 채점합니다
    #[arg(long)]
    fixtures_only: bool,
    /// Judge only this case
    /// ko: 이 케이스만 채점합니다
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    #[command(flatten)]
    build: Build,
    /// Cases to run at once
    /// ko: 동시에 실행할 케이스의 수
    #[arg(long, short, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Print one JSON object a problem, and nothing else
    /// ko: 문제마다 JSON 객체 하나만 출력합니다
    #[arg(long)]
    json: bool,
    /// List every case, not each group of cases
    /// ko: 그룹별 요약 대신 모든 케이스를 보여 줍니다
    #[arg(long, short)]
    verbose: bool,
    /// For `boj watch`.
    #[arg(long, hide = true)]
    last_failure_first: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    if args.last_failure_first {
        super::watch::end_with_the_watcher();
    }
    let env = super::options::open(args.json)?;
    let ids = match &args.problems[..] {
        _ if args.all => env.workspace()?.problem_ids()?,
        [] => {
            // A package's own submissions may have to be timed first.
            let waiting = Live::start(Audience::Nobody);
            let plan = Plan::resolve(&env, &args.request(None))?;
            drop(waiting);
            return judge(&args.submission(&plan), args).map(Status::from);
        }
        named => named.to_vec(),
    };

    // Each problem stands alone: a broken one is named, and the others are still judged.
    let mut outcomes = Vec::new();
    let mut skipped: BTreeMap<NotReady, Vec<&ProblemId>> = BTreeMap::new();
    let cores = boj_cases::cores().get();
    for batch in ids.chunks(BUILT_AHEAD * cores) {
        let waiting = Live::start(Audience::Nobody);
        let built =
            parallel::map(batch.len(), cores, |at: usize| built_ahead(&env, &batch[at], args));
        drop(waiting);
        for (id, built) in batch.iter().zip(built) {
            let verdict = match built {
                Ok(Err(reason)) => {
                    skipped.entry(reason).or_default().push(id);
                    continue;
                }
                Ok(Ok(submission)) => judge(&submission, args),
                Err(error) => Err(error),
            };
            let verdict = verdict.inspect_err(|error| _ = terminal::error(error));
            outcomes.push((id, verdict.unwrap_or(Verdict::Je)));
            if ids.len() > 1 && !args.json {
                say!("");
            }
        }
    }
    if !skipped.is_empty() {
        terminal::note(skipped_summary(&skipped));
    }
    if ids.len() > 1 && !args.json {
        say!("{}", tally(&outcomes));
    }
    outcomes.iter().map(|&(_, verdict)| Status::from(verdict)).max().context(Fault::NothingToJudge)
}

/// The inner error is why `--all` skips the problem.
fn built_ahead(
    env: &Environment,
    id: &ProblemId,
    args: &Args,
) -> Result<Result<Submission, NotReady>> {
    let plan = Plan::resolve(env, &args.request(Some(id)))?;
    if let Some(reason) = plan.why_not_ready(&args.judging().cases).filter(|_| args.all) {
        return Ok(Err(reason));
    }
    let submission = args.submission(&plan);
    // One problem is built beside its helper programs. A fault comes up again when it is judged.
    if args.problems.len() != 1 {
        _ = boj_pipeline::build(&submission, &|_| {});
    }
    Ok(Ok(submission))
}

fn judge(submission: &Submission, args: &Args) -> Result<Verdict> {
    let (plan, live) = (&submission.plan, Live::unless(args.json));
    live.heading(plan, args.source.as_deref());
    let name_columns = rows::name_columns(plan);
    let outcome = boj_pipeline::judge(submission, &args.judging(), &|event| {
        live.progress(event);
        match event {
            Event::Judged(_, result, limits) if args.verbose => {
                live.say(&rows::of_case(result, name_columns, limits))
            }
            _ => {}
        }
    })?;
    if args.verbose && outcome.grades.is_some() {
        live.say("");
    }
    if !args.verbose || outcome.grades.is_some() {
        live.groups(plan, &outcome);
    }
    live.conclusion(&outcome);
    if args.json {
        terminal::write_json_line(&JsonReport::new(plan, &outcome))?;
    }
    Ok(outcome.verdict())
}

impl Args {
    fn request(&self, id: Option<&ProblemId>) -> Request {
        let (source, cases) = (self.source.clone(), self.cases.clone());
        let package = self.package.clone();
        Request { problem: id.cloned(), source, cases, package, ..self.rules.request(&[]) }
    }

    fn submission(&self, plan: &Arc<Plan>) -> Submission {
        Submission::new(plan, plan.source.clone(), self.build.profile())
    }

    fn judging(&self) -> Judging {
        let cases = match &self.case {
            Some(name) => Selection::Named(name.clone()),
            None if self.fixtures_only => Selection::Fixtures,
            None => Selection::All,
        };
        let order = if self.last_failure_first { Order::LastFailureFirst } else { Order::Natural };
        Judging { jobs: self.jobs, ..Judging::new(cases, order) }
    }
}

fn tally(outcomes: &[(&ProblemId, Verdict)]) -> String {
    let names = |is_meant: fn(Verdict) -> bool| {
        let ids = outcomes.iter().filter(|(_, verdict)| is_meant(*verdict));
        Vec::from_iter(ids.map(|(id, _)| id.to_string()))
    };
    let accepted = names(|it| it == Verdict::Ac).len();
    let (number, problems) = (outcomes.len(), count(outcomes.len(), "problem"));
    let mut summary =
        tr!("{accepted} of {problems} accepted", "{number}문제 중 {accepted}문제를 맞혔습니다");
    if let failed @ [_, ..] = &names(|it| !matches!(it, Verdict::Ac | Verdict::Nv))[..] {
        summary += &tr!("; not {}", ". 맞히지 못한 문제: {}", failed.join(", "));
    }
    if let unverified @ [_, ..] = &names(|it| it == Verdict::Nv)[..] {
        summary +=
            &tr!("; NV, not verified: {}", ". 검증하지 못한 문제(NV): {}", unverified.join(", "));
    }
    summary
}

/// One line, however many problems there are.
fn skipped_summary(skipped: &BTreeMap<NotReady, Vec<&ProblemId>>) -> String {
    const NAMED: usize = 3;
    let describe = |(reason, ids): (&NotReady, &Vec<&ProblemId>)| {
        let names = ids.iter().take(NAMED).map(ToString::to_string);
        let names = Vec::from_iter(names.chain((ids.len() > NAMED).then(|| "…".to_owned())));
        format!("{} ({})", reason.counted(ids.len()), names.join(", "))
    };
    let total = skipped.values().map(Vec::len).sum();
    let (problems, kinds) = (count(total, "problem"), Vec::from_iter(skipped.iter().map(describe)));
    tr!("skipped {problems}: {}", "{total}문제를 건너뛰었습니다: {}", kinds.join(", "))
}
