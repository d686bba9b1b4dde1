//! One run of a validator, in which each read is drawn by its rule and written down.

mod numbers;
mod styles;
mod words;

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use kit::host::Verb;

use crate::library::{Ask, Input, Reply};
use crate::model::{Id, Model, OPEN, Plan, ROUNDS, Scope};
use crate::noise::Noise;

const SPARE_STEPS: u64 = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    /// The validator objected, on this line of its source.
    Check(u32),
    TooLong,
    /// It crashed.
    Deadly,
}

#[derive(Default)]
pub struct Attempt {
    pub text: Vec<u8>,
    pub failure: Option<Failure>,
    pub tracks: Vec<Track>,
    /// The values drawn and the checks passed.
    pub steps: u64,
    /// The lines of the checks that passed.
    pub checks: Vec<u32>,
    /// A rule needed to know how many values were to come, which only an earlier run can tell.
    pub lacks_counts: bool,
}

/// What a place has drawn in one attempt.
#[derive(Clone, Default)]
pub struct Track {
    pub count: i128,
    pub last: i128,
    pub least: i128,
    pub most: i128,
    /// The widest range that it was given.
    pub low: i128,
    pub high: i128,
    /// A higher cap would allow more.
    pub is_capped: bool,
    /// The step and the line of its latest value.
    pub step: u64,
    pub line: i128,
    /// The most columns in a line.
    pub width: i128,
    /// The length of each finished block.
    blocks: Vec<i128>,
    block: Block,
    rounds_left: Option<i128>,
    forms: Option<Rc<words::Forms>>,
}

/// The values of one [`Scope`].
#[derive(Clone, Default)]
struct Block {
    index: i128,
    first_line: i128,
    /// What a law carries from value to value.
    state: i128,
    numbers: Vec<i128>,
    words: Vec<Range<usize>>,
    seen: HashSet<Vec<u8>>,
}

impl Track {
    fn end_block(&mut self) {
        if self.block.index > 0 {
            self.blocks.push(std::mem::take(&mut self.block).index);
        }
    }
}

impl Attempt {
    pub fn is_valid(&self) -> bool {
        self.failure.is_none()
    }

    pub fn count(&self, id: Id) -> i128 {
        self.tracks.get(id).map_or(0, |track| track.count)
    }

    pub fn most(&self, id: Id) -> i128 {
        self.tracks.get(id).map_or(0, |track| track.most)
    }

    /// The places that were drawn, the latest first.
    pub fn latest(&self) -> Vec<Id> {
        let mut ids = Vec::from_iter((0..self.tracks.len()).filter(|&id| self.count(id) > 0));
        ids.sort_by_key(|&id| std::cmp::Reverse(self.tracks[id].step));
        ids
    }
}

/// What decides an attempt, besides its plan.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub seed: u64,
    /// In bytes.
    pub room: usize,
    /// How often each of the first lines was drawn again.
    pub redrawn: &'a [u64],
    /// From a run with the same plan and draws, or empty.
    pub earlier: &'a [Track],
}

pub struct Drawing<'a> {
    model: &'a mut Model,
    plan: &'a Plan,
    setup: Setup<'a>,
    noise: Noise,
    made: Attempt,
    line: i128,
    column: i128,
    /// The closing value, while its line lasts.
    closing: Option<&'a str>,
    is_over: bool,
    /// The other end of the edge whose tail was drawn.
    head: i128,
}

impl<'a> Drawing<'a> {
    pub fn new(model: &'a mut Model, plan: &'a Plan, setup: Setup<'a>) -> Self {
        let noise = Noise(setup.seed).and(0);
        let (made, line, column, closing, is_over, head) = Default::default();
        Self { model, plan, setup, noise, made, line, column, closing, is_over, head }
    }

    pub fn finish(mut self) -> Attempt {
        self.made.tracks.resize(self.model.places.len(), Track::default());
        self.made.tracks.iter_mut().for_each(Track::end_block);
        self.made
    }

    fn fail<T>(&mut self, failure: Failure) -> Option<T> {
        self.made.failure.get_or_insert(failure);
        None
    }

