mod json;
mod repeat;

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use boj_files::{decode_text, display_path, printable};
use boj_judge::{Profile, Verdict};
use boj_pipeline::{Built, Exam, Report, StandIns, Workbench};
use boj_scaffold::{FixtureName, Started, add_fixture, fixture_with_input, start_judge_folder};
use boj_stress::{Effort, Finding, Outcome, Progress};
use boj_workspace::{Problem, ProblemId};

use self::json::JsonStress;
use super::rules::Rules;
use crate::report::{Audience, Live, failure_details, file_excerpt, heading};
use crate::status::Status;
use crate::terminal::{self, BOLD, count, say, tool};

const USUAL_EFFORT: Effort = Effort {
    runs: 2000,
    searching: Some(Duration::from_secs(20)),
    shrinking: Duration::from_secs(10),
};

/// Hunt for an input that the solution fails, and shrink it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj stress 1000 --init      write a generator and a brute force to fill in
  boj stress 1182
  boj stress 1182 --source wrong.py --save
  boj stress --source a.cpp --gen gen.py --reference brute.py

A generator is run as `generator SEED SIZE` and prints one input.")]
pub struct Args {
    problem: Option<ProblemId>,
    /// Test this single-file program instead of the crate
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    /// Let this program make the inputs
    #[arg(long = "gen", value_name = "FILE", visible_alias = "generator")]
    generator: Option<PathBuf>,
    /// Let this program give the right answers
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Let this program decide whether an input is valid, which helps shrinking
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// Write a generator and a brute force to fill in
    #[arg(long, conflicts_with_all = ["source", "generator", "reference", "seed", "runs", "save", "json"])]
    init: bool,
    /// The same seed gives the same inputs [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Inputs to try [default: 2000, or as many as 20 s allow]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroU64>,
    /// Add the failing input to the problem's fixtures
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    rules: Rules,
    /// Build with overflow checks and assertions
    #[arg(long)]
    debug: bool,
    /// Inputs to run at once [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print one JSON object, and nothing else
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workbench = Workbench::open()?;
    if args.init {
        return init(&workbench, &workbench.problem(args.problem.as_ref())?);
    }
    for (_, path) in args.files() {
        ensure!(path.is_file(), "{} is not a file", display_path(path));
    }
    let problem = find_problem(&workbench, args)?;
    let problem = problem.as_ref();
    ensure!(!args.save || problem.is_some(), "--save needs a problem to add the fixture to");
    let id = problem.map(|problem| &problem.id).or(args.problem.as_ref());
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);

    let audience = if args.json { Audience::Nobody } else { Audience::Stdout };
    let live = Live::start(audience, workbench.settings());
    let parts = [problem.map(heading), args.source.as_deref().map(display_path)];
    live.heading(&parts.into_iter().flatten().collect::<Vec<_>>().join(": "));

    let exam = Exam::new(&workbench, problem, args.rules.overrides())?;
    let helpers = exam.helpers(&args.stand_ins())?;
    let profile = if args.debug { Profile::Debug } else { Profile::Judge };
    let built = match (&args.source, problem) {
        (Some(path), _) => workbench.single_file(path, profile)?,
        (None, problem) => {
            let problem = problem.context("name a problem, or give --source")?;
            workbench.submission(problem, workbench.usual_form(), profile)?
        }
    };
    let solution = match built {
        Built::Ready(solution) => solution,
        Built::Rejected(errors) => {
            live.compile_error(&errors);
            if args.json {
                terminal::write_json_line(&JsonStress::compile_error(id, seed, errors))?;
            }
            return Ok(Verdict::Ce.into());
        }
    };
    live.notes(&solution.notes);

    let (start, effort) = (Instant::now(), args.effort());
    let jobs = args.jobs.map_or_else(std::thread::available_parallelism, Ok)?;
    let outcome = exam.stress(&solution, &helpers, seed, effort, jobs, &|progress| {
        live.status(match progress {
            Progress::Searching { runs } => format!("seed {seed}, run {runs} of {}", effort.runs),
            Progress::Shrinking { verdict, bytes } => {
                format!("{verdict}; shrinking, now {}", count(bytes, "byte"))
            }
        });
    });
    let outcome = outcome.map_err(|error| {
        anyhow::anyhow!("{error:#}\nrepeat: {}", args.repeat(id, seed, args.runs.map(u64::from)))
    })?;
    let mut json = JsonStress::passed(id, seed, &outcome);

    let mut saved = Ok(());
    if let Some(finding) = &outcome.finding {
        let report = exam.report_on(&solution, finding, &|event| live.progress(event));
        let repeat = args.repeat(id, seed, Some(outcome.runs));
        show_finding(&live, &report, finding, outcome.runs, &repeat);
        json.fail(&report, finding, repeat)?;
        if let Some(problem) = problem.filter(|_| args.save && report.verdict() != Verdict::Je) {
            saved = save(problem, finding).map(|path| {
                live.say(&format!("saved as {}", display_path(&path)));
                json.saved = Some(path.to_string_lossy().into_owned());
            });
        }
    } else {
        show_pass(&live, &outcome, seed, start.elapsed());
    }
    if args.json {
        terminal::write_json_line(&json)?;
    }
    saved.map(|()| json.verdict.into())
}

