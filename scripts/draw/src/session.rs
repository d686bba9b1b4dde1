//! Makes attempts on a loaded validator, and counts their effort, which bounds every search.

use std::path::PathBuf;

use anyhow::Result;

use crate::drawing::{Attempt, Drawing, Failure, Setup};
use crate::library;
use crate::model::{Model, Plan};
use crate::noise::Noise;
use crate::reading::Reading;

/// Printed with the number of each run of the validator, so that a crash can be traced to it.
pub const RUN_MARK: &str = "boj-run ";
/// The longest input, in bytes.
pub const MOST_BYTES: usize = 32 << 20;
/// Effort is counted in values drawn. Loading the validator takes as long as this many.
const LOADING: u64 = 1000;
const DEADLY: u64 = 20_000_000;

#[derive(Default)]
pub struct Session {
    pub library: PathBuf,
    pub model: Model,
    /// The validator's, while its rules are searched for.
    pub source: String,
    /// The runs that ended an earlier process. Each session repeats the earlier ones exactly.
    pub deadly: Vec<u64>,
    pub runs: u64,
    pub effort: u64,
    /// The most bytes that an input with small sizes may have.
    pub small_room: usize,
    /// Small inputs are tried on the seeds below this.
    pub seeds: u64,
}

impl Session {
    /// Whether the next run is to be made.
    fn begin(&mut self) -> bool {
        self.runs += 1;
        println!("\n{RUN_MARK}{}", self.runs);
        let is_deadly = self.deadly.contains(&self.runs);
        self.effort += if is_deadly { DEADLY } else { LOADING };
        !is_deadly
    }

    pub fn read<'a>(&'a mut self, text: &'a [u8]) -> Result<Option<Reading<'a>>> {
        if !self.begin() {
            return Ok(None);
        }
        let mut reading = Reading::new(&mut self.model, text);
        library::run(&self.library, &mut reading)?;
        Ok(Some(reading))
    }

    pub fn attempt(&mut self, plan: &Plan, seed: u64, room: usize) -> Attempt {
        self.persist(plan, seed, room, 0)
    }

    /// While `effort` lasts, draws again the line to which the validator objects, and those before
    /// it if that does not help. This keeps rules that no law describes.
    pub fn persist(&mut self, plan: &Plan, seed: u64, room: usize, effort: u64) -> Attempt {
        let (end, mut redrawn) = (self.effort + effort, Vec::new());
        loop {
            let setup = Setup { seed, room, redrawn: &redrawn, earlier: &[] };
            let mut attempt = self.run(plan, setup);
            if attempt.lacks_counts && attempt.failure != Some(Failure::TooLong) {
                attempt = self.run(plan, Setup { earlier: &attempt.tracks, ..setup });
            }
            if self.effort > end || !matches!(attempt.failure, Some(Failure::Check(_))) {
                return attempt;
            }
            let line = attempt.tracks.iter().map(|it| it.line as usize).max().unwrap_or(0);
            redrawn.resize(redrawn.len().max(line + 1), 0);
            let times = redrawn[line];
            let back = Noise(seed).and(times).below((times / 3 + 1).into()) as usize;
            redrawn[line.saturating_sub(back)..=line].iter_mut().for_each(|it| *it += 1);
        }
    }

    /// Whether `plan` gives valid small inputs.
    pub fn holds(&mut self, plan: &Plan) -> bool {
        (0..self.seeds).all(|seed| self.attempt(plan, seed, self.small_room).is_valid())
    }

    fn run(&mut self, plan: &Plan, setup: Setup<'_>) -> Attempt {
        let is_safe = self.begin();
        let mut drawing = Drawing::new(&mut self.model, plan, setup);
        let has_run = is_safe && library::run(&self.library, &mut drawing).is_ok();
        let mut attempt = drawing.finish();
        attempt.failure = if has_run { attempt.failure } else { Some(Failure::Deadly) };
        self.effort += attempt.steps;
        attempt
    }
}
