//! A generator, a reference or a validator: built when it is needed, with what its failure means.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::Result;
use boj_files::{CleanText, Fingerprint, write_atomic};
use boj_judge::{Input, Limits, Program, Run, Verdict, parallel};
use boj_workspace::Role;

use crate::deadline::count_work;
use crate::notes::{Fault, Notes, OnFailure, Trouble};

const LEAST_TIME_LIMIT: Duration = Duration::from_secs(10);
const KATTIS_VALID: i32 = 42;

type Build = Box<dyn FnOnce() -> Result<Program, String> + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    User,
    Archive,
}

#[derive(Clone)]
pub struct Helper {
    program: Arc<LazyLock<Result<Program, String>, Build>>,
    /// Stands for it in messages.
    pub name: String,
    pub author: Author,
    pub on_failure: OnFailure,
    /// A folder that remembers the inputs on which it ran out of time.
    pub memory: Option<PathBuf>,
    /// Changes with its source, and takes no build to know.
    pub version: Fingerprint,
    limits: Limits,
}

impl Helper {
    /// It may take several times the problem's `time_limit`.
    pub fn new(
        name: String,
        author: Author,
        time_limit: Duration,
        build: impl FnOnce() -> Result<Program> + Send + 'static,
    ) -> Self {
        let build: Build = Box::new(|| build().map_err(|error| format!("{error:#}")));
        let time = time_limit.saturating_mul(3).max(LEAST_TIME_LIMIT);
        Self {
            program: Arc::new(LazyLock::new(build)),
            name,
            author,
            on_failure: if author == Author::User { OnFailure::Stop } else { OnFailure::Note },
            memory: None,
            version: Fingerprint::default(),
            limits: Limits { time, memory_mb: 2048, stack_mb: Some(1024) },
        }
    }

    pub fn program(&self) -> Result<&Program> {
        let built = LazyLock::force(&self.program).as_ref();
        built.map_err(|reason| self.fault(Trouble::Unusable(reason.clone())).into())
    }

    /// The same program with another time limit, if one is given.
    pub(crate) fn within(&self, time: Option<Duration>) -> Self {
        let limits = Limits { time: time.unwrap_or(self.limits.time), ..self.limits };
        Self { limits, ..self.clone() }
    }

    /// Runs it as a validator.
    pub fn validate(&self, input: Input<'_>) -> Result<()> {
        let run = self.run(&[], input)?;
        if let Some(0 | KATTIS_VALID) = run.deliberate_status() {
            return Ok(());
        }
        Err(self.failure(Role::Validator, &run).into())
    }

    /// Runs it as a reference. A brute force is expected to pass its limits on a large input, so
    /// that stops nothing.
    pub(crate) fn answer(&self, input: Input<'_>) -> Result<Vec<u8>> {
        let content = match input {
            Input::Bytes(bytes) => Fingerprint::of(bytes),
            Input::File(path) | Input::Output(path) => Fingerprint::of_file(path)?,
        };
        let key =
            self.program()?.fingerprint().join(content).and(format!("{:?}", self.limits.time));
        let record = self.memory.as_ref().map(|folder| folder.join(format!("{key:.24}")));
        let too_slow = || Fault::tolerated(self.fault(Trouble::TooSlow(self.limits.time)).into());
        if record.as_ref().is_some_and(|record| record.exists()) {
            return Err(too_slow());
        }
        let run = self.run(&[], input)?;
        match run.failure {
            None => Ok(CleanText::new(&run.stdout[..]).into_bytes()?),
            Some(Verdict::Tle) => {
                record.map(|record| write_atomic(&record, "")).transpose()?;
                Err(too_slow())
            }
            Some(Verdict::Mle) => Err(Fault::tolerated(self.failure(Role::Reference, &run).into())),
            Some(_) => Err(self.failure(Role::Reference, &run).into()),
        }
    }

    /// Runs it as a generator that is not on the kit.
    pub(crate) fn generate(&self, arguments: &[OsString]) -> Result<Vec<u8>> {
        let run = self.run(arguments, Input::Bytes(b""))?;
        if run.failure.is_some() {
            return Err(self.failure(Role::Generator, &run).into());
        }
        if run.stdout.is_empty() {
            return Err(self.fault(Trouble::PrintedNothing).into());
        }
        Ok(CleanText::new(&run.stdout[..]).into_bytes()?)
    }

    pub(crate) fn run(&self, arguments: &[OsString], input: Input<'_>) -> Result<Run> {
        self.program()?.run(arguments, input, self.limits).inspect(|run| count_work(run.cpu))
    }

    pub(crate) fn failure(&self, role: Role, run: &Run) -> Fault {
        let (message, stderr) = (run.message.clone(), run.stderr.clone());
        self.fault(Trouble::Failed { role, message, stderr })
    }

    pub(crate) fn fault(&self, trouble: Trouble) -> Fault {
        Fault::new(&self.name, trouble, self.on_failure)
    }
}

/// Builds `helpers` side by side, and gives a key that changes with any of them.
pub fn build_all(helpers: &[&Helper], notes: &Notes) -> Result<Fingerprint> {
    // One more than the cores, so that three programs do not take two turns on two of them.
    let built = parallel::try_map(helpers.len(), cores() + 1, |at| {
        notes.absorb(helpers[at].program().map(Program::fingerprint))
    })?;
    Ok(built.into_iter().fold(Fingerprint::default(), |key, it| key.join(it.unwrap_or_default())))
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
