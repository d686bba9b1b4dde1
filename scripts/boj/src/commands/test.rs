//! What `cargo test` runs through `tests/fixtures.rs`: each fixture and each check of the `judge/`
//! folder as a named test.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use anstream::adapter::strip_str;
use anyhow::{Result, anyhow, bail};
use boj_files::printable;
use boj_judge::{Answers, Profile, find_cases};
use boj_pipeline::{
    Built, Cases, Exam, Order, Overrides, Solution, Workbench, makes_cases, why_not_ready,
};
use boj_workspace::{Problem, Role};
use libtest_mimic::{Arguments, Completion, Failed, Trial};

use crate::report::{failure_details, verdict_words};
use crate::status::Status;
use crate::terminal::printable_lines;

#[derive(clap::Args)]
pub struct Args {
    /// The test harness's own arguments.
    #[arg(last = true)]
    harness: Vec<OsString>,
}

type Check = Box<dyn FnOnce(&Suite) -> Result<()> + Send>;

struct Suite {
    workbench: Workbench,
    problem: Problem,
    /// Built by the first test that needs it, so that listing or filtering builds nothing.
    solution: OnceLock<Result<Box<Solution>, String>>,
}

pub fn run(args: Args) -> Result<Status> {
    let arguments = Arguments::from_iter([OsString::from("boj")].into_iter().chain(args.harness));
    let workbench = Workbench::open()?;
    let problem = workbench.problem(None)?;
    let suite = Arc::new(Suite { workbench, problem, solution: OnceLock::new() });
    let conclusion = libtest_mimic::run(&arguments, trials(&suite)?);
    Ok(if conclusion.has_failed() { Status::Rejected } else { Status::Done })
}

fn trials(suite: &Arc<Suite>) -> Result<Vec<Trial>> {
    let Suite { workbench, problem, .. } = &**suite;
    let full_name = |name: &str| printable(&format!("{}::{name}", problem.id.folder_name()));
    if let Some(reason) = why_not_ready(workbench, problem) {
        let ignore = move || Ok(Completion::ignored_with(reason));
        return Ok(vec![Trial::ignorable_test(full_name("fixtures"), ignore)]);
    }
    let mut trials = Vec::new();
    let mut add = |name: &str, check: Check| {
        let suite = Arc::clone(suite);
        let test = move || check(&suite).map_err(|error| Failed::from(format!("{error:#}")));
        trials.push(Trial::test(full_name(name), test));
    };

    match find_cases(&problem.fixtures, Answers::Optional) {
        Err(error) => add("fixtures", Box::new(|_| Err(error))),
        Ok(cases) => {
            for case in cases {
                add(&case.name.clone(), Box::new(move |suite| suite.fixture(case.name)));
            }
        }
    }
    if makes_cases(workbench, problem) {
        add("judge::generated_cases", Box::new(Suite::generated));
    }
    if workbench.helper_path(problem, Role::Validator)?.is_some() {
        add("judge::inputs_are_valid", Box::new(|suite| suite.exam()?.audit_inputs()));
    }
    for path in problem.wrong_solutions(|path| workbench.builder().knows(path)) {
        let name =
            format!("judge::wrong::{}", path.file_stem().unwrap_or_default().to_string_lossy());
        add(&name, Box::new(move |suite| suite.exam()?.audit_wrong_solution(&path)));
    }
    Ok(trials)
}

impl Suite {
    fn fixture(&self, name: String) -> Result<()> {
        self.sit(Overrides { only_case: Some(name), ..Overrides::default() })
    }

    fn generated(&self) -> Result<()> {
        self.sit(Overrides { cases: Cases::Generated, ..Overrides::default() })
    }

    fn sit(&self, overrides: Overrides) -> Result<()> {
        let exam = Exam::new(&self.workbench, Some(&self.problem), overrides)?;
        let report = exam.sit(self.solution()?, &Order::Natural, NonZeroUsize::MIN, &|_| {})?;
        exam.require_cases(&report)?;
        let Some(failure) = report.failure() else {
            return Ok(());
        };
        let words = verdict_words(failure.verdict, self.workbench.settings());
        bail!("{} {words}\n{}", failure.verdict, strip_str(&failure_details(&report)))
    }

    fn exam(&self) -> Result<Exam<'_>> {
        Exam::new(&self.workbench, Some(&self.problem), Overrides::default())
    }

    fn solution(&self) -> Result<&Solution> {
        let Self { workbench, problem, .. } = self;
        let build = || match workbench.submission(problem, workbench.usual_form(), Profile::Judge) {
            Ok(Built::Ready(solution)) => Ok(solution),
            Ok(Built::Rejected(errors)) => Err(printable_lines(&errors)),
            Err(error) => Err(format!("{error:#}")),
        };
        self.solution.get_or_init(build).as_deref().map_err(|errors| anyhow!("{errors}"))
    }
}
