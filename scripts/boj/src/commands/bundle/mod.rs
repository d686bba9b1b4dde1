mod destination;

use std::path::PathBuf;

use anyhow::Result;
use boj_bundle::{Bundle, Edition, Layout};
use boj_files::{printable, tr};
use boj_judge::{Profile, Verdict};
use boj_pipeline::{Environment, Outcome, Plan, Request, Submission, first_write_to_stderr};
use boj_workspace::ProblemId;

use self::destination::Destination;
use super::options::ArchiveOption;
use crate::clipboard;
use crate::report::Live;
use crate::status::Status;
use crate::terminal::{self, BOLD};
use crate::words::{Fault, Note, Stderr};

/// Write the single file to submit, once it has passed the problem's cases
/// ko: 문제의 케이스를 통과하면 제출할 파일 하나를 만듭니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj bundle 9663 --copy
  boj bundle 9663 --minify --edition 2024 -o Main.rs")]
pub struct Args {
    problem: Option<ProblemId>,
    /// Bundle this single file instead of the crate
    /// ko: 크레이트 대신 이 파일을 묶습니다
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    /// Where to write it, or - for stdout [default: target/submit/boj_N.rs]
    /// ko: 저장할 파일. `-`는 표준 출력입니다 [기본값: target/submit/boj_N.rs]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Shrink the libraries; your own code stays as it is
    /// ko: 라이브러리를 압축합니다. 직접 쓴 코드는 그대로 둡니다
    #[arg(long)]
    minify: bool,
    /// The edition to submit in: 2021 or 2024 [default: the problem's, or its site's]
    /// ko: 제출할 에디션: 2021 또는 2024 [기본값: 문제나 사이트의 설정]
    #[arg(long, value_name = "E")]
    edition: Option<Edition>,
    /// Put it on the clipboard too
    /// ko: 클립보드에도 복사합니다
    #[arg(long)]
    copy: bool,
    /// Neither build nor judge it
    /// ko: 빌드도 채점도 하지 않습니다
    #[arg(long)]
    no_verify: bool,
    #[command(flatten)]
    archive: ArchiveOption,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut old_file = None;
    let status = bundle(args, &mut old_file).unwrap_or_else(|error| terminal::error(&error));
    if let Some(path) = old_file {
        terminal::note(Note::OldBundle(path));
    }
    Ok(status)
}

/// `old_file` is left set if a file at the destination was not replaced.
fn bundle(args: &Args, old_file: &mut Option<PathBuf>) -> Result<Status> {
    let source = args.source.as_deref();
    let env = Environment::open().inspect_err(|_| {
        *old_file = args.output.clone().and_then(|path| Destination::File(path).old_file(source));
    })?;
    let request = Request {
        source: args.source.clone(),
        archive: args.archive.choice(),
        ..Request::of(args.problem.as_ref())
    };
    let id = request.problem_id(&env);
    let destination = Destination::choose(args.output.as_deref(), &env, id.as_ref())?;
    *old_file = destination.old_file(source).filter(|_| id.is_some() || source.is_some());
    let plan = Plan::resolve(&env, &request)?;
    let layout = if args.minify { Layout::Minified } else { Layout::Readable };
    let submission = Submission::new(&plan, args.source.clone(), Profile::Judge)
        .bundled_as(args.edition, layout);
    let live = Live::start(destination.audience());
    live.heading(&plan, args.source.as_deref());
    let bundle = match args.no_verify {
        true => unverified(&submission, &live)?,
        false => verified(&submission, &live)?,
    };
    live.stop();
    let Bundle { text, inputs, .. } = match bundle {
        Ok(bundle) => bundle,
        Err(verdict) => {
            live.say(&tr!("Nothing was written.", "제출 파일을 만들지 않았습니다."));
            return Ok(verdict.into());
        }
    };

    let size =
        tr!("{:.1} KB ({} bytes)", "{:.1} KB ({}바이트)", text.len() as f64 / 1024.0, text.len());
    let limit_kb = plan.site.source_limit_kb;
    if text.len() as u64 > u64::from(limit_kb) * 1024 {
        let fault = if args.minify { Fault::OverTheLimit } else { Fault::MinifiedInVain };
        terminal::error(&fault(size, limit_kb).into());
        return Ok(Status::Rejected);
    }
    destination.write(&text, &inputs, &env)?;
    *old_file = None;
    live.say(&tr!(
        "Wrote {BOLD}{}{BOLD:#}, {size}.",
        "{BOLD}{}{BOLD:#}에 저장했습니다. 크기는 {size}입니다.",
        destination.name()
    ));
    let page = plan.submit_page.as_ref().map(|page| tr!(" at {}", ": {}", printable(page)));
    let (edition, page) = (submission.edition(), page.unwrap_or_default());
    live.say(&tr!(
        "Submit it as {BOLD}Rust {edition}{BOLD:#}{page}",
        "{BOLD}Rust {edition}{BOLD:#} 언어로 제출하세요{page}"
    ));
    if args.copy {
        clipboard::copy(&text)?;
        live.say(&tr!("It is on the clipboard.", "클립보드에 복사했습니다."));
    }
    Ok(Status::Done)
}

