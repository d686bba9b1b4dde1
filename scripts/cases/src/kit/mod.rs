//! Asks a generator or a validator that is written on the kit for many things in one process.

mod protocol;

use std::fmt::Write;
use std::time::Duration;

use anyhow::Result;
use boj_judge::{Input, Program, Run};
use boj_workspace::Role;

pub use self::protocol::{Choice, Reply, Shape, Trace};
use self::protocol::{FLAG, GREETING};
use crate::notes::Trouble;
use crate::program::Helper;
use crate::source::Recipe;

/// A generator on the kit.
#[derive(Clone)]
pub struct Kit {
    program: Helper,
    pub shapes: Vec<Shape>,
}

impl Kit {
    /// `None` for a plain generator, which may do anything with the extra argument.
    pub(crate) fn open(program: &Helper) -> Result<Option<Self>> {
        if !program.program()?.is_rust() {
            return Ok(None);
        }
        let kit = Self { program: program.clone(), shapes: Vec::new() };
        let run = kit.ask("shapes\n")?;
        if !run.stdout.windows(GREETING.len()).any(|window| window == GREETING) {
            return Ok(None);
        }
        let shapes = kit.understand(&run, protocol::parse_shapes)?;
        Ok((!shapes.is_empty()).then_some(Self { shapes, ..kit }))
    }

    #[must_use]
    pub fn within(&self, time: Option<Duration>) -> Self {
        Self { program: self.program.within(time), shapes: self.shapes.clone() }
    }

    /// The shapes that are marked for stress, or all if none is.
    pub(crate) fn for_stress(&self) -> Vec<usize> {
        let is_any_marked = self.shapes.iter().any(|shape| shape.for_stress);
        (0..self.shapes.len()).filter(|&it| self.shapes[it].for_stress == is_any_marked).collect()
    }

    pub(crate) fn make(&self, recipes: &[Recipe]) -> Result<Vec<Vec<u8>>> {
        Ok(self.request("make", recipes)?.into_iter().map(|reply| reply.input).collect())
    }

    /// Makes an input again, with the choices behind it.
    pub fn record(&self, recipe: Recipe) -> Option<Reply> {
        self.request("record", &[recipe]).ok()?.pop()
    }

    /// What `shape` makes of each sequence of choices, less those that it turns down.
    pub fn replay(&self, shape: usize, sequences: impl Iterator<Item = Vec<i128>>) -> Vec<Reply> {
        let mut requests = String::new();
        for choices in sequences {
            _ = write!(requests, "replay {shape}");
            choices.iter().for_each(|choice| _ = write!(requests, " {choice}"));
            requests.push('\n');
        }
        self.replies(&requests).unwrap_or_default()
    }

    fn request(&self, verb: &str, recipes: &[Recipe]) -> Result<Vec<Reply>> {
        let mut requests = String::new();
        for Recipe { variant, seed, length, value } in recipes {
            _ = writeln!(requests, "{verb} {variant} {seed} {length} {value}");
        }
        let replies = self.replies(&requests)?;
        if replies.len() != recipes.len() {
            return Err(self.program.fault(Trouble::QuitEarly).into());
        }
        Ok(replies)
    }

    fn replies(&self, requests: &str) -> Result<Vec<Reply>> {
        self.understand(&self.ask(requests)?, protocol::parse_replies)
    }

    fn ask(&self, requests: &str) -> Result<Run> {
        self.program.run(&["1".into(), "1".into(), FLAG.into()], Input::Bytes(requests.as_bytes()))
    }

    fn understand<T>(&self, run: &Run, parse: fn(&[u8]) -> Option<T>) -> Result<T> {
        if run.failure.is_some() {
            return Err(self.program.failure(Role::Generator, run).into());
        }
        let parsed = run.stdout.strip_prefix(GREETING).and_then(parse);
        parsed.ok_or_else(|| self.program.fault(Trouble::PrintsByItself).into())
    }
}

/// Whether `validator` is on the kit and, in one process, accepts all of `inputs`.
pub fn accepts_all(validator: &Helper, inputs: &[&[u8]]) -> bool {
    if !validator.program().is_ok_and(Program::is_rust) || inputs.iter().any(|it| it.contains(&0)) {
        return false;
    }
    let batch: Vec<u8> = inputs.iter().flat_map(|it| it.iter().chain(&[0])).copied().collect();
    let run = validator.run(&[FLAG.into()], Input::Bytes(&batch));
    run.is_ok_and(|run| run.failure.is_none() && run.stdout == GREETING)
}
