//! The inputs that are worth running: shapes at the limits, their neighbours, and small inputs.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use crate::drawing::{Attempt, Failure};
use crate::model::{
    Edges, Id, LENGTH, LETTER, Law, Model, PARTS, Plan, Region, Role, Rule, Style, UNCAPPED,
};
use crate::noise::Noise;
use crate::search::{Daring, Knowledge, Layout};
use crate::session::{MOST_BYTES, Session};

/// Once the shapes have this many bytes together, the later ones are made smaller.
const SHAPES_BYTES: usize = 12 << 20;
const SMALLER_BYTES: f64 = 1e6;
const WHOLE_SHAPES: usize = 2;
const SMALL_TRIES: u64 = 12;
/// The effort for drawing the lines of one small input again.
const SMALL_REDRAWING: u64 = 15_000;

/// What is made of two indices side by side. Nothing says whether they are an edge or a range.
#[derive(Clone, Copy, PartialEq)]
enum Pairs {
    AsValues,
    Connected,
    Path,
    Star,
    Long,
}

/// The most hurtful first: a name, the name if the input has pairs, and what it is made of.
const RECIPES: [(&str, &str, Style, Pairs); 11] = [
    ("random", "random", Style::Random, Pairs::Connected),
    ("largest", "long_ranges", Style::High, Pairs::Long),
    ("rising", "path", Style::Rising, Pairs::Path),
    ("lowest", "star", Style::Low, Pairs::Star),
    ("falling", "falling", Style::Falling, Pairs::AsValues),
    ("heavy", "heavy_path", Style::NearHigh, Pairs::Path),
    ("extremes", "extremes", Style::Extremes, Pairs::AsValues),
    ("equal", "equal", Style::Equal, Pairs::AsValues),
    ("magnitudes", "magnitudes", Style::Magnitudes, Pairs::AsValues),
    ("sparse", "sparse", Style::MostlyLow, Pairs::Connected),
    ("dense", "dense", Style::MostlyHigh, Pairs::Connected),
];

/// A kind of input at the limits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    name: String,
    layout: usize,
    /// Of the layout's sizes.
    share: f64,
    plan: Plan,
}

