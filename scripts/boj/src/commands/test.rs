//! What `cargo test` runs through `tests/fixtures.rs`: each fixture and each check of the `judge/`
//! folder as a named test.

use std::ffi::OsString;
use std::sync::Arc;

use anstream::adapter::strip_str;
use anyhow::{Result, bail};
use boj_files::printable;
use boj_judge::{Answers, Profile, Verdict};
use boj_pipeline::{
    Environment, Judging, Order, Plan, Request, Selection, Submission, approaches, audit,
};
use boj_workspace::Problem;
use libtest_mimic::{Arguments, Completion, Failed, Trial};

use crate::report::{failure_details, score, verdict_words};
use crate::status::Status;
use crate::terminal::printable_lines;

#[derive(clap::Args)]
pub struct Args {
    /// The test harness's own arguments.
    #[arg(last = true)]
    harness: Vec<OsString>,
}

/// The submission is built by the first test that needs it, so listing or filtering builds nothing.
type Check = Box<dyn FnOnce(&Submission) -> Result<()> + Send>;

pub fn run(args: Args) -> Result<Status> {
    let arguments = Arguments::from_iter([OsString::from("boj")].into_iter().chain(args.harness));
    let env = Environment::open()?;
    let problem = env.problem(None)?;
    let plan = Plan::resolve(&env, &Request::default())?;
    let submission = Arc::new(Submission::new(&plan, None, Profile::Judge));
    let conclusion = libtest_mimic::run(&arguments, trials(&problem, &submission));
    Ok(if conclusion.has_failed() { Status::Rejected } else { Status::Done })
}

fn trials(problem: &Problem, submission: &Arc<Submission>) -> Vec<Trial> {
    let (plan, env) = (&submission.plan, &submission.plan.env);
    let full_name = |name: &str| printable(&format!("{}::{name}", problem.id.folder_name()));
    if let Some(reason) = plan.why_not_ready(&Selection::All) {
        let ignore = move || Ok(Completion::ignored_with(reason.to_string()));
        return vec![Trial::ignorable_test(full_name("fixtures"), ignore)];
    }
    let mut trials = Vec::new();
    let mut add = |name: &str, check: Check| {
        let submission = Arc::clone(submission);
        let test = move || check(&submission).map_err(|error| Failed::from(format!("{error:#}")));
        trials.push(Trial::test(full_name(name), test));
    };

    match plan.fixtures.whole(Answers::Optional) {
        Err(error) => add("fixtures", Box::new(|_| Err(error))),
        Ok(_) if plan.intended_score.is_some() => {
            add("subtasks::intended_score", Box::new(|it| judge(it, Selection::Fixtures)));
        }
        Ok(cases) => {
            for case in cases {
                let named = Selection::Named(case.name.clone());
                add(&case.name, Box::new(|it| judge(it, named)));
            }
        }
    }
    if plan.makes_cases() && plan.intended_score.is_none() {
        add("judge::generated_cases", Box::new(|it| judge(it, Selection::Generated)));
    }
    if plan.has_validator() {
        add("judge::inputs_are_valid", Box::new(|it| audit::inputs(&it.plan)));
    }
    for path in problem.judge_folder().wrong_solutions(|path| env.builder().knows(path)) {
        let name =
            format!("judge::wrong::{}", path.file_stem().unwrap_or_default().to_string_lossy());
        add(&name, Box::new(move |it| audit::wrong_solution(&it.plan, &path)));
    }
    for path in approaches::of(env, problem) {
        let name =
            format!("approaches::{}", path.file_stem().unwrap_or_default().to_string_lossy());
        add(&name, Box::new(move |it| approaches::check(&it.plan, &path)));
    }
    trials
}

fn judge(submission: &Submission, cases: Selection) -> Result<()> {
    let judging = Judging::new(cases, Order::Natural);
    let outcome = boj_pipeline::judge(submission, &judging, &|_| {})?;
    match (outcome.compile_errors(), outcome.verdict()) {
        (Some(errors), _) => bail!("{}", printable_lines(errors)),
        // A case with no answer is a test of time, memory and crashes.
        (None, Verdict::Ac | Verdict::Nv) => Ok(()),
        (None, _) if outcome.reaches(submission.plan.intended_score) => Ok(()),
        (None, verdict) => {
            let words = verdict_words(verdict);
            let score = outcome.grades.as_ref().map(|it| score(&it.whole)).unwrap_or_default();
            let headline = format!("{verdict} {words}  {score}");
            bail!("{}\n{}", headline.trim_end(), strip_str(&failure_details(&outcome)))
        }
    }
}
