//! What the rest of the tool asks of a validator that runs backwards.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use boj_files::{Fingerprint, write_atomic};
use boj_judge::{Input, Limits, Program, Verdict};
use serde::de::DeserializeOwned;

use crate::host::{ASK, REPLY_MARK, Request, Task};
use crate::model::Bound;
use crate::search::Knowledge;
use crate::session::RUN_MARK;
use crate::shapes::{self, Shape};
use crate::stand_in::StandIn;
use crate::words::Error;

/// Effort bounds each task, so only a validator that is slow by itself runs out of time.
const LIMITS: Limits =
    Limits { time: Duration::from_secs(30), memory_mb: 2048, stack_mb: Some(64) };
/// How many runs of the validator may crash in one task.
const MOST_DEATHS: usize = 5;

/// Makes inputs that a validator accepts. Equal arguments give equal inputs on every machine.
pub struct Drawer {
    stand_in: StandIn,
    known: Knowledge,
    fingerprint: Fingerprint,
}

impl Drawer {
    /// Searches for the validator's rules, unless the cache has them. It learns words and values
    /// from `examples`, so other examples give other inputs.
    pub fn open(stand_in: StandIn, examples: &[PathBuf]) -> Result<Self, Error> {
        let mut fingerprint = Fingerprint::of_tool().join(stand_in.program.fingerprint());
        for example in examples {
            fingerprint = fingerprint.join(Fingerprint::of_file(example)?);
        }
        let (path, key) = (stand_in.folder.join("rules.json"), fingerprint.to_string());
        type Stored = (String, Result<Option<Knowledge>, String>);
        let stored = fs::read(&path).ok().and_then(|it| serde_json::from_slice::<Stored>(&it).ok());
        let (_, found) = match stored.filter(|stored| stored.0 == key) {
            Some(stored) => stored,
            None => {
                let task = Task::Search(stand_in.source.clone(), absolute(examples)?);
                let stored: Stored = (key, ask(&stand_in, task)?);
                write_atomic(&path, serde_json::to_vec(&stored).map_err(anyhow::Error::from)?)?;
                stored
            }
        };
        let known = found.map_err(Error::Dies)?.ok_or(Error::NoValidInput)?;
        Ok(Self { stand_in, known, fingerprint })
    }

    pub fn program(&self) -> &Program {
        &self.stand_in.program
    }

    /// Changes whenever the inputs may.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// Whether some bound may not be the statement's: it is marked `// CHECK`, or missing.
    pub fn guesses_a_bound(&self) -> bool {
        self.known.is_open || self.stand_in.source.contains("// CHECK")
    }

    /// The most hurtful first, and `smallest` last. If the inputs are very long, the later shapes
    /// stay below the limits.
    pub fn shapes(&self) -> &[Shape] {
        &self.known.shapes
    }

    /// Writes an input whose sizes have `scale` of their limits, unless none was valid.
    pub fn draw(
        &self,
        shape: &Shape,
        scale: f64,
        seed: u64,
        to: &Path,
    ) -> Result<Option<Vec<Bound>>> {
        let (known, shape, to) = (self.known.clone(), shape.clone(), path::absolute(to)?);
        Ok(ask(&self.stand_in, Task::Draw { known, shape, scale, seed, to })?.unwrap_or(None))
    }

    /// One input for each seed and size. Sizes run from 0, which is tiny, to 100, which is the limits.
    pub fn small(&self, wanted: &[(u64, u32)]) -> Result<Vec<Option<Vec<u8>>>> {
        let texts = ask(&self.stand_in, Task::Small(self.known.clone(), wanted.to_vec()))?;
        let texts: Vec<Option<String>> = texts.unwrap_or_else(|_| vec![None; wanted.len()]);
        Ok(texts.into_iter().map(|text| text.map(String::into_bytes)).collect())
    }

    /// A shape that differs from `shape` in one way.
    pub fn mutate(&self, shape: &Shape, seed: u64) -> Shape {
        shapes::mutate(&self.known, shape, seed)
    }

    /// The most that any of `inputs` reaches.
    pub fn measure(&self, inputs: &[&Path]) -> Result<Vec<Bound>> {
        let reached =
            ask(&self.stand_in, Task::Measure(self.known.model.clone(), absolute(inputs)?))?;
        Ok(reached.unwrap_or_else(|_| self.known.model.bounds(|_| 0)))
    }
}

fn absolute(paths: &[impl AsRef<Path>]) -> Result<Vec<PathBuf>> {
    Ok(paths.iter().map(path::absolute).collect::<Result<_, _>>()?)
}

/// Starts the task again after each run that ends the host, without that run. The inner error says
/// how the last one ended.
fn ask<T: DeserializeOwned>(stand_in: &StandIn, task: Task) -> Result<Result<T, String>> {
    let mut request = Request { task, deadly: Vec::new() };
    loop {
        let json = serde_json::to_vec(&request)?;
        let run = stand_in.program.run(&[ASK.into()], Input::Bytes(&json), LIMITS)?;
        let stdout = String::from_utf8_lossy(&run.stdout);
        let last = |mark: &str| stdout.lines().rev().find_map(|line| line.strip_prefix(mark));
        if let Some(reply) = last(REPLY_MARK) {
            return Ok(Ok(serde_json::from_str(reply)?));
        }
        // To go on after a time-out would let the machine's speed decide on the inputs.
        let may_go_on = request.deadly.len() < MOST_DEATHS && run.failure != Some(Verdict::Tle);
        let deadly = last(RUN_MARK).and_then(|number| number.parse().ok());
        let Some(deadly) = deadly.filter(|it| may_go_on && !request.deadly.contains(it)) else {
            let words = run.stderr.lines().last().unwrap_or_default();
            return Ok(Err(format!("{} {words}", run.message)));
        };
        request.deadly.push(deadly);
    }
}