impl Shape {
    /// Fit for a file's name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// The rows of index places that are read together, such as `u v` or `x1 y1 x2 y2`.
fn index_rows(model: &Model) -> Vec<Vec<Id>> {
    let is_index = |id: &Id| model.places[*id].is_index && model.places[*id].role == Role::Value;
    let ids = Vec::from_iter((0..model.places.len()).step_by(PARTS).filter(is_index));
    let rows =
        ids.chunk_by(|&a, &b| b == a + PARTS && model.places[a].count == model.places[b].count);
    rows.filter(|row| row.len() > 1).map(<[Id]>::to_vec).collect()
}

/// The changes that would give `plan` a recipe's look. Each may break a check.
fn wishes(model: &Model, plan: &Plan, style: Style, pairs: Pairs) -> Vec<Vec<(Id, Rule)>> {
    let styled = |id: Id, style: Style| (id, Rule { style, ..plan[id].clone() });

    let mut wishes = Vec::new();
    for (id, place) in model.places.iter().enumerate().filter(|(_, it)| it.count > 0) {
        let is_wide = place.limit > 64 && id % PARTS != LETTER;
        let is_inner = place.depth > 0 && !model.main_sizes().contains(&id);
        let wished = match (place.role, style) {
            (Role::Size, Style::Extremes) if is_inner => Style::Random,
            (Role::Size | Role::Kind, _) => continue,
            _ if place.is_word || id % PARTS == LENGTH => continue,
            (Role::Parameter, Style::Low | Style::Extremes | Style::Equal) => style,
            (Role::Parameter, _) if model.has_sizes() && !place.is_index => Style::High,
            (Role::Parameter, Style::Rising | Style::NearHigh) if place.is_index => Style::Low,
            (Role::Parameter, Style::Rising | Style::Falling) if !place.is_index => {
                let is_early = 2 * id + PARTS < model.places.len();
                if is_early == (style == Style::Rising) { Style::Low } else { Style::High }
            }
            (_, Style::MostlyLow | Style::MostlyHigh) if is_wide => continue,
            (_, Style::NearHigh) if !is_wide && pairs != Pairs::Path => continue,
            _ => style,
        };
        wishes.push(vec![styled(id, wished)]);
    }
    for row in index_rows(model) {
        let (tail, head) = (row[0], row[1]);
        let tree = match pairs {
            Pairs::Path => Style::Rising,
            Pairs::Star => Style::Low,
            _ => Style::Random,
        };
        let edge = |edges: Edges| {
            let law = |id: Id, law: Law| (id, Rule { law, style: tree, ..plan[id].clone() });
            vec![law(tail, Law::Tail(edges)), law(head, Law::Head(tail, edges))]
        };
        let is_reversed = matches!(plan[head].law, Law::AtMost(..));
        let end = |(at, &id): (usize, &Id)| {
            let is_start = (at < row.len() / 2) != is_reversed;
            styled(id, if is_start { Style::NearLow } else { Style::NearHigh })
        };
        wishes.push(match (pairs, plan[head].law) {
            (_, Law::Head(_, edges)) => edge(edges),
            (Pairs::AsValues, _) => continue,
            (Pairs::Long, _) => row.iter().enumerate().map(end).collect(),
            (_, Law::Free | Law::Unlike(_)) if row.len() == 2 => edge(Edges::AnyWay),
            (Pairs::Path | Pairs::Star, Law::AtLeast(..)) if row.len() == 2 => edge(Edges::Upward),
            _ => row.iter().map(|&id| styled(id, Style::Random)).collect(),
        });
    }
    wishes
}

fn granted(plan: &Plan, wishes: &[Vec<(Id, Rule)>]) -> Plan {
    let mut plan = plan.clone();
    wishes.iter().flatten().for_each(|(id, rule)| plan[*id] = rule.clone());
    plan
}

/// Grants the wishes that leave a smaller input valid, and returns that input too.
fn fit(session: &mut Session, plan: &Plan, wishes: &[Vec<(Id, Rule)>]) -> (Plan, Vec<u8>) {
    let sizes = session.model.with_role(Role::Size);
    let caps = BTreeSet::from_iter(sizes.iter().filter_map(|&id| plan[id].cap));
    // The sizes keep their order, which a check may ask for.
    let rank = |cap: i128| caps.range(..cap).filter(|&&it| it > 24).count() as i128;
    let mut attempt = |plan: &Plan| {
        let small =
            plan.edited(&sizes, |_, it| it.cap = it.cap.map(|cap| cap.min(24 + 8 * rank(cap))));
        session.attempt(&small, 0, session.small_room.max(1 << 20))
    };
    let (all, mut plan) = (granted(plan, wishes), plan.clone());
    let (whole, mut plain) = (attempt(&all), attempt(&plan));
    if !plain.is_valid() {
        // Only the large input can tell, so the plan stands for it.
        return (all.clone(), format!("{all:?}").into());
    }
    if whole.is_valid() {
        return (all, whole.text);
    }
    for wish in wishes.chunks(1) {
        let changed = granted(&plan, wish);
        if let Some(valid) = Some(attempt(&changed)).filter(Attempt::is_valid) {
            (plan, plain) = (changed, valid);
        }
    }
    (plan, plain.text)
}

pub fn list(session: &mut Session, layouts: &[Layout], smallest: &Plan) -> Vec<Shape> {
    let model = session.model.clone();
    let (has_pairs, has_sizes) = (!index_rows(&model).is_empty(), model.has_sizes());
    let mut wanted = Vec::new();
    for (alone, paired, style, pairs) in RECIPES.into_iter().filter(|_| !layouts.is_empty()) {
        if has_pairs || style != Style::NearHigh || !has_sizes {
            let name = if has_pairs { paired } else { alone };
            wanted.push((name, 0, wishes(&model, &layouts[0].plan, style, pairs)));
        }
    }
    if !has_sizes && !layouts.is_empty() {
        wanted.swap(0, 1);
    }
    for (at, layout) in layouts.iter().enumerate().skip(1) {
        let wishes = wishes(&model, &layout.plan, Style::Random, Pairs::Connected);
        wanted.insert(at + 1, (&layout.name, at, wishes));
    }
    // Nearly sorted: in a grid, every way down leads nowhere.
    if let Some(at) = wanted.iter().position(|it| it.0 == "falling") {
        let mut wishes = wanted[at].2.clone();
        for (id, rule) in wishes.iter_mut().flatten().filter(|it| it.1.style == Style::Falling) {
            rule.pinned = rule.pinned.or(Some((Region::Last, model.places[*id].limit)));
        }
        wanted.insert(at + 1, ("falling_but_last", 0, wishes));
    }
    let (mut shapes, mut seen, mut bytes) = (Vec::new(), HashSet::new(), 0);
    for (name, layout, wishes) in wanted {
        let Layout { plan, bytes: own, is_quadratic, .. } = &layouts[layout];
        let is_whole = bytes + own <= SHAPES_BYTES || shapes.len() < WHOLE_SHAPES || layout > 0;
        let share = if is_whole { 1.0 } else { (SMALLER_BYTES / *own as f64).min(1.0) };
        let share = if *is_quadratic { share.sqrt() } else { share };
        let (plan, text) = fit(session, plan, &wishes);
        if seen.insert((layout, text)) {
            bytes += own;
            shapes.push(Shape { name: name.to_owned(), layout, share, plan });
        }
    }
    let (plan, text) =
        fit(session, smallest, &wishes(&model, smallest, Style::Low, Pairs::AsValues));
    if has_sizes || !seen.contains(&(0, text)) {
        shapes.push(Shape { name: "smallest".to_owned(), layout: layouts.len(), share: 1.0, plan });
    }
    shapes
}

/// What held in a small input may fail in a large one. Then the shape gives up its styles, those
/// of the indices last, and at the end its seed.
pub fn draw(
    session: &mut Session,
    known: &Knowledge,
    shape: &Shape,
    scale: f64,
    seed: u64,
) -> Option<Attempt> {
    let scaled = |plan: &Plan, scale: f64| {
        plan.edited(&known.model.measures(), |id, rule| {
            let most = rule.cap.unwrap_or(UNCAPPED).min(known.model.places[id].limit);
            rule.cap =
                if scale < 1.0 { Some((most as f64 * scale).ceil() as i128) } else { rule.cap };
        })
    };
    let scale = scale * shape.share;
    let plain = scaled(known.layouts.get(shape.layout).unwrap_or(&shape.plan), scale);
    let mut plan = scaled(&shape.plan, scale);
    for tries in 0..4 {
        let attempt = session.attempt(&plan, seed.wrapping_add(tries << 32), MOST_BYTES);
        if attempt.is_valid() {
            return Some(attempt);
        }
        if attempt.failure == Some(Failure::TooLong) {
            plan = scaled(&plan, 0.7);
            continue;
        }
        let changed = attempt.latest().into_iter().filter(|&id| plan[id] != plain[id]);
        let (indices, values): (Vec<Id>, _) =
            changed.partition(|&id| known.model.places[id].is_index);
        let mut changed = if values.is_empty() { indices } else { values };
        changed.truncate(2 << tries);
        plan = plan.edited(&changed, |id, rule| *rule = plain[id].clone());
    }
    let is_first = known.shapes.iter().find(|it| it.layout == shape.layout) == Some(shape);
    is_first.then(|| session.attempt(&plain, 0, MOST_BYTES)).filter(Attempt::is_valid)
}

/// Gives one place another style, or the pairs another form.
pub fn mutate(known: &Knowledge, shape: &Shape, seed: u64) -> Shape {
    let (noise, model) = (Noise(seed).and(0), &known.model);
    let (style, pairs) = (noise.and(2).pick(&RECIPES).2, noise.and(1).pick(&RECIPES).3);
    let plain = known.layouts.get(shape.layout).unwrap_or(&shape.plan);

    let mut wishes = wishes(model, plain, style, pairs);
    for id in [Role::Kind, Role::Parameter].into_iter().flat_map(|role| model.with_role(role)) {
        wishes.push(vec![(id, Rule { style, ..plain[id].clone() })]);
    }
    wishes.retain(|wish| wish.iter().any(|(id, rule)| shape.plan[*id] != *rule));
    let wish = wishes.chunks(1).nth(noise.and(4).below(wishes.len() as i128) as usize);
    Shape { share: 1.0, plan: granted(&shape.plan, wish.unwrap_or_default()), ..shape.clone() }
}

/// About `limit` to the power of `percent` / 100, with no floating point to differ between machines.
fn part_of(limit: i128, percent: i128) -> i128 {
    let hundredths = i128::from(limit.max(1).ilog2() + 1) * percent;
    ((100 + hundredths % 100) << (hundredths / 100)) / 100
}

/// `size` runs from 0, for tiny sizes, to 100, for their limits.
pub fn small(session: &mut Session, known: &Knowledge, seed: u64, size: u32) -> Option<Attempt> {
    let (model, size) = (&known.model, i128::from(size.min(100)));

    let ids = Vec::from_iter((0..model.places.len()).filter(|&id| model.places[id].count > 0));
    (0..SMALL_TRIES).find_map(|tries| {
        let noise = Noise(seed).and(tries);
        // The later tries keep closer to what is known to be valid.
        let (is_bold, is_styled) = (tries < 3, tries < 8);
        let count = known.layouts.len() as i128;
        let layout = known.layouts.get((noise.and(1).below(2 * count) - count).max(0) as usize);
        let start = layout.filter(|_| size > 25 && tries < 10).unwrap_or(&known.base);
        let reach =
            *noise.and(2).pick(&[1, 2, 3, 5, 10, 10, 30, 100, 1000, UNCAPPED, UNCAPPED, UNCAPPED]);
        let plan = start.edited(&ids, |id, rule| {
            let (place, own) = (&model.places[id], noise.and(3).and(id as u64));
            if tries == SMALL_TRIES - 1 {
                return;
            }
            let is_kept =
                matches!(rule.law, Law::Same(..) | Law::Tail(_) | Law::Head(..) | Law::Literal);
            let is_dull = Daring::of(rule) >= Daring::Narrowing && place.role != Role::Size;
            if tries < 2 && is_dull || is_bold && !is_kept && own.and(2).0 % (2 + tries) == 0 {
                *rule = rule.freed();
            }
            if place.role == Role::Size {
                let cap = (2 + part_of(place.limit, size)).saturating_add(own.and(1).below(4));
                rule.reach = Some(cap);
                rule.style = *own.pick(&[Style::Random, Style::Random, Style::High]);
                return;
            }
            if is_styled && place.role != Role::Kind && !place.is_word {
                rule.style =
                    if own.and(3).0 % 5 < 3 { Style::Random } else { own.pick(&RECIPES).2 };
                rule.reach = match place.role {
                    Role::Parameter if !model.has_sizes() => {
                        Some(3 + part_of(place.limit, size.max(noise.and(4).below(11).pow(2))))
                    }
                    _ if place.is_index || id % PARTS == LENGTH => None,
                    _ if own.and(4).0 % 4 == 0 => Some(*own.and(5).pick(&[2, 10, 100, UNCAPPED])),
                    _ => Some(reach),
                };
            }
        });
        let room = part_of(MOST_BYTES as i128 / 8, size + 25) as usize;
        let room = room.min(MOST_BYTES).max(session.small_room);
        let effort = if is_bold { SMALL_REDRAWING >> tries } else { 0 };
        Some(session.persist(&plan, noise.0, room, effort)).filter(Attempt::is_valid)
    })
}