fn unverified(submission: &Submission, live: &Live) -> Result<Result<Bundle, Verdict>> {
    let bundle = submission.bundle()?.inspect_err(|errors| live.compile_error(errors));
    if let Ok(bundle) = &bundle {
        live.notes(&bundle.warnings);
        live.notes(stderr_note(bundle, None));
    }
    Ok(bundle.or(Err(Verdict::Ce)))
}

fn verified(submission: &Submission, live: &Live) -> Result<Result<Bundle, Verdict>> {
    let plan = &submission.plan;
    let outcome = boj_pipeline::verify(submission, &|event| live.progress(event))?;
    if outcome.grades.is_some() && outcome.verdict() != Verdict::Ac {
        live.groups(plan, &outcome);
    }
    let rustc = plan.env.builder().rustc_version()?;
    let was_run = !outcome.judged.is_empty();
    match outcome.verdict() {
        Verdict::Nv if !was_run => live.say(&tr!(
            "Built with {rustc}, but not run: {}.",
            "{rustc} 컴파일러로 빌드했지만 실행하지는 않았습니다. {}.",
            plan.why_not_run()
        )),
        Verdict::Nv => live.conclusion(&outcome),
        Verdict::Ac => {
            live.conclusion(&outcome);
            live.say(&tr!("Verified with {rustc}.", "{rustc} 컴파일러로 검증했습니다."));
        }
        _ if outcome.reaches(plan.intended_score) => {
            live.finish(&outcome, tr!("as intended", "의도한 점수입니다"))
        }
        verdict => {
            live.conclusion(&outcome);
            live.notes(partial_score_note(plan, &outcome));
            return Ok(Err(verdict));
        }
    }
    let bundle = outcome.solution().and_then(|solution| solution.bundle.clone());
    live.notes(bundle.as_ref().and_then(|it| stderr_note(it, was_run.then_some(&outcome))));
    Ok(bundle.ok_or(Verdict::Ce))
}

fn partial_score_note(plan: &Plan, outcome: &Outcome) -> Option<Note> {
    let score = outcome.grades.as_ref()?.whole.score.filter(|&score| score > 0.0)?;
    Some(Note::PartialScore(plan.id.clone()?, score))
}

/// A run shows whether the solution writes to stderr. Without one, its code has to tell.
fn stderr_note(bundle: &Bundle, run: Option<&Outcome>) -> Option<Note> {
    let case =
        |run: &Outcome| Some(printable(&run.results().find(|it| !it.stderr.is_empty())?.name));
    Some(Note::WritesToStderr(match (run, first_write_to_stderr(bundle)) {
        (None, place) => Stderr::Code(place?),
        (Some(run), None) => Stderr::Run(case(run)?),
        (Some(run), Some(place)) => Stderr::Both(case(run)?, place),
    }))
}
