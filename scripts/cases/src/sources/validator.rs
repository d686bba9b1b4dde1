//! The inputs that a validator gives when it is run backwards: small ones, and those at its limits.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Error, Result};
use boj_draw::{Bound, Drawer, Shape, StandIn};
use boj_files::{Fingerprint, read_record, write_record};

use crate::case::{Case, Group, Origin, Standing, write};
use crate::notes::{Fault, Notes, OnFailure, Trouble};
use crate::program::{Author, Helper};
use crate::rng::Rng;
use crate::source::{Fixed, Recipe, Source};
use crate::words::{Label, Note};

/// As a recipe's length, it stands for a shape at the limits. Any other is a size from 0 to 100.
const LARGEST: u64 = u64::MAX;
/// Most drawn inputs keep their sizes under this number.
const MODERATE: f64 = 300.0;
const TINY_RUNS: u64 = 16;
/// How many small inputs one process draws.
const BATCH: usize = 64;
/// Longer inputs are measured one at a time, since the first often reaches every bound.
const SHORT_BYTES: u64 = 64 << 10;

type Opened = Result<Drawer, boj_draw::Error>;

pub struct Validator {
    /// Building it opens the drawer, so that this happens beside the other builds.
    opener: Helper,
    opened: Arc<OnceLock<Opened>>,
    /// The shapes that stress has made from the drawer's. Their variants follow those of the drawer's.
    varied: Mutex<Vec<Shape>>,
    moderate_size: OnceLock<u64>,
    /// Whether the user's generator makes the small inputs.
    pub has_generator: bool,
    /// A folder that remembers what inputs reached.
    pub memory: PathBuf,
    pub notes: Notes,
}

impl Validator {
    /// It learns words and values from `examples`.
    pub fn new(
        name: String,
        examples: Vec<PathBuf>,
        build: impl FnOnce() -> Result<StandIn, boj_draw::Error> + Send + 'static,
    ) -> Self {
        let opened = Arc::new(OnceLock::<Opened>::new());
        let slot = Arc::clone(&opened);
        let open = move || match slot.get_or_init(|| Drawer::open(build()?, &examples)) {
            Ok(drawer) => Ok(drawer.program().clone()),
            Err(error) => Err(Error::msg(error.to_string())),
        };
        let mut opener = Helper::new(name, Author::Archive, Duration::ZERO, open);
        opener.on_failure = OnFailure::Ignore;
        let (varied, moderate_size, memory, notes) = Default::default();
        Self { opener, opened, varied, moderate_size, has_generator: false, memory, notes }
    }

    /// Without one, a note says why.
    pub fn drawer(&self) -> Option<&Drawer> {
        _ = self.opener.program();
        match self.opened.get()? {
            Ok(drawer) => return Some(drawer),
            Err(boj_draw::Error::Foreign) if self.has_generator => {}
            Err(error) => self.notes.add(Note::NoInputs(self.name().into(), error.to_string())),
        }
        None
    }

    pub fn name(&self) -> &str {
        &self.opener.name
    }

    /// The most that `cases` reach. It is empty if nothing has needed this validator so far.
    pub fn bounds(&self, cases: &[&Case]) -> Result<Vec<Bound>> {
        let Some(Ok(drawer)) = self.opened.get() else { return Ok(Vec::new()) };
        let mut inputs =
            Vec::from_iter(cases.iter().map(|it| (it.input_bytes(), &*it.files.input)));
        inputs.sort_by_key(|&(bytes, _)| Reverse(bytes));
        let mut bounds: Vec<Bound> = Vec::new();
        for part in inputs.chunk_by(|left, _| left.0 <= SHORT_BYTES) {
            let before = bounds;
            bounds = self.measure(drawer, &Vec::from_iter(part.iter().map(|it| it.1)))?;
            for (bound, before) in bounds.iter_mut().zip(before) {
                bound.reached = bound.reached.max(before.reached);
            }
            if bounds.iter().all(|bound| bound.reached == bound.limit) {
                break;
            }
        }
        Ok(bounds)
    }

    fn measure(&self, drawer: &Drawer, inputs: &[&Path]) -> Result<Vec<Bound>> {
        let stamps = inputs.iter().map(|path| Fingerprint::of_stamp(path));
        let key = stamps.fold(drawer.fingerprint(), Fingerprint::join);
        let record = self.memory.join(format!("{key:.24}"));
        if let Some(known) = read_record(&record) {
            return Ok(known);
        }
        let bounds = drawer.measure(inputs)?;
        write_record(&record, &bounds).map(|()| bounds)
    }

    /// Sizes grow as the logarithm of the limits do.
    fn moderate_size(&self) -> u64 {
        *self.moderate_size.get_or_init(|| {
            let bounds =
                self.drawer().and_then(|it| self.measure(it, &[]).ok()).unwrap_or_default();
            let limit = bounds.iter().map(|it| it.limit as f64).fold(MODERATE, f64::max);
            (100.0 * MODERATE.log(limit)) as u64
        })
    }

    fn shape(&self, variant: usize) -> Option<Shape> {
        let varied = self.varied.lock().unwrap();
        self.drawer()?.shapes().iter().chain(&*varied).nth(variant).cloned()
    }

