//! The user's generator: a plain one, which is run as `generator SEED SIZE`, or one on the kit.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use boj_judge::Input;

use crate::case::Origin;
use crate::kit::Kit;
use crate::notes::{Fault, OnFailure};
use crate::program::Helper;
use crate::rng::Rng;
use crate::source::{Fixed, Recipe, Source};
use crate::words::Label;

/// The sizes of a plain generator's fixed cases. Its reference may well take factorial time.
const PLAIN_SIZES: [u64; 12] = [1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8];
const LARGEST_PLAIN_SIZE: u64 = 100;
const TINY_RUNS: u64 = 96;
/// How many inputs one process on the kit makes.
const KIT_BATCH: usize = 32;
const FULL: u64 = u64::MAX;

/// A recipe's length is a plain generator's size. On the kit its variant is a shape, and lengths
/// and values stay as near to the simplest in their ranges as it says.
pub struct Generator {
    program: Helper,
    validator: Option<Helper>,
    kit: OnceLock<Option<Kit>>,
}

impl Generator {
    pub fn new(program: Helper, validator: Option<Helper>) -> Self {
        Self { program, validator, kit: OnceLock::new() }
    }

    fn open(&self) -> Result<Option<&Kit>> {
        if let Some(kit) = self.kit.get() {
            return Ok(kit.as_ref());
        }
        let kit = Kit::open(&self.program)?;
        Ok(self.kit.get_or_init(|| kit).as_ref())
    }

    fn plain(&self, recipe: Recipe, time: Option<Duration>) -> Result<Vec<u8>> {
        let arguments = [recipe.seed.to_string().into(), recipe.length.to_string().into()];
        let input = self.program.within(time).generate(&arguments)?;
        // People print a space after every item. That stays unless a validator minds it.
        let trimmed = without_trailing_spaces(&input);
        let minds = |validator: &Helper| validator.validate(Input::Bytes(&input)).is_err();
        Ok(if trimmed != input && self.validator.iter().any(minds) { trimmed } else { input })
    }
}

impl Source for Generator {
    fn origin(&self) -> Origin {
        Origin::Generated
    }

    fn programs(&self) -> Vec<&Helper> {
        vec![&self.program]
    }

    fn fixed(&self) -> Result<Vec<Fixed>> {
        let fixed =
            |stem: &str, recipe: Recipe| Fixed { stem: stem.into(), recipe, ..Fixed::default() };
        let Some(kit) = self.open()? else {
            let sized = (1..).zip(PLAIN_SIZES);
            return Ok(sized.map(|(seed, size)| fixed("random", plain(seed, size))).collect());
        };
        let mut all = Vec::new();
        for (variant, shape) in kit.shapes.iter().enumerate() {
            for case in 0..shape.cases as u64 {
                // By name, so that adding a shape changes no other shape's cases.
                let seed = Rng::named(&shape.name, case).seed();
                all.push(fixed(&shape.name, Recipe { variant, seed, length: FULL, value: FULL }));
            }
        }
        Ok(all)
    }

    fn tiny_runs(&self) -> Option<u64> {
        Some(TINY_RUNS)
    }

    fn drawn(&self, rng: &mut Rng, turn: u64) -> Recipe {
        let Some(kit) = self.kit() else {
            let largest = if turn < 256 { 2 + turn / 32 } else { 10 + (turn - 256) / 24 };
            return plain_up_to(rng, largest.min(LARGEST_PLAIN_SIZE));
        };
        match turn.checked_sub(TINY_RUNS) {
            None if turn < 16 => shaped(kit, rng, &[1, 2], &[2, 3, 5]),
            Some(later) if later % 4 == 1 || (later > 400 && later % 2 == 0) => {
                shaped(kit, rng, &[3, 8, 30, FULL, FULL], &[3, 20, 100, 10_000, FULL, FULL])
            }
            Some(later) if later > 100 => shaped(kit, rng, &[3, 5, 7], &[1, 3, 9, 19]),
            _ => shaped(kit, rng, &[2, 3], &[1, 3, 5, 12, 19]),
        }
    }

    fn smaller(&self, rng: &mut Rng, attempt: u64, than: Option<Recipe>) -> Recipe {
        match self.kit() {
            None => plain_up_to(rng, than.map_or(1, |it| it.length).min(2 + attempt / 4)),
            Some(kit) if attempt % 5 == 0 => shaped(kit, rng, &[3, 8, 30], &[3, 19, 300, FULL]),
            Some(kit) => shaped(kit, rng, &[0, 1, 1, 2, 2, 3, 3], &[2, 5, 12, 12, 19, 19]),
        }
    }

    /// One on the kit cannot ignore its seed.
    fn fewest_distinct(&self, runs: u64) -> u64 {
        runs.min(2).max(if self.kit().is_some() { 0 } else { runs / 8 })
    }

    fn make(&self, recipes: &[Recipe], time: Option<Duration>) -> Vec<Result<Vec<u8>>> {
        let kit = self.kit().map(|kit| kit.within(time));
        if let Some(Ok(inputs)) =
            kit.as_ref().filter(|_| recipes.len() > 1).map(|it| it.make(recipes))
        {
            return inputs.into_iter().map(Ok).collect();
        }
        // Each failure may take a whole time limit, so the first stands for those after it.
        let mut fault: Option<Fault> = None;
        let make = |&recipe: &Recipe| {
            let input = match (&fault, &kit) {
                (Some(fault), _) => return Err(fault.clone().into()),
                (None, Some(kit)) => kit.make(&[recipe]).map(|mut inputs| inputs.remove(0)),
                (None, None) => self.plain(recipe, time),
            };
            let input = input.map_err(|error| Fault::making(error, self.label(recipe)));
            input.inspect_err(|error| fault = error.downcast_ref().cloned())
        };
        recipes.iter().map(make).collect()
    }

    fn batch(&self) -> usize {
        if self.kit().is_some() { KIT_BATCH } else { 1 }
    }

    fn label(&self, Recipe { variant, seed, length, .. }: Recipe) -> Label {
        let program = self.program.name.clone();
        match self.kit() {
            Some(kit) => Label::Shaped(program, kit.shapes[variant].name.clone(), seed),
            None => Label::Sized(program, seed, length),
        }
    }

    fn on_invalid(&self) -> OnFailure {
        self.program.on_failure
    }

    fn kit(&self) -> Option<&Kit> {
        self.open().ok()?
    }
}

fn plain(seed: u32, size: u64) -> Recipe {
    Recipe { seed, length: size, ..Recipe::default() }
}

fn plain_up_to(rng: &mut Rng, largest: u64) -> Recipe {
    let size = 1 + rng.below(largest);
    plain(rng.seed(), size)
}

fn shaped(kit: &Kit, rng: &mut Rng, lengths: &[u64], values: &[u64]) -> Recipe {
    let variant = rng.pick(&kit.for_stress());
    Recipe { variant, seed: rng.seed(), length: rng.pick(lengths), value: rng.pick(values) }
}

fn without_trailing_spaces(input: &[u8]) -> Vec<u8> {
    let lines = input.trim_ascii_end().split(|&byte| byte == b'\n');
    lines.flat_map(|line| line.trim_ascii_end().iter().chain(b"\n")).copied().collect()
}
