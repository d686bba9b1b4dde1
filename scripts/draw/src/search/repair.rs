//! Changes the rules of the places that were read last, until the validator has no objection.

use super::clue::Clue;
use super::moves::{Daring, moves};
use crate::drawing::{Attempt, Failure};
use crate::model::{Id, LENGTH, PARTS, Plan, Role};
use crate::session::Session;

/// How many places are suspected of a failure.
const SUSPECTS: usize = 14;
/// How many changes may get further without getting past a check.
const HALF_STEPS: usize = 4;

pub struct Goal {
    /// It tries the seeds below this.
    pub seeds: u64,
    pub room: usize,
    /// A valid input does not count unless it has this many bytes.
    pub least: usize,
    pub daring: Daring,
}

impl Goal {
    pub fn small(session: &Session, daring: Daring) -> Self {
        Self { seeds: session.seeds, room: session.small_room, least: 0, daring }
    }

    /// How far an attempt got: whether it is valid, what it reached, and its steps.
    fn progress(&self, attempt: &Attempt) -> [u64; 3] {
        let places = attempt.tracks.iter().filter(|track| track.count > 0).count() as u64;
        let passed =
            attempt.checks.iter().filter(|&&line| attempt.failure != Some(Failure::Check(line)));
        match attempt.failure {
            None => [(attempt.text.len() >= self.least).into(), 0, 0],
            Some(Failure::Check(_)) => [0, places + passed.count() as u64, attempt.steps],
            Some(Failure::TooLong) => [0, places + passed.count() as u64, 0],
            Some(Failure::Deadly) => [0; 3],
        }
    }

    fn score(&self, attempts: &[Attempt]) -> [u64; 3] {
        [0, 1, 2].map(|part| attempts.iter().map(|attempt| self.progress(attempt)[part]).sum())
    }

    fn attempts(&self, session: &mut Session, plan: &Plan) -> Vec<Attempt> {
        (0..self.seeds).map(|seed| session.attempt(plan, seed, self.room)).collect()
    }
}

pub fn repair(session: &mut Session, plan: &Plan, goal: &Goal, effort: u64) -> Option<Plan> {
    let end = session.effort + effort;
    let (mut attempts, mut plan, mut half_steps) = (goal.attempts(session, plan), plan.clone(), 0);
    while let Some((seed, failure)) = (0..).zip(&attempts).find(|(_, it)| !it.is_valid()) {
        let mut best: Option<(Plan, Vec<Attempt>)> = None;
        let clue = Clue::of(session, failure.failure);
        let places = &clue.model.places;
        let mut suspects = failure.latest();
        // An index that is held back makes ranges short.
        let rank = |&id: &Id| if clue.names(id) { 0 } else { 1 + u8::from(places[id].is_index) };
        suspects.sort_by_cached_key(rank);
        suspects.truncate(SUSPECTS);
        half_steps += 1;
        'search: for daring in Daring::ALL.into_iter().filter(|&it| it <= goal.daring) {
            for &id in &suspects {
                let must_grow = goal.least > 0 && places[id].role == Role::Size;
                if must_grow && daring > Daring::Rare {
                    continue;
                }
                for changed in moves(&clue, &plan, failure, id, daring) {
                    if session.effort > end {
                        return None;
                    }
                    let quick = session.attempt(&changed, seed, goal.room);
                    if goal.progress(&quick) <= goal.progress(failure) {
                        continue;
                    }
                    let is_all = goal.seeds == 1;
                    let all = if is_all { vec![quick] } else { goal.attempts(session, &changed) };
                    let is_past = all.iter().all(|it| it.failure != failure.failure);
                    let is_number = id % PARTS != LENGTH && !places[id].is_word;
                    if is_number && daring < Daring::Narrowing && is_constant(&all, id) {
                        continue;
                    }
                    let rival = best.as_ref().filter(|_| !is_past).map_or(&attempts, |it| &it.1);
                    if goal.score(&all) > goal.score(rival) {
                        best = Some((changed, all));
                        if is_past {
                            half_steps -= 1;
                            break 'search;
                        }
                    }
                }
            }
        }
        (plan, attempts) = best.filter(|_| half_steps <= HALF_STEPS)?;
    }
    Some(plan)
}

/// Such a place passes most checks, and tests nothing.
fn is_constant(attempts: &[Attempt], id: Id) -> bool {
    let tracks = Vec::from_iter(attempts.iter().map(|it| &it.tracks[id]).filter(|it| it.count > 0));
    let count: i128 = tracks.iter().map(|it| it.count).sum();
    count >= 8 && tracks.iter().all(|it| it.least == it.most && it.most == tracks[0].most)
}
