//! Makes a failing input small, keeping it valid and failing in the same way.
//!
//! Three methods take turns until none helps or time is up: replaying a generator's choices with
//! edits, editing the text under the validator, and drawing fresh small inputs, which escapes
//! where every single edit loses the failure. A puzzle also has its blanks filled in.

mod blanks;
mod choices;
mod edit;
mod numbers;
mod size;
#[cfg(test)]
mod tests;
mod text;

use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

use boj_cases::deadline::Deadline;
use boj_cases::kit::{Kit, Reply, Trace};
use boj_files::Fingerprint;
use boj_judge::parallel;

use self::blanks::Blank;
use self::edit::Edit;
use self::size::Size;
use self::text::Text;
use crate::schedule::Pick;

/// An input that keeps a helper busy for longer is given up.
pub const HELPER_TIME: Duration = Duration::from_secs(2);
/// Candidates are made a batch at a time; a batch holds about this many bytes of input at most.
const BATCH_BYTES: usize = 1 << 20;
/// How many fresh inputs are drawn before any edit, and how many in all. A plain generator costs a
/// process for each.
const BATCHED_DRAWS: Range<u64> = 64..1500;
const SINGLE_DRAWS: Range<u64> = 32..96;
/// How many of those are run, the smallest first.
const FRESH_RUNS: usize = 400;

/// Groups of edits. Of each group, the first that keeps the failure is taken.
type Moves<'a, T> = Box<dyn Iterator<Item = Vec<Edit<T>>> + 'a>;
type Pass<State, T> = fn(&State) -> Moves<'_, T>;

/// Gives evidence for an input that is valid and fails in the same way.
type Fails<'a, F> = &'a (dyn Fn(&[u8], Made) -> Option<F> + Sync);

/// Tells how likely an input is to be valid, and so what to check first.
#[derive(Clone, Copy, PartialEq)]
pub enum Made {
    Generated,
    Edited,
}

/// Evidence of a failure.
pub trait Answered {
    /// The right output, if it is known.
    fn answer(&self) -> Option<&[u8]>;
}

/// A failing input, with `F` as the evidence.
#[derive(Clone)]
pub struct Counterexample<'a, F> {
    pub input: Vec<u8>,
    pub failure: F,
    /// The recipe that it, or its ancestor, came from.
    pub pick: Pick<'a>,
}

pub struct Shrinker<'a, 'b, F> {
    fails: Fails<'b, F>,
    on_smaller: &'b (dyn Fn(&[u8]) + Sync),
    jobs: usize,
    deadline: Deadline,
    best: Counterexample<'a, F>,
    size: Size,
    blank: Option<Blank>,
    cleared: HashSet<Fingerprint>,
}

impl<'a, 'b, F: Answered + Send + Sync> Shrinker<'a, 'b, F> {
    pub fn new(
        best: Counterexample<'a, F>,
        fails: Fails<'b, F>,
        on_smaller: &'b (dyn Fn(&[u8]) + Sync),
        jobs: usize,
        deadline: Deadline,
    ) -> Self {
        let blank = best.failure.answer().and_then(|answer| Blank::recognize(&best.input, answer));
        let size = Size::of(&best.input, blank.as_ref());
        Self { fails, on_smaller, jobs, deadline, best, size, blank, cleared: HashSet::new() }
    }

