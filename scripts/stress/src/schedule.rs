//! Which input each run of a stress test gets.
//!
//! That depends on the seed and the run's number alone, so a run is the same on any machine.

use std::time::Duration;

use anyhow::Result;
use boj_cases::{Fixed, Label, Recipe, Rng, Source, Standing};

/// A recipe, and the source that follows it.
#[derive(Clone, Copy)]
pub struct Pick<'a> {
    pub source: &'a dyn Source,
    pub recipe: Recipe,
}

impl Pick<'_> {
    pub fn label(&self) -> Label {
        self.source.label(self.recipe)
    }

    pub fn make(&self) -> Result<Vec<u8>> {
        self.source.make_one(self.recipe)
    }

    /// The input of each of `picks`. Neighbours from one source are made together.
    pub(crate) fn make_all(picks: &[Self], time: Option<Duration>) -> Vec<Result<Vec<u8>>> {
        let neighbours = picks.chunk_by(|a, b| a.source.origin() == b.source.origin());
        let make = |picks: &[Self]| {
            picks[0].source.make(&Vec::from_iter(picks.iter().map(|pick| pick.recipe)), time)
        };
        neighbours.flat_map(make).collect()
    }
}

/// Two seeded sources take turns of this many runs, so that each can make its inputs together.
const TURN: u64 = 8;

pub struct Schedule<'a> {
    /// The sources that draw inputs from a seed.
    seeded: Vec<&'a dyn Source>,
    /// The fixed cases that count whatever the references say.
    pub fixed: Vec<(&'a dyn Source, Fixed)>,
    /// The inputs at the limits. They come after the search.
    pub largest: Vec<Pick<'a>>,
}

impl<'a> Schedule<'a> {
    pub fn new(sources: &[&'a dyn Source]) -> Result<Self> {
        let (mut fixed, mut largest) = (Vec::new(), Vec::new());
        for &source in sources {
            for case in source.fixed()? {
                match source.standing() {
                    Standing::Firm => fixed.push((source, case)),
                    _ => largest.push(Pick { source, recipe: case.recipe }),
                }
            }
        }
        let seeded = sources.iter().copied().filter(|it| it.tiny_runs().is_some()).collect();
        Ok(Self { seeded, fixed, largest })
    }

    /// How many different runs there can be.
    pub fn length(&self) -> u64 {
        if self.seeded.is_empty() { self.fixed.len() as u64 } else { u64::MAX }
    }

    /// How many runs are worth making at once.
    pub(crate) fn batch(&self) -> usize {
        match self.seeded[..] {
            [] => 1,
            [source] => source.batch(),
            _ => TURN as usize,
        }
    }

    /// Tiny inputs come first. Then every fourth run is a fixed case, until each has had its
    /// turn, so that stress finds whatever `boj judge` does.
    pub fn run(&self, seed: u64, run: u64) -> Pick<'a> {
        let Some((source, turn)) = self.whose(run) else { return self.fixed_case(run) };
        match self.seeded[0].tiny_runs().and_then(|tiny| run.checked_sub(tiny)) {
            Some(later) if later % 4 == 3 && later / 4 < self.fixed.len() as u64 => {
                self.fixed_case(later / 4)
            }
            _ => Pick { source, recipe: source.drawn(&mut Rng::at(seed, run), turn) },
        }
    }

    /// The `attempt`th try at a failure smaller than the one that `found` gave.
    pub(crate) fn smaller(&self, seed: u64, attempt: u64, found: Pick<'a>) -> Pick<'a> {
        let Some((source, turn)) = self.whose(attempt) else { return self.fixed_case(attempt) };
        let than = (found.source.origin() == source.origin()).then_some(found.recipe);
        Pick { source, recipe: source.smaller(&mut Rng::at(!seed, attempt), turn, than) }
    }

    /// The seeded source that a run belongs to, and how many runs it has had before.
    fn whose(&self, run: u64) -> Option<(&'a dyn Source, u64)> {
        let (turn, count) = (run / TURN, self.seeded.len() as u64);
        Some((self.seeded[turn.checked_rem(count)? as usize], turn / count * TURN + run % TURN))
    }

    fn fixed_case(&self, turn: u64) -> Pick<'a> {
        let (source, fixed) = &self.fixed[(turn % self.fixed.len() as u64) as usize];
        Pick { source: *source, recipe: fixed.recipe }
    }
}
