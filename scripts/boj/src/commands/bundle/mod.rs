mod destination;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use boj_bundle::{Bundle, Edition, Layout};
use boj_files::printable;
use boj_judge::{Profile, Verdict};
use boj_pipeline::{Built, Exam, Form, History, Order, Overrides, Workbench, lacks_interactor};
use boj_workspace::{Problem, ProblemId};

use self::destination::Destination;
use crate::clipboard;
use crate::report::{Live, heading};
use crate::status::Status;
use crate::terminal::{self, BOLD};

/// Write the single file to submit, once it has passed the problem's cases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj bundle 9663 --copy
  boj bundle 9663 --minify --edition 2024 -o Main.rs")]
pub struct Args {
    problem: Option<ProblemId>,
    /// Where to write it, or - for stdout [default: target/submit/boj_N.rs]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Shrink the libraries; your own code stays as it is
    #[arg(long)]
    minify: bool,
    /// The edition to submit in: 2021 or 2024 [default: 2021]
    #[arg(long, value_name = "E")]
    edition: Option<Edition>,
    /// Put it on the clipboard too
    #[arg(long)]
    copy: bool,
    /// Neither build nor judge it
    #[arg(long)]
    no_verify: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workbench = Workbench::open()?;
    let problem = workbench.problem(args.problem.as_ref())?;
    let settings = workbench.settings();
    let destination = Destination::choose(args.output.as_deref(), &workbench, &problem)?;
    let form = Form {
        edition: args.edition.unwrap_or(settings.edition),
        layout: if args.minify { Layout::Minified } else { Layout::Readable },
    };
    let live = Live::start(destination.audience(), settings);
    live.heading(&heading(&problem));
    let bundle = match args.no_verify {
        true => unverified(&workbench, &problem, form, &live)?,
        false => verified(&workbench, &problem, form, &live)?,
    };
    live.stop();
    let Bundle { text, inputs, .. } = match bundle {
        Ok(bundle) => bundle,
        Err(verdict) => {
            live.say("Nothing was written.");
            return Ok(verdict.into());
        }
    };

    let size = format!("{:.1} KB ({} bytes)", text.len() as f64 / 1024.0, text.len());
    let limit_kb = settings.source_limit_kb;
    if text.len() as u64 > u64::from(limit_kb) * 1024 {
        let hint = if args.minify { "" } else { "; --minify may help" };
        terminal::error(&anyhow!(
            "the file is {size}, over the source limit of {limit_kb} KB{hint}"
        ));
        return Ok(Status::Rejected);
    }
    destination.write(&text, &inputs)?;
    live.say(&format!("Wrote {BOLD}{}{BOLD:#}, {size}.", destination.name()));
    let page = printable(&settings.submit_page(&problem.id));
    live.say(&format!("Submit it as {BOLD}Rust {}{BOLD:#} at {page}", form.edition));
    if args.copy {
        clipboard::copy(&text)?;
        live.say("It is on the clipboard.");
    }
    Ok(Status::Done)
}

fn unverified(
    workbench: &Workbench,
    problem: &Problem,
    form: Form,
    live: &Live<'_>,
) -> Result<Result<Bundle, Verdict>> {
    let bundle = workbench.unbuilt_bundle(problem, form)?;
    let bundle = bundle.inspect_err(|errors| live.compile_error(errors));
    Ok(bundle.inspect(|bundle| live.notes(&bundle.warnings)).or(Err(Verdict::Ce)))
}

fn verified(
    workbench: &Workbench,
    problem: &Problem,
    form: Form,
    live: &Live<'_>,
) -> Result<Result<Bundle, Verdict>> {
    let mut history = History::new(workbench);
    history.begin(problem);
    let solution = match workbench.submission(problem, form, Profile::Judge)? {
        Built::Ready(solution) => solution,
        Built::Rejected(errors) => {
            live.compile_error(&errors);
            return Ok(Err(Verdict::Ce));
        }
    };
    live.notes(&solution.notes);
    let rustc = workbench.builder().rustc_version()?;
    let unrun = |reason: &str| format!("Built with {rustc}, but not run: {reason}.");
    if lacks_interactor(workbench, problem) {
        live.say(&unrun("there is no interactor"));
    } else {
        let exam = Exam::new(workbench, Some(problem), Overrides::default())?;
        let order = Order::RetryFirst(None);
        let report =
            exam.sit(&solution, &order, NonZeroUsize::MIN, &|event| live.progress(event))?;
        if report.results.is_empty() {
            live.say(&unrun("there are no cases"));
        } else {
            history.record(problem, &solution, &report)?;
            live.conclusion(&report);
            if report.verdict() != Verdict::Ac {
                return Ok(Err(report.verdict()));
            }
            live.say(&format!("Verified with {rustc}."));
        }
    }
    Ok(Ok(solution.bundle.context("the submission has no bundle")?))
}
