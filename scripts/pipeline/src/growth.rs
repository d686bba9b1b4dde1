//! Times a solution and the reference on the validator's inputs, at rising sizes.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use boj_cases::sources::Validator;
use boj_draw::{Bound, Drawer, Shape};
use boj_files::Fingerprint;
use boj_judge::{Input, Limits, Program, Run, Verdict};
use boj_trace::{Growth, Sample};
use tempfile::TempDir;

use crate::build::Solution;
use crate::event::Event;
use crate::supply::CaseSupply;
use crate::words::{Error, Note};

/// The shapes are set against each other at these scales, until one of them takes some time.
const TRIAL_SCALES: [f64; 3] = [1.0 / 256.0, 1.0 / 16.0, 1.0];
const TRIAL_TIME: Duration = Duration::from_millis(500);
/// A run as short as this is mostly chance, so the best of three counts.
const SHORT_RUN: Duration = Duration::from_millis(100);

pub struct Grown {
    /// The kind of input that was used.
    pub shape: String,
    /// Those that the validator names. They all grow together.
    pub sizes: Vec<Bound>,
    pub solution: Growth,
    pub reference: Option<Growth>,
    pub time_limit: Duration,
}

impl Grown {
    pub fn of(cases: &CaseSupply<'_>, solution: &Solution) -> Result<Self> {
        let (plan, program) = (cases.plan, &solution.program);
        ensure!(!plan.is_interactive(), Error::GrowthOfDialogue);
        (cases.observer)(Event::BuildingHelpers);
        let drawer = cases.validator().and_then(Validator::drawer).context(Error::NoDrawer)?;
        (cases.observer)(Event::Growing);
        let trials = Trials { cases, drawer, folder: tempfile::tempdir()? };
        let shape = trials.slowest_shape(program)?;
        let reference = cases.oracle.references.iter().find_map(|it| it.program().ok());
        Ok(Self {
            shape: shape.name().to_owned(),
            sizes: drawer.measure(&[])?,
            solution: trials.growth(program, shape, true)?,
            reference: reference.map(|it: &Program| trials.growth(it, shape, false)).transpose()?,
            time_limit: plan.limits_for(program).time,
        })
    }
}

struct Trials<'a> {
    cases: &'a CaseSupply<'a>,
    drawer: &'a Drawer,
    folder: TempDir,
}

impl<'a> Trials<'a> {
    /// Holds the input that was drawn last.
    fn input(&self) -> PathBuf {
        self.folder.path().join("input")
    }

    /// Gives the sum of the sizes that were reached.
    fn draw(&self, shape: &Shape, scale: f64) -> Result<Option<f64>> {
        let sizes = self.drawer.draw(shape, scale, 1, &self.input())?;
        Ok(sizes.map(|sizes: Vec<Bound>| sizes.iter().map(|it: &Bound| it.reached as f64).sum()))
    }

    fn run(&self, program: &Program, at_most: Duration) -> Result<Run> {
        let limits = self.cases.plan.limits_for(program);
        let limits = Limits { time: limits.time.min(at_most), ..limits };
        program.run(&[], Input::File(&self.input()), limits)
    }

    /// An earlier shape is the more usual, so a later one has to be clearly slower.
    fn slowest_shape(&self, program: &Program) -> Result<&'a Shape> {
        let (shapes, mut start) = (self.drawer.shapes(), Duration::MAX);
        let mut slowest = shapes.first().context(Error::NoDrawer)?;
        for scale in TRIAL_SCALES {
            let (mut longest, mut largest) = (None::<Duration>, 0.0);
            for shape in shapes {
                // Some shapes stay below the limits.
                let Some(size) = self.draw(shape, scale)?.filter(|&it| it >= largest / 2.0) else {
                    continue;
                };
                let run = self.run(program, TRIAL_TIME)?;
                if longest.is_none_or(|it: Duration| run.cpu > it * 3 / 2 + SHORT_RUN / 5) {
                    (slowest, longest) = (shape, Some(run.cpu));
                }
                if run.failure == Some(Verdict::Tle) {
                    return Ok(slowest);
                }
                (largest, start) = (size.max(largest), start.min(run.cpu));
            }
            if longest.is_some_and(|it: Duration| it > start + SHORT_RUN) {
                break;
            }
        }
        Ok(slowest)
    }

    fn growth(&self, program: &Program, shape: &Shape, is_users: bool) -> Result<Growth> {
        let (mut seen, mut has_failed) = (HashSet::new(), false);
        Growth::measure(|scale: f64| {
            // Under a small limit, many scales give the same input.
            if self.draw(shape, scale)?.is_none()
                || !seen.insert(Fingerprint::of_file(&self.input())?)
            {
                return Ok(Sample::Missing);
            }
            let Run { mut cpu, failure, message, .. } = self.run(program, Duration::MAX)?;
            for _ in 0..if failure.is_none() && cpu < SHORT_RUN { 2 } else { 0 } {
                cpu = cpu.min(self.run(program, Duration::MAX)?.cpu);
            }
            Ok(match failure {
                None => Sample::Took(cpu.as_secs_f64() * 1000.0),
                Some(Verdict::Tle) => Sample::Stopped(cpu.as_secs_f64() * 1000.0),
                Some(_) => {
                    if is_users && !std::mem::replace(&mut has_failed, true) {
                        self.cases.note(&Note::FailedAtScale(scale * 100.0, message));
                    }
                    Sample::Missing
                }
            })
        })
    }
}
