//! What every source of cases gives: its stored cases, its fixed ones, an input for a seed, and
//! smaller inputs. A source leaves out the methods for what it lacks.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use boj_files::Fingerprint;
use serde::{Deserialize, Serialize};

use crate::case::{Case, Origin, Standing, write};
use crate::kit::Kit;
use crate::notes::OnFailure;
use crate::program::Helper;
use crate::rng::Rng;
use crate::words::{Label, Note};

/// All that a source needs to make one input again. Each reads the fields that it has a use for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    /// Which of its shapes, programs or files.
    pub variant: usize,
    pub seed: u32,
    /// How large its lengths and its values may be.
    pub length: u64,
    pub value: u64,
}

/// An input that a source always makes.
#[derive(Clone, Debug, Default)]
pub struct Fixed {
    /// Its name, to which a number is added unless it `is_single`.
    pub stem: String,
    pub is_single: bool,
    pub recipe: Recipe,

    /// Whether a stored case has this input too.
    pub is_stored: bool,
    /// Whether it is meant to be as hard as the limits allow.
    pub is_largest: bool,
}

pub trait Source: Sync {
    fn origin(&self) -> Origin;

    fn standing(&self) -> Standing {
        Standing::Firm
    }

    /// That of one input in a stress test.
    fn standing_of(&self, _recipe: Recipe) -> Standing {
        self.standing()
    }

    fn answer_file(&self, _recipe: Recipe) -> Option<&Path> {
        None
    }

    /// The cases that are files already, and so take no build.
    fn stored(&self) -> Result<Vec<Case>> {
        Ok(Vec::new())
    }

    /// The programs that make its inputs.
    fn programs(&self) -> Vec<&Helper> {
        Vec::new()
    }

    /// Changes with whatever else its inputs depend on.
    fn version(&self) -> Fingerprint {
        Fingerprint::default()
    }

    fn fixed(&self) -> Result<Vec<Fixed>> {
        Ok(Vec::new())
    }

    /// Whether its fixed cases would add anything to those that were `judged` before them.
    fn adds_to(&self, _judged: &[&Case]) -> bool {
        true
    }

    /// How many runs of a search get tiny inputs. `None` if it draws no input from a seed.
    fn tiny_runs(&self) -> Option<u64> {
        None
    }

    /// The input for a `turn` of a search. Later turns may be larger.
    fn drawn(&self, _rng: &mut Rng, _turn: u64) -> Recipe {
        Recipe::default()
    }

    /// An `attempt` at a failure that is smaller `than` one which was found.
    fn smaller(&self, rng: &mut Rng, attempt: u64, _than: Option<Recipe>) -> Recipe {
        self.drawn(rng, attempt)
    }

    /// With fewer different inputs in so many `runs`, it may be ignoring its seed.
    fn fewest_distinct(&self, runs: u64) -> u64 {
        (runs / 16).min(4)
    }

    /// The input of each recipe. `time` takes the place of its programs' usual limit.
    fn make(&self, _recipes: &[Recipe], _time: Option<Duration>) -> Vec<Result<Vec<u8>>> {
        Vec::new()
    }

    fn make_one(&self, recipe: Recipe) -> Result<Vec<u8>> {
        self.make(&[recipe], None).remove(0)
    }

    /// Writes one input, which may be too large to hold.
    fn write(&self, recipe: Recipe, path: &Path) -> Result<()> {
        write(path, &self.make_one(recipe)?)
    }

    /// One of its largest inputs that differs a little from another, if it can vary them.
    fn neighbour(&self, _rng: &mut Rng, _of: Recipe) -> Option<Recipe> {
        None
    }

    /// How many recipes are worth making at once.
    fn batch(&self) -> usize {
        1
    }

    /// Where a recipe's input comes from, for a message.
    fn label(&self, _recipe: Recipe) -> Label {
        Label::Named(self.origin().prefix().to_owned())
    }

    /// What it means if the validator rejects one of its inputs.
    fn on_invalid(&self) -> OnFailure {
        OnFailure::Note
    }

    /// Its generator, if that can make an input again from edited choices.
    fn kit(&self) -> Option<&Kit> {
        None
    }
}

impl dyn Source + '_ {
    /// Names a generator that keeps repeating itself.
    pub fn repetition(&self, runs: u64, distinct: u64) -> Option<Note> {
        self.tiny_runs().filter(|_| distinct < self.fewest_distinct(runs))?;
        let (Label::Named(name)
        | Label::Seeded(name, _)
        | Label::Sized(name, ..)
        | Label::Shaped(name, ..)) = self.label(self.drawn(&mut Rng::at(0, 0), 0));
        Some(if distinct <= 1 {
            Note::OneInput(name)
        } else {
            Note::FewInputs(name, runs, distinct)
        })
    }
}
