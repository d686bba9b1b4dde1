use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::Result;
use boj_judge::{Profile, Verdict};
use boj_pipeline::{Built, Exam, Workbench};
use boj_workspace::{Problem, ProblemId};

use crate::report::{Audience, Live};
use crate::status::Status;
use crate::terminal::{DIM, RED};

/// Just run the submission, with live output and the judge's stack
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj run 9663             type the input
  boj run 9663 sample_1
  boj run 9663 big.txt --debug
  echo 8 | boj run 9663")]
pub struct Args {
    problem: Option<String>,
    /// A case's name or a file [default: stdin]
    #[arg(value_name = "CASE or FILE")]
    input: Option<PathBuf>,
    /// Build with overflow checks and assertions
    #[arg(long)]
    debug: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workbench = Workbench::open()?;
    let (problem, input) = args.problem_and_input(&workbench)?;
    let live = Live::start(Audience::Stderr, workbench.settings());
    let exam = Exam::without_verdict(&workbench, &problem);
    let input = match input {
        Some(name) if name == Path::new("-") => None,
        Some(path) if path.exists() && !path.is_dir() => Some(path.to_owned()),
        Some(name) => Some(exam.input(&name.to_string_lossy(), &|event| live.progress(event))?),
        None => None,
    };
    let profile = if args.debug { Profile::Debug } else { Profile::Judge };
    let solution = match workbench.submission(&problem, workbench.usual_form(), profile)? {
        Built::Ready(solution) => solution,
        Built::Rejected(errors) => {
            live.compile_error(&errors);
            return Ok(Verdict::Ce.into());
        }
    };
    live.notes(&solution.notes);
    live.stop();

    let limits = exam.limits(&solution.program);
    let run = solution.program.run_attached(input.as_deref(), limits)?;
    if !run.exit.is_success() {
        eprintln!("{RED}The program ended with {}.{RED:#}", run.exit);
        return Ok(Status::Rejected);
    }
    if io::stderr().is_terminal() {
        let (milliseconds, megabytes) =
            (run.cpu.as_secs_f64() * 1000.0, run.memory_kb as f64 / 1024.0);
        eprintln!("{DIM}{milliseconds:.1} ms, {megabytes:.1} MB{DIM:#}");
    }
    Ok(Status::Done)
}

impl Args {
    /// Inside a problem's folder, a lone argument that names no problem is the input.
    fn problem_and_input(&self, workbench: &Workbench) -> Result<(Problem, Option<&Path>)> {
        let Some(first) = &self.problem else {
            return Ok((workbench.problem(None)?, None));
        };
        let id = first.parse::<ProblemId>();
        let workspace = workbench.workspace()?;
        let names_problem = id.as_ref().is_ok_and(|id| workspace.folder_of(id).is_dir());
        if !names_problem && self.input.is_none() && workbench.current_problem().is_some() {
            return Ok((workbench.problem(None)?, Some(Path::new(first))));
        }
        Ok((workbench.problem(Some(&id?))?, self.input.as_deref()))
    }
}
