//! Raises the sizes from small to as large as the validator and the room allow.

use super::moves::Daring;
use super::repair::{Goal, repair};
use crate::drawing::{Attempt, Failure};
use crate::model::{Id, LENGTH, Law, OPEN, PARTS, Plan, Role, Rule, Style, UNCAPPED};
use crate::session::{MOST_BYTES, Session};

/// Nested limits are seldom meant to be reached together, so the later sizes get only this room.
const SHARED_BYTES: usize = 3 << 20;
/// The effort for mending one larger input, for finding one exact limit, and for all of the lifting.
const MENDING_EFFORT: u64 = 1_000_000;
const BISECTING_EFFORT: u64 = 2_000_000;
const WHOLE_EFFORT: u64 = 30_000_000;
/// Where a size with no bound stops.
const GUESS: i128 = 100_000;

/// One way to share the limits among the sizes. Its plan is valid with seed 0.
pub struct Layout {
    pub name: String,
    pub plan: Plan,
    pub bytes: usize,
    /// The bytes grow faster than the sizes.
    pub is_quadratic: bool,
}

struct Lift<'a> {
    session: &'a mut Session,
    plan: Plan,
    /// What `plan` gives.
    good: Attempt,
    end: u64,
    /// The sizes that the validator has stopped.
    stopped: Vec<Id>,
    lacked_room: bool,
}

/// Also says whether some size has no bound.
pub fn layouts(session: &mut Session, base: &Plan, smallest: &Plan) -> (Vec<Layout>, bool) {
    let (sizes, main) = (session.model.with_role(Role::Size), session.model.main_sizes());
    // The range of one parameter may end at another.
    let highest = base.edited(&session.model.measures(), |_, rule| rule.style = Style::High);
    let highest = session.attempt(&highest, 0, session.small_room);
    for (place, track) in session.model.places.iter_mut().zip(highest.tracks) {
        place.limit = track.high;
    }
    let end = session.effort + WHOLE_EFFORT;
    let (good, stopped, lacked_room) = Default::default();
    let mut lift = Lift { session, plan: base.clone(), good, end, stopped, lacked_room };
    let mut reached = vec![0; lift.session.model.places.len()];
    let mut layouts = Vec::new();
    let alone = sizes.iter().map(|&id| (Some(id), vec![id]));
    for (single, first) in [(None, main.clone())].into_iter().chain(alone) {
        let is_short = |id: Id| reached[id] < lift.session.model.places[id].limit.min(lift.top(id));
        let is_futile = sizes.len() == 1 && !lift.lacked_room || layouts.len() > 3;
        if single.is_some_and(|id| !is_short(id) || is_futile || lift.session.effort > end) {
            continue;
        }
        // Short words could not be distinct.
        let may_shrink =
            |id: Id| id % PARTS != LENGTH || single.is_some() && base[id - LENGTH].law == Law::Free;
        let mut others = sizes.clone();
        others.retain(|&id| !first.contains(&id) && may_shrink(id));
        let mut start = base.edited(&others, |id, rule| {
            *rule = Rule { cap: smallest[id].cap.map(|cap| cap.max(1)), ..smallest[id].clone() }
        });
        if single.is_some() && first == main {
            // Only shorter values can make room.
            let values = lift.session.model.with_role(Role::Value);
            start = start.edited(&values, |_, rule| rule.cap = rule.cap.min(Some(9)));
        }
        if !lift.start(&start) && (single.is_some() || !lift.start(base)) {
            continue;
        }
        let is_main = single.is_none_or(|id| main.contains(&id));
        lift.all(&first, &sizes, if is_main { MOST_BYTES } else { SHARED_BYTES });
        if single.is_some_and(|id| lift.good.most(id) <= reached[id]) {
            continue;
        }
        sizes.iter().for_each(|&id| reached[id] = reached[id].max(lift.good.most(id)));
        let depth = |id: Id| lift.session.model.places[id].depth;
        let name = match single {
            None => "random",
            Some(id) if main.first().is_some_and(|&it| depth(id) < depth(it)) => "many_tests",
            Some(_) => &format!("lopsided_{}", layouts.len()),
        };
        let is_quadratic =
            first.iter().all(|&id| lift.good.most(id) * 200 < lift.good.text.len() as i128);
        let (plan, bytes) = (lift.plan.clone(), lift.good.text.len());
        layouts.push(Layout { name: name.to_owned(), plan, bytes, is_quadratic });
    }
    let mut is_open = false;
    for id in sizes {
        let limit = &mut lift.session.model.places[id].limit;
        if *limit >= OPEN && reached[id] < *limit {
            *limit = reached[id];
            is_open |= !lift.stopped.contains(&id);
        }
    }
    (layouts, is_open)
}