    /// `smaller` picks each fresh draw, `batch` at a time. Text is edited only if `validated`.
    pub fn run(
        mut self,
        batch: usize,
        smaller: impl Fn(u64) -> Pick<'a>,
        validated: bool,
    ) -> Counterexample<'a, F> {
        let edit = |shrinker: &mut Self| {
            if validated {
                shrinker.fill_blanks();
            }
            shrinker.shrink_choices();
            if validated {
                shrinker.shrink_text();
            }
        };
        let draws = if batch == 1 { SINGLE_DRAWS } else { BATCHED_DRAWS };
        let end = self.deadline;
        // A slow generator or a large input can use up any time, so each stage has its share.
        self.deadline = end.part(0.6);
        self.draw_fresh(batch, &smaller, 0..draws.start, end.part(0.1));
        edit(&mut self);
        let unfinished = self.is_late();
        self.deadline = end.part(0.85);
        let replaced = self.draw_fresh(batch, &smaller, draws, end.part(0.7));
        self.deadline = end;
        if replaced {
            edit(&mut self);
        } else if unfinished && validated {
            self.shrink_text();
        }
        self.best
    }

    /// Whether a fresh input took the best one's place.
    fn draw_fresh(
        &mut self,
        batch: usize,
        smaller: &impl Fn(u64) -> Pick<'a>,
        attempts: Range<u64>,
        drawing: Deadline,
    ) -> bool {
        let picks: Vec<Pick> = attempts.map(smaller).collect();
        let batches: Vec<&[Pick]> = picks.chunks(batch).collect();
        let drawn = parallel::map(batches.len(), self.jobs, |index| {
            let picks = if drawing.has_passed() { &[] } else { batches[index] };
            let inputs = Pick::make_all(picks, Some(HELPER_TIME));
            let sized = inputs.into_iter().zip(picks).filter_map(|(input, pick)| {
                let input = input.ok()?;
                Some((self.size_of(&input), input, *pick)).filter(|drawn| drawn.0 < self.size)
            });
            sized.collect::<Vec<_>>()
        });
        let mut drawn: Vec<(Size, Vec<u8>, Pick)> = drawn.into_iter().flatten().collect();
        drawn.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        drawn.dedup_by(|a, b| a.1 == b.1);
        // Spread over all sizes, since the very smallest inputs are seldom enough to fail.
        let step = drawn.len().div_ceil(FRESH_RUNS).max(1);
        let drawn: Vec<_> = drawn.iter().step_by(step).collect();
        let taken =
            self.offer(Made::Generated, &drawn.iter().map(|it| &it.1[..]).collect::<Vec<_>>());
        taken.map(|index| self.best.pick = drawn[index].2).is_some()
    }

    fn shrink_choices(&mut self) {
        let Pick { source, recipe } = self.best.pick;
        let Some(generator) = &source.kit().map(|kit| kit.within(Some(HELPER_TIME))) else {
            return;
        };
        let (shape, recorded) = (recipe.variant, generator.record(recipe));
        // A shape with randomness of its own does not repeat itself.
        let Some(reply) = recorded.filter(|reply| reply.input == self.best.input) else { return };
        let trace = self.descend_choices(generator, shape, reply.trace);
        // A shape of a fixed size cannot lose items, but one meant for stress may take them over.
        if !generator.shapes[shape].for_stress {
            let mut others =
                (0..generator.shapes.len()).filter(|&it| generator.shapes[it].for_stress);
            let moved = others.find_map(|other| {
                let replies = generator.replay(other, choices::transplants(&trace));
                Some((other, self.offer_replies(replies, &trace)?))
            });
            if let Some((other, trace)) = moved {
                self.descend_choices(generator, other, trace);
            }
        }
    }

    fn descend_choices(&mut self, generator: &Kit, shape: usize, trace: Trace) -> Trace {
        self.descend(trace, &choices::PASSES, |shrinker, trace, edits| {
            let replays = edits.iter().map(|edit| choices::edited(trace, edit));
            shrinker.offer_replies(generator.replay(shape, replays), trace)
        })
    }

    fn offer_replies(&mut self, mut replies: Vec<Reply>, current: &Trace) -> Option<Trace> {
        let to_beat = (self.size, current.complexity());
        replies.retain(|reply| (self.size_of(&reply.input), reply.trace.complexity()) < to_beat);
        let taken = self
            .offer(Made::Generated, &replies.iter().map(|it| &it.input[..]).collect::<Vec<_>>())?;
        Some(replies.swap_remove(taken).trace)
    }

    fn fill_blanks(&mut self) {
        let puzzle =
            |it: &Self| Some(it.blank.as_ref()?.puzzle(&it.best.input, it.best.failure.answer()?));
        let Some(start) = puzzle(self) else { return };
        self.descend(start, &[blanks::fill_in], |shrinker, current, edits| {
            let inputs: Vec<Vec<u8>> = edits.iter().map(|edit| current.edited(edit)).collect();
            shrinker.offer(Made::Edited, &inputs.iter().map(Vec::as_slice).collect::<Vec<_>>())?;
            puzzle(shrinker)
        });
    }

    fn shrink_text(&mut self) {
        let Ok(input) = std::str::from_utf8(&self.best.input) else { return };
        self.descend(Text::parse(input), &text::PASSES, |shrinker, text, edits| {
            let mut inputs: Vec<String> = edits.iter().map(|edit| text.edited(edit)).collect();
            inputs.retain(|input| shrinker.size_of(input.as_bytes()) < shrinker.size);
            let taken = shrinker
                .offer(Made::Edited, &inputs.iter().map(String::as_bytes).collect::<Vec<_>>());
            taken.map(|index| Text::parse(&inputs[index]))
        });
    }

    /// Repeats the passes until a whole round gains nothing. After a gain a pass goes on from the
    /// same step, so that what it has just tried in vain is not tried again at once.
    fn descend<State, T>(
        &mut self,
        mut state: State,
        passes: &[Pass<State, T>],
        attempt: impl Fn(&mut Self, &State, &[Edit<T>]) -> Option<State>,
    ) -> State {
        let mut gained = true;
        while std::mem::take(&mut gained) {
            for pass in passes {
                let mut step = 0;
                while let Some(next) = self.advance(&state, pass(&state), &mut step, &attempt) {
                    (state, gained) = (next, true);
                }
            }
        }
        state
    }

    fn advance<State, T>(
        &mut self,
        state: &State,
        moves: Moves<T>,
        step: &mut usize,
        attempt: &impl Fn(&mut Self, &State, &[Edit<T>]) -> Option<State>,
    ) -> Option<State> {
        let batch = (BATCH_BYTES / self.best.input.len().max(1)).max(1);
        let deadline = self.deadline;
        let in_time = || !deadline.has_passed();
        for edits in moves.take_while(|_| in_time()).skip(*step) {
            let mut batches = edits.chunks(batch).take_while(|_| in_time());
            if let Some(next) = batches.find_map(|edits| attempt(self, state, edits)) {
                return Some(next);
            }
            *step += 1;
        }
        None
    }

    /// Takes the first of `inputs` that fails, and gives its index.
    fn offer(&mut self, made: Made, inputs: &[&[u8]]) -> Option<usize> {
        let mut offered = HashSet::new();
        let keys = inputs.iter().map(Fingerprint::of).enumerate();
        let untried: Vec<(usize, Fingerprint)> =
            keys.filter(|(_, key)| !self.cleared.contains(key) && offered.insert(*key)).collect();
        // `Some(None)` ends the search with nothing run: the input is the best one, or time is up.
        let found = parallel::first(untried.len(), self.jobs, |turn| {
            let input = inputs[untried[turn].0];
            if input == self.best.input || self.is_late() {
                return Some(None);
            }
            (self.fails)(input, made).map(Some)
        });
        let tried = found.as_ref().map_or(untried.len(), |(turn, _)| *turn);
        self.cleared.extend(untried[..tried].iter().map(|(_, key)| *key));

        let (turn, failure) = found?;
        let index = untried[turn].0;
        if let Some(failure) = failure {
            (self.best.input, self.best.failure) = (inputs[index].to_vec(), failure);
            self.size = self.size_of(&self.best.input);
            (self.on_smaller)(&self.best.input);
        }
        (inputs[index] == self.best.input).then_some(index)
    }

    fn size_of(&self, input: &[u8]) -> Size {
        Size::of(input, self.blank.as_ref())
    }

    fn is_late(&self) -> bool {
        self.deadline.has_passed()
    }
}