    fn write(&mut self, text: &[u8]) -> Option<()> {
        self.made.text.extend_from_slice(text);
        match text {
            _ if self.is_over => return self.fail(Failure::Check(0)),
            _ if self.made.text.len() > self.setup.room => return self.fail(Failure::TooLong),
            b"\n" => (self.line, self.column, self.closing) = (self.line + 1, 0, None),
            b" " => self.column += 1,
            _ => {}
        }
        Some(())
    }

    /// Counts one round of the loop at a site, and says whether it is the one that ends it.
    fn is_last_round(&mut self, id: Id) -> Option<bool> {
        let left = match self.made.tracks[id].rounds_left {
            Some(left) => left,
            None => self.pick(id + ROUNDS, 0, OPEN)?,
        };
        self.made.tracks[id].rounds_left = (left > 0).then_some(left - 1);
        Some(left == 0)
    }

    fn closing(&mut self, id: Id) -> Option<&'a str> {
        if let (None, Some(closing)) = (self.closing, &self.plan[id].closing) {
            self.closing = self.is_last_round(id)?.then_some(closing);
        }
        self.closing
    }

    fn number(&mut self, id: Id, low: i128, high: i128) -> Option<i128> {
        match self.closing(id) {
            Some(closing) => Some(closing.parse().unwrap_or(0).max(low).min(high)),
            None => self.pick(id, low, high),
        }
    }
}

impl Input for Drawing<'_> {
    fn model(&mut self) -> &mut Model {
        self.model
    }

    fn answer(&mut self, ask: Ask<'_>) -> Option<Reply<'_>> {
        if self.made.failure.is_some() {
            return None;
        }
        if self.made.tracks.len() < self.model.places.len() {
            self.made.tracks.resize(self.model.places.len(), Track::default());
        }
        match ask {
            Ask::Integer(id, low, high) => {
                let (value, mut digits) = (self.number(id, low, high)?, itoa::Buffer::new());
                let text = match i64::try_from(value) {
                    Ok(quick) => digits.format(quick),
                    Err(_) => digits.format(value),
                };
                self.write(text.as_bytes())?;
                return Some(Reply::Integer(value));
            }
            Ask::Real(id, real) => {
                let (digits, low, high) = real.scaled();
                let value = self.number(id, low, high)? as f64 / 10_i64.pow(digits) as f64;
                self.write(format!("{value:.*}", digits as usize).as_bytes())?;
                return Some(Reply::Real(value));
            }
            Ask::Word(id, verb, pattern) => {
                let word = self.word(id, verb, pattern)?;
                self.write(if verb == Verb::Line { b"\n" } else { b"" })?;
                return Some(Reply::Word(&self.made.text[word]));
            }
            Ask::Take(id, text) => {
                let is_taken = self.pick(id, 0, 1)? == 1;
                self.write(if is_taken { text } else { b"" })?;
                return Some(Reply::Integer(is_taken.into()));
            }
            Ask::AtEnd(id) => {
                self.is_over = self.is_over || self.is_last_round(id)?;
                return Some(Reply::Integer(self.is_over.into()));
            }
            Ask::AtLineEnd(id) => return Some(Reply::Integer(self.is_last_round(id)?.into())),
            Ask::Exact(text) => self.write(text)?,
            Ask::End => self.is_over = true,
            Ask::Failed(line, _) => self.fail(Failure::Check(line))?,
            // A validator may take quadratic time, and no clock is to decide on an input.
            Ask::Passed(_) if self.made.steps > 2 * self.setup.room as u64 + SPARE_STEPS => {
                self.fail(Failure::TooLong)?
            }
            Ask::Passed(line) => {
                self.made.steps += 1;
                if !self.made.checks.contains(&line) {
                    self.made.checks.push(line);
                }
            }
            Ask::NextTest => {
                let tracks = self.made.tracks.iter_mut().enumerate();
                let of_test = tracks.filter(|(id, _)| self.plan[*id].scope == Scope::Test);
                of_test.for_each(|(_, track)| track.end_block());
            }
        }
        Some(Reply::Done)
    }
}