/// `plan` with the highest cap on a value under which small inputs stay valid.
pub fn highest_cap(session: &mut Session, plan: &Plan, id: Id) -> Plan {
    let capped = |cap: i128| plan.edited(&[id], |_, rule| rule.cap = Some(cap));
    let (mut good, mut bad) = (None, UNCAPPED);
    for _ in 0..12 {
        let Some(cap) = between(session, good.unwrap_or(1), bad) else { break };
        if session.holds(&capped(cap)) { good = Some(cap) } else { bad = cap }
    }
    good.map_or(plan.clone(), capped)
}

/// The next guess at a limit. It is likely to be one of the source's numbers.
fn between(session: &Session, good: i128, bad: i128) -> Option<i128> {
    let (numbers, good) = (&session.model.literals.numbers, good.max(0));
    if bad - good < 2 {
        return None;
    }
    let named = Vec::from_iter(numbers.range(good + 1..bad));
    let middle =
        if bad > 4 * good + 4 { (good + 1).isqrt() * bad.isqrt() } else { (good + bad) / 2 };
    let guess = if numbers.contains(&good) && good > 9 { good + 1 } else { middle };
    Some(named.get(named.len() / 2).map_or(guess, |it| **it).clamp(good + 1, bad - 1))
}

impl Lift<'_> {
    /// A size with no bound in its range may have one in a check.
    fn top(&self, id: Id) -> i128 {
        let named = self.session.model.literals.numbers.range(..=10_000_000).next_back();
        let is_counted = id % PARTS != 0 || !self.session.model.places[id].drives.is_empty();
        match self.session.model.places[id].limit {
            OPEN.. if is_counted => named.map_or(GUESS, |it| GUESS.max(*it)) + 1,
            _ => UNCAPPED,
        }
    }

    /// Starts from a small input of `plan`, with each size held at its value there.
    fn start(&mut self, plan: &Plan) -> bool {
        let sizes = self.session.model.with_role(Role::Size);
        let small = self.session.attempt(plan, 0, self.session.small_room);
        let held = plan.edited(&sizes, |id, rule| {
            (rule.cap, rule.style) = (Some(small.most(id)), Style::High)
        });
        let goal = Goal { seeds: 1, room: SHARED_BYTES, least: 1, daring: Daring::Rare };
        let held = repair(self.session, &held, &goal, MENDING_EFFORT / 4);
        self.adopt(held.as_ref().unwrap_or(plan), SHARED_BYTES).is_none()
    }

    /// Takes `plan` if it is valid.
    fn adopt(&mut self, plan: &Plan, room: usize) -> Option<Failure> {
        let attempt = self.session.attempt(plan, 0, room.max(self.good.text.len()));
        let failure = attempt.failure;
        if attempt.is_valid() {
            for (place, track) in self.session.model.places.iter_mut().zip(&attempt.tracks) {
                place.limit = place.limit.max(track.high);
            }
            (self.plan, self.good) = (plan.clone(), attempt);
        }
        failure
    }

    fn all(&mut self, first: &[Id], sizes: &[Id], room: usize) {
        self.grow(first, room, true);
        for &id in first.iter().filter(|_| first.len() > 1) {
            self.grow(&[id], room, false);
        }
        let room = SHARED_BYTES.max(self.good.text.len() * 3 / 2).min(MOST_BYTES);
        let later = Vec::from_iter(sizes.iter().rev().copied().filter(|id| !first.contains(id)));
        let depths = Vec::from_iter(self.session.model.places.iter().map(|it| it.depth));
        for group in later.chunk_by(|&a, &b| depths[a] == depths[b]) {
            self.grow(group, room, self.good.steps < MENDING_EFFORT / 4);
        }
    }

    /// Multiplies the sizes together, step by step, as a law is cheaper to mend in a smaller input.
    fn grow(&mut self, ids: &[Id], room: usize, may_mend: bool) {
        // How the bytes grow with the sizes.
        let mut power = 2;
        while self.session.effort < self.end {
            let can_grow =
                |&id: &Id| self.good.tracks[id].is_capped && self.plan[id].cap < Some(self.top(id));
            let ids = Vec::from_iter(ids.iter().copied().filter(can_grow));
            let bytes = self.good.text.len().max(1);
            let spare = room as f64 / bytes as f64 * 0.97;
            let factor = match power {
                0 => 1000.0,
                1 => spare.min(12.0),
                2 => spare.sqrt().min(8.0),
                _ => spare.sqrt().sqrt().min(4.0),
            };
            let now = |&id: &Id| self.plan[id].cap.unwrap_or(0).max(self.good.most(id));
            let aim = |id: &Id| {
                ((now(id).max(1) as f64 * factor) as i128).max(now(id)).min(self.top(*id))
            };
            let caps = Vec::from_iter(ids.iter().map(now));
            let aims = Vec::from_iter(ids.iter().map(aim));
            if aims == caps || factor < 1.05 {
                self.lacked_room |= !ids.is_empty();
                return;
            }
            let next = self.with_caps(&ids, |at| aims[at]);
            let mut failure = self.adopt(&next, room);
            // A value that had to be capped, as for a sum that must fit, needs a lower cap now.
            let mut capped = self.session.model.with_role(Role::Value);
            capped.retain(|&id| next[id].cap.is_some_and(|cap| (1000..UNCAPPED).contains(&cap)));
            if !capped.is_empty() && matches!(failure, Some(Failure::Check(_))) {
                let lower = |cap: i128| cap / (2.0 * factor) as i128;
                failure =
                    self.adopt(&next.edited(&capped, |_, it| it.cap = it.cap.map(lower)), room);
            }
            if may_mend && matches!(failure, Some(Failure::Check(_))) {
                let goal = Goal { seeds: 1, room, least: bytes, daring: Daring::Narrowing };
                let mended =
                    repair(self.session, &next, &goal, MENDING_EFFORT + 3 * self.good.steps);
                failure = mended.map_or(failure, |plan| self.adopt(&plan, room));
            }
            match failure {
                Some(Failure::Deadly) => return,
                Some(failure) => return self.bisect(&ids, &caps, &aims, room, failure),
                None => {}
            }
            let growth = self.good.text.len() as f64 / bytes as f64;
            let thresholds = [1.2_f64.min(factor.sqrt()), 1.6 * factor, 1.6 * factor * factor];
            power = thresholds.iter().filter(|&&it| growth > it).count();
        }
    }

    fn with_caps(&self, ids: &[Id], cap: impl Fn(usize) -> i128) -> Plan {
        let mut caps = (0..).map(cap);
        self.plan.edited(ids, |_, rule| (rule.cap, rule.style) = (caps.next(), Style::High))
    }

    /// Looks for the largest valid caps between `caps` and `aims`. The one with most to go leads.
    fn bisect(&mut self, ids: &[Id], caps: &[i128], aims: &[i128], room: usize, failure: Failure) {
        let lead = (0..ids.len()).max_by_key(|&at| aims[at] - caps[at]).unwrap_or(0);
        let (mut good, mut bad) = (caps[lead], aims[lead]);
        let is_stopped = failure != Failure::TooLong;
        self.lacked_room |= !is_stopped;
        self.stopped.extend(ids.iter().filter(|_| is_stopped));
        let end =
            self.session.effort + if is_stopped { BISECTING_EFFORT } else { BISECTING_EFFORT / 4 };
        while let Some(guess) =
            between(self.session, good, bad).filter(|_| self.session.effort < end)
        {
            let share = (guess - caps[lead]) as f64 / (aims[lead] - caps[lead]) as f64;
            let cap = |at: usize| caps[at] + ((aims[at] - caps[at]) as f64 * share).round() as i128;
            let cap = |at: usize| if at == lead { guess } else { cap(at) };
            let is_valid = self.adopt(&self.with_caps(ids, cap), room).is_none();
            (good, bad) = if is_valid { (guess, bad) } else { (good, guess) };
        }
    }
}