/// With its own source and generator, a stress test needs no problem, named or not.
fn find_problem(workbench: &Workbench, args: &Args) -> Result<Option<Problem>> {
    let id = args.problem.clone().or_else(|| workbench.current_problem());
    let folder = id.as_ref().and_then(|id| Some(workbench.workspace().ok()?.folder_of(id)));
    if args.source.is_none() || args.generator.is_none() || folder.is_some_and(|it| it.exists()) {
        return workbench.problem(id.as_ref()).map(Some);
    }
    if let Some(id) = id {
        terminal::note(format_args!("{id} has no folder here, so its own limits are not known"));
    }
    Ok(None)
}

fn init(workbench: &Workbench, problem: &Problem) -> Result<Status> {
    for started in start_judge_folder(problem, |path| workbench.builder().knows(path))? {
        match started {
            Started::Written(path) => say!("Wrote {}; fill it in", display_path(&path)),
            Started::Kept(path) => say!("Kept {}", display_path(&path)),
        }
    }
    say!("Next: {} stress {}", tool(), problem.id);
    Ok(Status::Done)
}

fn show_pass(live: &Live, outcome: &Outcome, seed: u64, elapsed: Duration) {
    let (runs, distinct) = (count(outcome.runs as usize, "run"), outcome.distinct);
    let seconds = elapsed.as_secs_f64();
    live.verdict(
        Verdict::Ac,
        &format!("{runs} ({distinct} distinct) in {seconds:.1} s, seed {seed}"),
    );
    if distinct == 1 && outcome.runs > 1 {
        terminal::note(
            "every input was the same; a generator takes its seed as its first argument",
        );
    }
}

fn show_finding(live: &Live, report: &Report, finding: &Finding, run: u64, repeat: &str) {
    let mut details = failure_details(report);
    // Where no outputs were compared, the details leave the right one out.
    let compared = matches!(report.verdict(), Verdict::Wa | Verdict::Pe | Verdict::Je);
    if let Some(expected) = finding.case.expected.as_ref().filter(|_| !compared) {
        details += &format!("  {BOLD}expected{BOLD:#} {}\n", display_path(expected));
        details += &file_excerpt(expected);
    }
    live.say(&format!("\n{details}"));
    let bytes = fs::metadata(&finding.case.input).map_or(0, |file| file.len() as usize);
    let shrunk = match finding.original_bytes {
        original if original > bytes => format!(", shrunk from {original} bytes to {bytes}"),
        _ => String::new(),
    };
    live.verdict(report.verdict(), &format!("on run {run}{shrunk}"));
    live.say(&format!("repeat: {}", printable(repeat)));
    if !finding.repeatable {
        terminal::note("the generator does not follow its seed, so a repeat will try other inputs");
    }
}

fn save(problem: &Problem, finding: &Finding) -> Result<PathBuf> {
    let read = |path: &Path| decode_text(&fs::read(path)?, &display_path(path));
    let expected = finding.case.expected.as_deref().map(read).transpose()?;
    let (name, input) = (FixtureName::Numbered("stress"), read(&finding.case.input)?);
    let saved_before = fixture_with_input(&problem.fixtures, &input);
    saved_before
        .map_or_else(|| add_fixture(&problem.fixtures, name, &input, expected.as_deref()), Ok)
}

impl Args {
    /// The options that name a file.
    fn files(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let files = [
            ("--source", &self.source),
            ("--gen", &self.generator),
            ("--reference", &self.reference),
            ("--validator", &self.validator),
            ("--checker", &self.rules.checker),
            ("--interactor", &self.rules.interactor),
        ];
        files.into_iter().filter_map(|(option, path)| Some((option, path.as_deref()?)))
    }

    fn effort(&self) -> Effort {
        let exactly =
            |runs: NonZeroU64| Effort { runs: runs.get(), searching: None, ..USUAL_EFFORT };
        self.runs.map_or(USUAL_EFFORT, exactly)
    }

    fn stand_ins(&self) -> StandIns {
        StandIns {
            generator: self.generator.clone(),
            reference: self.reference.clone(),
            validator: self.validator.clone(),
        }
    }
}
