//! The inputs of a problem in an archive: files, generators that take a seed, and those that do not.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use boj_files::{CleanText, Fingerprint};
use boj_judge::{Cases, Priority};
use boj_workspace::ArchivedProblem;

use crate::case::{Case, Origin, Standing, Trust};
use crate::notes::{Fault, OnFailure, Trouble};
use crate::program::Helper;
use crate::rng::Rng;
use crate::source::{Fixed, Recipe, Source};
use crate::words::Label;

/// The archive's format allows no larger fixed input.
const LARGEST_FILE: u64 = 2 << 20;
/// Its fixed inputs are mostly tiny too, so their turn comes soon.
const TINY_RUNS: u64 = 16;
/// The fixed cases that the seeded generators make together, and the least that each makes.
const SEEDED_CASES: usize = 12;
const SEEDED_CASES_EACH: usize = 3;

/// A recipe's variant is an index into `providers`.
pub struct Archive {
    /// The seeded ones come last.
    providers: Vec<(boj_judge::Case, Provider)>,
    seeded: usize,
}

enum Provider {
    /// `boj new` copies the samples, so a fixture may have the same input.
    File {
        is_fixture: bool,
    },
    Single(Helper),
    Seeded(Helper),
    Empty,
}

impl Archive {
    pub fn new(
        problem: &ArchivedProblem,
        fixtures: &Cases,
        helper: impl Fn(&Path, Priority) -> Helper,
    ) -> Self {
        let answered = fixtures.found.iter().filter(|case| case.expected.is_some());
        let own: HashSet<Fingerprint> = answered.filter_map(content).collect();
        let named = |path: &Path| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            boj_judge::Case { name, input: path.into(), expected: None, check: Default::default() }
        };
        let mut providers = Vec::new();
        for case in &problem.fixed {
            let is_fixture = content(case).is_some_and(|content| own.contains(&content));
            providers.push((case.clone(), Provider::File { is_fixture }));
        }
        for case in &problem.single_generators {
            providers
                .push((case.clone(), Provider::Single(helper(&case.input, Priority::RunTime))));
        }
        if problem.is_output_only {
            providers.push((named(Path::new("no_input")), Provider::Empty));
        }
        for path in &problem.generators {
            providers.push((named(path), Provider::Seeded(helper(path, Priority::BuildTime))));
        }
        Self { providers, seeded: problem.generators.len() }
    }

    fn input(&self, recipe: Recipe, time: Option<Duration>) -> Result<Vec<u8>> {
        let (case, provider) = &self.providers[recipe.variant];
        match provider {
            Provider::Seeded(it) => it.within(time).generate(&[recipe.seed.to_string().into()]),
            Provider::Single(it) => it.generate(&[]),
            Provider::File { .. } => read(&case.input).map_err(|error| {
                let trouble = Trouble::Unusable(format!("{error:#}"));
                Fault::new(&case.name, trouble, OnFailure::Note).into()
            }),
            Provider::Empty => Ok(Vec::new()),
        }
    }
}

impl Source for Archive {
    fn origin(&self) -> Origin {
        Origin::Archive
    }

    fn standing_of(&self, recipe: Recipe) -> Standing {
        let is_seeded = matches!(self.providers[recipe.variant].1, Provider::Seeded(_));
        if is_seeded { Standing::Tentative } else { Standing::Firm }
    }

    fn answer_file(&self, recipe: Recipe) -> Option<&Path> {
        self.providers[recipe.variant].0.expected.as_deref()
    }

    fn stored(&self) -> Result<Vec<Case>> {
        let files = self.providers.iter().filter(|(case, provider)| {
            matches!(provider, Provider::File { is_fixture: false }) && case.expected.is_some()
        });
        Ok(files.map(|(case, _)| Case::saved(case, Origin::Archive, Trust::ArchiveFile)).collect())
    }

    fn programs(&self) -> Vec<&Helper> {
        let programs = self.providers.iter().filter_map(|(_, provider)| match provider {
            Provider::Single(program) | Provider::Seeded(program) => Some(program),
            Provider::File { .. } | Provider::Empty => None,
        });
        programs.collect()
    }

    fn version(&self) -> Fingerprint {
        let start = Fingerprint::of(format!("{:?}", self.fixed().ok()));
        let cases = self.providers.iter().map(|(case, _)| case);
        let files = cases.flat_map(|case| case.expected.iter().chain([&case.input]));
        files.fold(start, |version, path| version.join(Fingerprint::of_stamp(path)))
    }

    fn fixed(&self) -> Result<Vec<Fixed>> {
        let each = (SEEDED_CASES / self.seeded.max(1)).max(SEEDED_CASES_EACH) as u32;
        let mut all = Vec::new();
        for (variant, (case, provider)) in self.providers.iter().enumerate() {
            let is_single = !matches!(provider, Provider::Seeded(_));
            let is_stored = matches!(provider, Provider::File { is_fixture }
                if *is_fixture || case.expected.is_some());
            all.extend((1..=if is_single { 1 } else { each }).map(|seed| Fixed {
                stem: case.name.clone(),
                is_single,
                recipe: Recipe { variant, seed, ..Recipe::default() },

                is_stored,
                is_largest: false,
            }));
        }
        Ok(all)
    }

    fn tiny_runs(&self) -> Option<u64> {
        (self.seeded > 0).then_some(TINY_RUNS)
    }

    /// The generators take turns.
    fn drawn(&self, rng: &mut Rng, turn: u64) -> Recipe {
        let variant = self.providers.len() - self.seeded + (turn % self.seeded as u64) as usize;
        Recipe { variant, seed: rng.seed(), ..Recipe::default() }
    }

    fn make(&self, recipes: &[Recipe], time: Option<Duration>) -> Vec<Result<Vec<u8>>> {
        let make = |&recipe: &Recipe| {
            self.input(recipe, time).map_err(|error| Fault::making(error, self.label(recipe)))
        };
        recipes.iter().map(make).collect()
    }

    fn label(&self, Recipe { variant, seed, .. }: Recipe) -> Label {
        match &self.providers[variant] {
            (_, Provider::Seeded(it)) => Label::Seeded(it.name.clone(), seed),
            (_, Provider::Single(it)) => Label::Named(it.name.clone()),
            (case, _) => Label::Named(case.name.clone()),
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(CleanText::open(path)?.into_bytes()?)
}

fn content(case: &boj_judge::Case) -> Option<Fingerprint> {
    case.input.metadata().ok().filter(|file| file.len() <= LARGEST_FILE)?;
    read(&case.input).ok().map(Fingerprint::of)
}
