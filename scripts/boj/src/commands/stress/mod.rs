mod init;
mod json;
mod preview;
mod repeat;

use std::hash::{BuildHasher, RandomState};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use boj_files::{display_path, printable, tr};
use boj_judge::Verdict;
use boj_pipeline::{Event, Outcome, Plan, Request, StressOptions, Submission, fixture};
use boj_stress::{Finding, Summary};
use boj_workspace::{ProblemId, Role};

use self::json::JsonStress;
use super::options::{Build, Rules};
use crate::report::{Live, basis, failure_details, file_excerpt};
use crate::status::Status;
use crate::terminal::{self, BOLD, count};
use crate::words::{Fault, Note};

/// Hunt for an input that the solution fails, and shrink it
/// ko: 풀이가 틀리는 입력을 찾아 작게 줄입니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj stress 1000 --init      write a validator and a brute force to fill in
ko: 검증기와 정답 코드의 틀을 만듭니다
  boj stress 1000 --init checker
  boj stress 1182 --preview   see what the generator makes ko: 생성기가 만드는 입력을 봅니다
  boj stress 1182
  boj stress 14889 --archive testcase-ac --save
  boj stress 1182 --source wrong.py --save
  boj stress --source a.cpp --gen gen.py --reference brute.py

A generator is run as `generator SEED SIZE` and prints one input. ko: 생성기는 `generator SEED SIZE`로 실행되어 입력 하나를 출력합니다.")]
pub struct Args {
    problem: Option<ProblemId>,
    /// Test this single-file program instead of the crate
    /// ko: 크레이트 대신 이 파일을 시험합니다
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    /// Let this program make the inputs
    /// ko: 이 프로그램이 입력을 만듭니다
    #[arg(long = "gen", value_name = "FILE", visible_alias = "generator")]
    generator: Option<PathBuf>,
    /// Let this program give the right answers
    /// ko: 이 프로그램이 정답을 구합니다
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Let this program decide whether an input is valid, which helps shrinking
    /// ko: 입력이 올바른지 이 프로그램이 판정합니다. 반례를 줄이는 데 도움이 됩니다
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// Write programs to fill in: generator, reference, validator, checker or interactor
    /// [default: validator reference]
    /// ko: 채워 넣을 틀을 만듭니다: `generator`, `reference`, `validator`, `checker`, `interactor` [기본값: `validator reference`]
    #[arg(long, value_name = "PROGRAM", num_args = 0.., value_delimiter = ',', conflicts_with_all = ["source", "generator", "reference", "seed", "runs", "save", "json"])]
    init: Option<Vec<init::Word>>,
    /// Show some of the generator's inputs, and run no solution
    /// ko: 생성기가 만드는 입력 몇 개만 보여 주고 풀이는 실행하지 않습니다
    #[arg(long, conflicts_with_all = ["init", "runs", "save", "json"])]
    preview: bool,
    /// The same seed gives the same inputs [default: a new one]
    /// ko: 시드가 같으면 입력도 같습니다 [기본값: 새 시드]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Inputs to try [default: 2000, or as many as 20 s allow]
    /// ko: 시도할 입력 수 [기본값: 20초 안에서 2000개까지]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroU64>,
    /// Add the failing input to the problem's fixtures
    /// ko: 찾은 반례를 문제의 케이스에 추가합니다
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    build: Build,
    /// Inputs to run at once [default: all cores]
    /// ko: 동시에 실행할 입력 수 [기본값: 코어 수]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print one JSON object, and nothing else
    /// ko: JSON 객체 하나만 출력합니다
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let env = super::options::open(args.json)?;
    if let Some(words) = &args.init {
        return init::run(&env, args.problem.as_ref(), words);
    }
    let plan = Plan::resolve(&env, &args.request())?;
    if args.save {
        fixture::owner(&plan)?;
    }
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    if args.preview {
        return preview::run(&plan, seed);
    }
    let repeat = |runs: Option<u64>| args.repeat(plan.id.as_ref(), seed, runs);
    let jobs = args.jobs.unwrap_or_else(boj_cases::cores);
    let options =
        StressOptions { seed, runs: args.runs.map(u64::from), jobs, will_save: args.save };