    fn no_input(&self) -> Error {
        Fault::new(self.name(), Trouble::PrintedNothing, OnFailure::Ignore).into()
    }

    fn largest(&self, recipe: Recipe) -> Result<Vec<u8>> {
        fs::create_dir_all(&self.memory)?;
        let file = tempfile::NamedTempFile::new_in(&self.memory)?.into_temp_path();
        self.write(recipe, &file).and_then(|()| Ok(fs::read(&file)?))
    }
}

impl Source for Validator {
    fn origin(&self) -> Origin {
        Origin::Limits
    }

    fn standing(&self) -> Standing {
        let guesses = self.drawer().is_some_and(Drawer::guesses_a_bound);
        if guesses { Standing::Guessed } else { Standing::Drawn }
    }

    fn programs(&self) -> Vec<&Helper> {
        vec![&self.opener]
    }

    fn version(&self) -> Fingerprint {
        self.drawer().map(Drawer::fingerprint).unwrap_or_default()
    }

    fn fixed(&self) -> Result<Vec<Fixed>> {
        let shapes = self.drawer().map_or(&[][..], Drawer::shapes).iter().enumerate();
        let fixed = |(variant, shape): (usize, &Shape)| Fixed {
            stem: shape.name().to_owned(),
            is_single: true,
            recipe: Recipe { variant, seed: 1, length: LARGEST, value: 0 },
            is_largest: true,
            ..Fixed::default()
        };
        Ok(shapes.map(fixed).collect())
    }

    /// Not if the user's own cases reach every bound.
    fn adds_to(&self, judged: &[&Case]) -> bool {
        let is_own = |case: &&Case| {
            matches!(case.origin, Origin::Own | Origin::Generated) && case.group != Group::Hunt
        };
        _ = self.drawer();
        let own = Vec::from_iter(judged.iter().copied().filter(is_own));
        match self.bounds(&own).unwrap_or_default() {
            bounds if bounds.is_empty() => !self.has_generator,
            bounds => bounds.iter().any(|bound| bound.reached < bound.limit),
        }
    }

    fn tiny_runs(&self) -> Option<u64> {
        (!self.has_generator && self.drawer().is_some()).then_some(TINY_RUNS)
    }

    fn drawn(&self, rng: &mut Rng, turn: u64) -> Recipe {
        let largest = match turn {
            ..TINY_RUNS => self.moderate_size() / 8,
            256.. if turn % 32 == 1 => 100,
            _ if turn % 2 == 0 => self.moderate_size() / 3,
            _ => self.moderate_size(),
        };
        Recipe { seed: rng.seed(), length: rng.below(largest + 1), ..Recipe::default() }
    }

    fn smaller(&self, rng: &mut Rng, attempt: u64, _than: Option<Recipe>) -> Recipe {
        self.drawn(rng, attempt % 256)
    }

    fn fewest_distinct(&self, _runs: u64) -> u64 {
        0
    }

    fn make(&self, recipes: &[Recipe], _time: Option<Duration>) -> Vec<Result<Vec<u8>>> {
        let small = recipes.iter().filter(|recipe| recipe.length != LARGEST);
        let wanted = Vec::from_iter(small.map(|it| (it.seed.into(), it.length as u32)));
        let drawn = self.drawer().filter(|_| !wanted.is_empty()).map(|it| it.small(&wanted));
        let mut drawn = drawn.into_iter().flatten().flatten();
        let make = |&recipe: &Recipe| match recipe.length {
            LARGEST => self.largest(recipe),
            _ => drawn.next().flatten().ok_or_else(|| self.no_input()),
        };
        recipes.iter().map(make).collect()
    }

    fn write(&self, recipe: Recipe, path: &Path) -> Result<()> {
        if recipe.length != LARGEST {
            return write(path, &self.make_one(recipe)?);
        }
        let both = self.drawer().zip(self.shape(recipe.variant));
        let drawn = both.map(|(drawer, shape)| drawer.draw(&shape, 1.0, recipe.seed.into(), path));
        drawn.transpose()?.flatten().map(drop).ok_or_else(|| self.no_input())
    }

    fn neighbour(&self, rng: &mut Rng, of: Recipe) -> Option<Recipe> {
        let drawer = self.drawer()?;
        let shape = drawer.mutate(&self.shape(of.variant)?, rng.seed().into());
        let mut varied = self.varied.lock().unwrap();
        varied.push(shape);
        Some(Recipe { variant: drawer.shapes().len() + varied.len() - 1, seed: rng.seed(), ..of })
    }

    fn batch(&self) -> usize {
        BATCH
    }

    fn label(&self, Recipe { variant, seed, length, .. }: Recipe) -> Label {
        let program = self.name().to_owned();
        match self.shape(variant).filter(|_| length == LARGEST) {
            Some(shape) => Label::Shaped(program, shape.name().to_owned(), seed),
            None => Label::Sized(program, seed, length),
        }
    }

    /// The real validator has the last word, and now and then it differs from its stand-in.
    fn on_invalid(&self) -> OnFailure {
        OnFailure::Ignore
    }
}
