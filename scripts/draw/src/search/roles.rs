//! Learns what each place is for, by changing its value and seeing what else changes.

use crate::drawing::Attempt;
use crate::model::{Id, LENGTH, LETTER, Law, PARTS, Plan, ROUNDS, Role, Rule};
use crate::session::Session;

pub fn assign(session: &mut Session, plan: &Plan) {
    let (seeds, room) = (session.seeds, session.small_room);
    let usual = Vec::from_iter((0..seeds).map(|seed| session.attempt(plan, seed, room)));
    let all = 0..session.model.places.len();
    let mut indexed = Vec::new();
    for id in all.clone() {
        let count = usual.iter().map(|attempt| attempt.count(id)).sum();
        let seen = (0..).zip(&usual).filter(|(_, attempt)| attempt.count(id) > 0);
        let seen = seen.max_by_key(|(_, it)| (it.tracks[id].high.min(8), it.text.len()));
        let trials = seen.map(|(seed, attempt)| trials(session, plan, id, seed, attempt));
        let trials = trials.unwrap_or_default();
        let later = |at: usize| trials[at + 1..].iter();
        let pairs = (0..).zip(&trials).flat_map(|(at, low)| later(at).map(move |high| (low, high)));
        let (mut drives, mut widens, mut branches) = (Vec::new(), Vec::new(), false);
        for (low, high) in pairs.filter(|(low, high)| low.most(id) < high.most(id)) {
            let is_fair = low.is_valid() && low.most(id) > 0;
            for other in (0..low.tracks.len()).filter(|&other| other != id) {
                let (before, after) = (low.count(other), high.count(other));
                let is_as_long = low.count(id) == high.count(id);
                branches |= is_as_long
                    && before.min(after) == 0
                    && before.max(after) > 1
                    && low.count(id) == before.max(after);
                if is_fair && before > 0 && after > before && !drives.contains(&other) {
                    drives.push(other);
                }
                let is_wider = high.tracks[other].high > low.tracks[other].high;
                if is_fair && before > 0 && after > 0 && is_wider {
                    widens.push((other, before > low.count(id)));
                }
            }
        }
        let is_tied = matches!(plan[id].law, Law::Same(..)) && id % PARTS == LENGTH;
        let can_count = id % PARTS != LETTER && !session.model.places[id].is_word && !is_tied;
        let is_few = trials.first().is_some_and(|it| it.tracks[id].high - it.tracks[id].low < 12);
        let is_size = !drives.is_empty() || widens.iter().any(|it| it.1);
        let place = &mut session.model.places[id];
        let is_size = can_count && (is_size || id % PARTS == ROUNDS && count > 0);
        let role = if is_size { Role::Size } else { Role::Value };
        let is_kind = branches && is_few && drives.is_empty();
        (place.count, place.role) = (count, if is_kind { Role::Kind } else { role });
        place.drives = if place.role == Role::Size { drives } else { Vec::new() };
        indexed.extend(widens.iter().filter(|_| place.role == Role::Size).map(|it| it.0));
    }

    let sizes = session.model.with_role(Role::Size);
    let places = &mut session.model.places;
    for id in all.clone() {
        let is_outer = |&&size: &&Id| {
            places[size].drives.contains(&id)
                && (size < id || size % PARTS == ROUNDS && id % PARTS != ROUNDS)
        };
        let depth = |&size: &Id| if size < id { places[size].depth + 1 } else { 1 };
        let outer = sizes.iter().filter(is_outer).map(depth);
        places[id].depth = outer.max().unwrap_or(0);
        places[id].is_index = indexed.contains(&id) && places[id].role != Role::Size;
    }
    let header = session.model.main_sizes().first().map(|&id| session.model.places[id].count);
    for (id, place) in session.model.places.iter_mut().enumerate() {
        let is_single = place.count == i128::from(seeds) || Some(place.count) == header;
        if is_single && place.role == Role::Value && id % PARTS == 0 && !place.is_word {
            place.role = Role::Parameter;
        }
    }
}

/// Attempts with the place held at each of a few rising values.
fn trials(session: &mut Session, plan: &Plan, id: Id, seed: u64, usual: &Attempt) -> Vec<Attempt> {
    let track = &usual.tracks[id];
    if id % PARTS == LETTER && track.count > usual.count(id - LETTER)
        || plan[id].law == Law::Example
    {
        return Vec::new();
    }
    let start = track.low.max(plan[id].floor.unwrap_or(0));
    let mut values = Vec::from_iter([0, 1, 2, 4, 7].map(|more| (start + more).min(track.high)));
    if track.count == 1 {
        values.extend([track.last, track.high.min(track.last + 2)]);
    }
    values.sort_unstable();
    values.dedup();
    let held = |value: i128| plan.with(id, Rule { law: Law::Fixed(value), ..plan[id].clone() });
    let room = session.small_room;
    values.into_iter().map(|value| session.attempt(&held(value), seed, room)).collect()
}
