//! A generator, a reference or a validator: built when it is needed, with what its failure means.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Error, Result};
use boj_files::{CleanText, Fingerprint, write_atomic};
use boj_judge::{Input, Limits, Program, Run, Soundness, Verdict, parallel};
use boj_workspace::Role;

use crate::deadline::count_work;
use crate::notes::{Fault, Notes, OnFailure, Trouble};

const LEAST_TIME_LIMIT: Duration = Duration::from_secs(10);
const KATTIS_VALID: i32 = 42;
/// The size of a smaller input says nothing of how hard it is.
const TELLING_BYTES: u64 = 256;

/// How long a validator gets for an input that it drew, and the size up to which it must finish.
const CONFIRMING: Duration = Duration::from_secs(3);
const CONFIRMED_BYTES: u64 = 256 << 10;

type Build = Box<dyn FnOnce() -> Result<Program, String> + Send>;

/// Runs a program on an input with checks for undefined behaviour.
pub type Examiner = Arc<dyn Fn(Input<'_>, Limits) -> Soundness + Send + Sync>;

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
    pub examiner: Option<Examiner>,
    limits: Limits,
    /// It is not expected to finish an input of this weight in time.
    too_heavy: Arc<AtomicU64>,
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
            examiner: None,
            too_heavy: Arc::new(u64::MAX.into()),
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
        self.validate_or(input, OnFailure::Stop)
    }

    /// A rejection means no more than `on_invalid`.
    pub(crate) fn validate_or(&self, input: Input<'_>, on_invalid: OnFailure) -> Result<()> {
        self.verdict_of(&self.run(&[], input)?, on_invalid)
    }

    fn verdict_of(&self, run: &Run, on_invalid: OnFailure) -> Result<()> {
        let at_most = match run.deliberate_status() {
            Some(0 | KATTIS_VALID) => return Ok(()),
            Some(_) => on_invalid,
            // A crash may be the machine's fault, so it is never ignored.
            None => on_invalid.min(OnFailure::Note),
        };
        Err(Fault::lessened(self.failure(Role::Validator, run).into(), at_most))
    }

    /// Runs it as a validator on an input that its own checks have passed while they drew it. That
    /// is enough where it would be slow: testlib takes minutes to match millions of words.
    pub(crate) fn confirm(&self, input: Input<'_>, weight: u64) -> Result<()> {
        if weight >= self.too_heavy.load(Relaxed) {
            return Ok(());
        }
        let run = self.within(Some(CONFIRMING)).run(&[], input)?;
        if run.failure == Some(Verdict::Tle) && weight >= CONFIRMED_BYTES {
            self.too_heavy.fetch_min((weight / 2).max(CONFIRMED_BYTES), Relaxed);
            return Ok(());
        }
        self.verdict_of(&run, OnFailure::Ignore)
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
        if record.as_ref().is_some_and(|record| record.exists()) {
            return Err(self.too_slow());
        }
        let run = self.run(&[], input)?;
        let at_most = match run.failure {
            None => return Ok(CleanText::new(&run.stdout[..]).into_bytes()?),
            // One that waited, and did not work, may have been held up by the machine.
            Some(Verdict::Tle) if run.cpu >= self.limits.time => {
                record.map(|record| write_atomic(&record, "")).transpose()?;
                return Err(self.too_slow());
            }
            Some(Verdict::Tle | Verdict::Mle) => OnFailure::Note,
            Some(_) => OnFailure::Stop,
        };
        Err(Fault::lessened(self.failure(Role::Reference, &run).into(), at_most))
    }

    /// The same within the problem's `limits`. After one time-out it is not run on any input of
    /// about that `weight` or more, so nobody waits for a brute force twice.
    pub(crate) fn answer_within(
        &self,
        input: Input<'_>,
        weight: u64,
        limits: Limits,
    ) -> Result<Vec<u8>> {
        let extended = self.program()?.limits(limits);
        let limits = Limits { time: extended.time.min(self.limits.time), ..extended };
        if weight >= self.too_heavy.load(Relaxed) {
            return Err(self.too_slow());
        }
        Self { limits, ..self.clone() }.answer(input).inspect_err(|error| {
            if weight > 0 && Fault::is_time_out(error) {
                self.too_heavy.fetch_min((weight / 2).max(TELLING_BYTES), Relaxed);
            }
        })
    }

    fn too_slow(&self) -> Error {
        Fault::new(&self.name, Trouble::TooSlow(self.limits.time), OnFailure::Note).into()
    }

    /// Runs it as a Rust program with overflow checks.
    pub fn overflows(&self, input: Input<'_>) -> bool {
        self.run(&[], input)
            .is_ok_and(|run| run.failure.is_some() && run.message.contains(" with overflow"))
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
    let built = parallel::try_map(helpers.len(), cores().get() + 1, |at| {
        notes.absorb(helpers[at].program().map(Program::fingerprint))
    })?;
    Ok(built.into_iter().fold(Fingerprint::default(), |key, it| key.join(it.unwrap_or_default())))
}

pub fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}
