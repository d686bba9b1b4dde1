//! Builds an instrumented copy of a solution, and runs it. The submission is never touched.

use std::num::NonZeroUsize;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Error, Result, bail, ensure};
use boj_bundle::Bundle;
use boj_files::{display_path, tr};
use boj_judge::{Input, Limits, Profile, Program, Run, Source};
use boj_trace::{Detail, Divergence, Keep, Options, Outline, Request, Trace, instrument};

use crate::build::{self, Built};
use crate::environment::Environment;
use crate::event::Observer;
use crate::judge;
use crate::plan::Plan;
use crate::relocate::relocate;
use crate::submission::Submission;

/// Counting slows a search down, so a short limit of the problem's would end it too soon.
const SHORTEST_DEFAULT_TIME: Duration = Duration::from_secs(5);
/// The program stops itself at its time limit. It has this much longer to write its report.
const REPORT_TIME: Duration = Duration::from_secs(20);
/// Beyond the problem's memory: deep stacks, and the counts of each depth.
const EXTRA_MEMORY_MB: u64 = 2048;

/// A solution that is ready to be traced.
pub struct Tracer {
    program: Program,
    outline: Outline,
    bundle: Bundle,
    memory_mb: u64,
    /// By the wall clock.
    pub time_limit: Duration,
}

pub struct Traced {
    pub trace: Trace,
    /// Its stderr names the user's files.
    pub run: Run,
}

impl Tracer {
    /// The compiler's words on the solution itself are the inner error.
    pub fn build(
        env: &Environment,
        plan: &Plan,
        submission: &Submission,
        function: Option<&str>,
        observer: Observer<'_>,
    ) -> Result<Result<Self, String>> {
        if let Some(path) = submission.file.as_deref().filter(|path| !build::is_rust(path)) {
            let path = display_path(path);
            bail!(tr!(
                "only Rust can be traced, and {path} is not Rust",
                "Rust만 추적할 수 있습니다: {path}"
            ));
        }
        let bundle = match judge::build(env, plan, submission, observer)?.built {
            Built::Rejected(errors) => return Ok(Err(errors)),
            Built::Ready(solution) => solution.bundle.clone(),
        };
        let bundle = match bundle {
            Some(bundle) => bundle,
            None => submission.bundle(env, plan)?.map_err(Error::msg)?,
        };
        let origin = |line: usize| {
            bundle.origin(line).map(|(path, line)| format!("{}:{line}", display_path(path)))
        };
        let slot = env.slot(bundle.origin(1).map_or(plan.subject(), |origin| origin.0));

        let mut errors = String::new();
        for detail in Detail::ALL {
            let copy = instrument(&bundle.text, Options { detail, function, origin: &origin })?;
            let (name, edition) = (format!("{slot}-traced-{detail:?}"), submission.edition(plan));
            let source = Source::Rust { name, text: copy.text, edition };
            match build::source(env, source, None, Profile::Judge, Vec::new())? {
                Built::Rejected(words) => errors = relocate(&words, &bundle),
                Built::Ready(built) => {
                    let time_limit = match plan.is_overridden {
                        true => plan.limits.time,
                        false => plan.limits.time.max(SHORTEST_DEFAULT_TIME),
                    };
                    let (program, outline) = (built.program.clone(), copy.outline);
                    let memory_mb = plan.limits.memory_mb + EXTRA_MEMORY_MB;
                    return Ok(Ok(Self { program, outline, bundle, memory_mb, time_limit }));
                }
            }
        }
        bail!(tr!(
            "the solution compiles, but its instrumented copy does not; `--function NAME` changes less of it\n{errors}",
            "풀이는 컴파일되지만 추적용 사본은 컴파일되지 않습니다. `--function NAME`을 쓰면 바꾸는 부분이 줄어듭니다\n{errors}"
        ))
    }

    pub fn run(&self, input: Input<'_>, keep: Keep) -> Result<Traced> {
        let folder = tempfile::tempdir()?;
        let (time_limit, report) = (self.time_limit, &folder.path().join("report"));
        let request = Request { time_limit, keep, report };
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get) as u32;
        let (time, stack_mb) = (time_limit * cores + REPORT_TIME, Some(boj_trace::STACK_MB));
        let program = self.program.with_variable(boj_trace::VARIABLE, request.value());
        let mut run =
            program.run(&[], input, Limits { time, memory_mb: self.memory_mb, stack_mb })?;
        run.stderr = relocate(&run.stderr, &self.bundle);
        run.message = relocate(&run.message, &self.bundle);

        let cause = format!(
            "{}\n{}",
            if run.failure.is_some() { run.message.clone() } else { run.exit.to_string() },
            run.stderr
        );
        ensure!(
            report.exists(),
            tr!(
                "the program ended before its trace could be written: {cause}",
                "추적 결과를 쓰기 전에 프로그램이 끝났습니다: {cause}"
            )
        );
        Ok(Traced { trace: self.outline.read(&fs::read_to_string(report)?)?, run })
    }

    /// The smallest call whose results differ, if the two versions answered differently. Where
    /// their trees are too large to keep, they are run again.
    pub fn divergence(
        versions: [(&Self, &Traced); 2],
        input: Input<'_>,
    ) -> Result<Option<Divergence>> {
        if Traced::agree(versions.map(|version| version.1)) != Some(false) {
            return Ok(None);
        }
        let rerun =
            |side: usize, focus| Ok(versions[side].0.run(input, Keep::Within(focus))?.trace);
        boj_trace::divergence(versions.map(|version| &version.1.trace), rerun)
    }
}

impl Traced {
    /// Whether two runs printed the same words. `None` if one of them did not come to its end.
    pub fn agree(runs: [&Self; 2]) -> Option<bool> {
        let has_answer = |it: &&Self| it.trace.is_complete() && it.run.failure.is_none();
        let [a, b] = runs
            .map(|it| it.run.stdout.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()));
        runs.iter().all(has_answer).then(|| a.eq(b))
    }
}
