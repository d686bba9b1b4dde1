//! Finds the rules under which a validator accepts what is drawn: first small, then at the limits.

mod clue;
mod lift;
mod moves;
mod repair;
mod roles;

use clue::Clue;
pub use lift::Layout;
pub use moves::Daring;
use moves::moves;
use repair::{Goal, repair};
use serde::{Deserialize, Serialize};

use crate::model::{Id, Law, Model, PARTS, Plan, ROUNDS, Role, Style, UNCAPPED};
use crate::session::Session;
use crate::shapes::{self, Shape};

/// The effort for the first valid input, for each later mending of small ones, and for all of those.
const FIRST_EFFORT: u64 = 2_500_000;
const MENDING_EFFORT: u64 = 300_000;
const SMALL_EFFORT: u64 = 3_000_000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Knowledge {
    pub model: Model,
    /// Gives inputs with small sizes, and values from their whole ranges.
    pub base: Plan,
    /// The first is the one that most shapes have.
    pub layouts: Vec<Plan>,
    pub shapes: Vec<Shape>,
    /// Some size has no bound.
    pub is_open: bool,
}

pub fn search(session: &mut Session) -> Option<Knowledge> {
    let mut plan = first_valid(session)?;
    let end = session.effort + SMALL_EFFORT;
    for _ in 0..3 {
        roles::assign(session, &plan);
        // Roles change what is drawn.
        plan = mended(session, &plan, Daring::Copying).unwrap_or(plan);
        let loosened = loosen(session, &plan, end);
        if std::mem::replace(&mut plan, loosened) == plan {
            break;
        }
    }
    let base = widen(session, plan);
    let smallest = smallest(session, &base);
    let (layouts, is_open) = lift::layouts(session, &base, &smallest);
    let shapes = shapes::list(session, &layouts, &smallest);
    let layouts = layouts.into_iter().map(|layout| layout.plan).collect();
    Some(Knowledge { model: session.model.clone(), base, layouts, shapes, is_open })
}

fn first_valid(session: &mut Session) -> Option<Plan> {
    let (usual, goal) = (closed(session), Goal::small(session, Daring::Copying));
    let found = repair(session, &usual, &goal, FIRST_EFFORT);
    let all = Vec::from_iter(0..session.model.places.len());
    let copied = Plan::default().edited(&all, |_, rule| rule.law = Law::Example);
    let tiny = usual.edited(&all, |id, rule| rule.cap = Some(if id < 2 { 1 } else { 3 }));
    let found = (found.or_else(|| session.holds(&copied).then_some(copied)))
        .or_else(|| repair(session, &tiny, &goal, FIRST_EFFORT / 2));
    found.or_else(|| {
        // Even the smallest input may be long.
        (session.small_room, session.seeds) = (4 << 20, 1);
        repair(session, &usual, &Goal::small(session, Daring::Narrowing), FIRST_EFFORT)
    })
}

/// A plan with the value that ends the input, if there is one. Drawn by chance, it would end the
/// input too soon, and no check would object.
fn closed(session: &mut Session) -> Plan {
    let (usual, room) = (Plan::default(), session.small_room);
    let first = session.attempt(&usual, 0, room);
    let clue = Clue::of(session, None);
    let ids = (0..clue.model.places.len()).step_by(PARTS);
    for id in ids.filter(|&id| first.count(id) > 0 && clue.closes(id)) {
        let plans = moves(&clue, &usual, &first, id, Daring::Common);
        for plan in plans.into_iter().filter(|plan| plan[id].closing.is_some()) {
            let at_once = plan.edited(&[id + ROUNDS], |_, rule| rule.law = Law::Fixed(0));
            let tracks = session.attempt(&at_once, 0, room).tracks;
            if tracks.iter().all(|it| it.step <= tracks[id + ROUNDS].step) {
                return plan;
            }
        }
    }
    usual
}

/// `plan` if it holds, or else something near it that does.
fn mended(session: &mut Session, plan: &Plan, daring: Daring) -> Option<Plan> {
    repair(session, plan, &Goal::small(session, daring), MENDING_EFFORT)
}

/// Drops the rules that are not needed, and trades those that make inputs dull for better ones.
fn loosen(session: &mut Session, plan: &Plan, end: u64) -> Plan {
    let mut plan = plan.clone();
    for id in (0..session.model.places.len()).rev() {
        let free = plan.with(id, plan[id].freed());
        let less =
            Daring::ALL.into_iter().rfind(|&it| it < Daring::of(&plan[id]) && session.effort < end);
        let better = match less {
            _ if free[id] == plan[id] => None,
            Some(daring) => mended(session, &free, daring),
            None => session.holds(&free).then_some(free),
        };
        plan = better.unwrap_or(plan);
    }
    plan
}

/// Lets every value but the sizes take its whole range, or as much of it as the validator allows.
fn widen(session: &mut Session, mut plan: Plan) -> Plan {
    let places = &session.model.places;
    let mut values = Vec::from_iter(0..places.len());
    values.retain(|&id| places[id].role != Role::Size && places[id].count > 0);
    let wide = |plan: &Plan, ids: &[Id], style: Style| {
        plan.edited(ids, |_, it| (it.cap, it.style) = (Some(UNCAPPED), style))
    };
    if let Some(plan) = mended(session, &wide(&plan, &values, Style::Random), Daring::Rare) {
        return plan;
    }
    for id in values {
        let (whole, positive) =
            (wide(&plan, &[id], Style::Random), wide(&plan, &[id], Style::Probe));
        plan = match mended(session, &whole, Daring::Rare) {
            Some(plan) => plan,
            None if session.holds(&positive) => positive,
            None => lift::highest_cap(session, &plan, id),
        };
    }
    plan
}

fn smallest(session: &mut Session, base: &Plan) -> Plan {
    let (mut plan, sizes) = (base.clone(), session.model.measures());
    let capped = |plan: &Plan, ids: &[Id], cap: i128| {
        plan.edited(ids, |_, it| (it.cap, it.floor, it.style) = (Some(cap), None, Style::High))
    };
    let groups = std::iter::once(&sizes[..]).chain(sizes.chunks(1).rev());
    for ids in groups {
        let above = ids.iter().filter_map(|&id| plan[id].cap).min().unwrap_or(UNCAPPED);
        let mut lower = (0..above.min(6)).map(|cap| capped(&plan, ids, cap));
        plan = lower.find(|it| session.holds(it)).unwrap_or(plan);
    }
    plan
}