    let live = Live::unless(args.json);
    live.heading(&plan, args.source.as_deref());
    let (submission, start) =
        (Submission::new(&plan, args.source.clone(), args.build.profile()), OnceLock::new());
    let outcome = boj_pipeline::stress(&submission, options, &|event| {
        if let Event::Stress(..) = event {
            start.get_or_init(Instant::now);
        }
        live.progress(event);
    });
    let (outcome, summary) = outcome.map_err(|error| match start.get() {
        Some(_) => anyhow!(Fault::DuringStress(error, repeat(options.runs))),
        None => error,
    })?;

    let mut json = JsonStress::new(&plan, seed, &outcome, summary.as_ref())?;
    let mut saved = Ok(None);
    match &summary {
        None => live.conclusion(&outcome),
        Some(Summary { runs, finding: Some(finding), .. }) => {
            show_finding(&live, &outcome, finding, *runs, json.repeat.insert(repeat(Some(*runs))));
            if args.save {
                saved = fixture::save(&plan, &finding.judged, &|event| live.progress(event));
            }
        }
        Some(summary) => {
            if let Some((label, cpu)) = &summary.slowest {
                let (label, ms) = (printable(&label.to_string()), cpu.as_millis());
                live.say(&tr!(
                    "The slowest input took {ms} ms: {label}",
                    "가장 느린 입력은 {ms} ms 걸렸습니다: {label}"
                ));
            }
            live.say(&basis::grounds(&outcome));
            show_pass(
                &live,
                outcome.verdict(),
                summary,
                seed,
                start.get_or_init(Instant::now).elapsed(),
            );
        }
    }
    if let Ok(Some(path)) = &saved {
        live.say(&tr!("saved as {}", "{}에 저장했습니다", display_path(path)));
        json.saved = Some(path.to_string_lossy().into_owned());
    }
    if args.json {
        terminal::write_json_line(&json)?;
    }
    saved.map(|_| outcome.verdict().into())
}

fn show_pass(live: &Live, verdict: Verdict, summary: &Summary, seed: u64, elapsed: Duration) {
    let (number, distinct) = (summary.runs, summary.distinct);
    let runs = count(number as usize, "run");
    let seconds = elapsed.as_secs_f64();
    live.verdict(
        verdict,
        &tr!(
            "{runs} ({distinct} distinct) in {seconds:.1} s, seed {seed}",
            "{seconds:.1}초 동안 {number}번 실행(서로 다른 입력 {distinct}개), 시드 {seed}"
        ),
    );
}

fn show_finding(live: &Live, outcome: &Outcome, finding: &Finding, run: u64, repeat: &str) {
    let mut details = failure_details(outcome);
    // Where no outputs were compared, the details leave the right one out.
    let compared = outcome.verdict().is_about_output();
    if let Some(expected) = finding.judged.case.files.expected.as_ref().filter(|_| !compared) {
        details += &tr!(
            "  {BOLD}expected{BOLD:#} {}\n",
            "  {BOLD}정답{BOLD:#} {}\n",
            display_path(expected)
        );
        details += &file_excerpt(expected);
    }
    live.say(&format!("\n{details}"));
    live.say(&basis::grounds(outcome));
    let bytes = finding.judged.case.input_bytes();
    let shrunk = match finding.original_bytes {
        original if original > bytes => tr!(
            ", shrunk from {original} bytes to {bytes}",
            ", 입력을 {original}바이트에서 {bytes}바이트로 줄였습니다"
        ),
        _ => String::new(),
    };
    live.verdict(
        outcome.verdict(),
        &tr!("on run {run}{shrunk}", "{run}번째 실행에서 실패{shrunk}"),
    );
    live.say(&tr!("repeat: {}", "다시 실행: {}", repeat));
    let unshrunk = if finding.was_edited { Note::NoneSmaller } else { Note::NotEdited };
    live.notes((!finding.fails_again).then_some(Note::Unsteady));
    live.notes((!finding.was_shrunk && outcome.verdict() != Verdict::Je).then_some(unshrunk));
    live.notes((!finding.repeatable).then_some(Note::SeedIgnored));
}

impl Args {
    fn request(&self) -> Request {
        let request = self.rules.request(&[
            (Role::Generator, &self.generator),
            (Role::Reference, &self.reference),
            (Role::Validator, &self.validator),
        ]);
        // A preview judges no solution, so with a generator it needs neither a problem nor a source.
        let source = self.source.clone().or(self.generator.clone().filter(|_| self.preview));
        Request { problem: self.problem.clone(), source, ..request }
    }
}
