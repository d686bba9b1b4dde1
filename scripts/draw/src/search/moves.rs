//! The changes to one place's rule that are worth trying after a failure, the likeliest first.

use std::collections::BTreeSet;

use crate::drawing::Attempt;
use crate::model::{
    Edges, Grain, Id, LENGTH, LETTER, Law, Model, OPEN, PARTS, Plan, ROUNDS, Region, Role, Rule,
    Scope,
};

/// How unusual a rule is, and how much of its variety an input loses by it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Daring {
    Common,
    Rare,
    Narrowing,
    Copying,
}

impl Daring {
    pub const ALL: [Self; 4] = [Self::Common, Self::Rare, Self::Narrowing, Self::Copying];

    pub fn of(rule: &Rule) -> Self {
        match rule.law {
            Law::Example => Self::Copying,
            Law::Fixed(_) | Law::Seen => Self::Narrowing,
            _ if rule.cap.is_some() || !rule.never.is_empty() && rule.closing.is_none() => {
                Self::Narrowing
            }
            Law::After(_) | Law::Among(_) | Law::SumTo(_) | Law::Quota(..) | Law::Parent => {
                Self::Rare
            }
            _ if rule.grain != Grain::Any || rule.pinned.is_some() || !rule.once.is_empty() => {
                Self::Rare
            }
            _ => Self::Common,
        }
    }
}

struct Moves<'a> {
    model: &'a Model,
    plan: &'a Plan,
    failed: &'a Attempt,
    id: Id,
    found: Vec<Plan>,
}

pub fn moves(model: &Model, plan: &Plan, failed: &Attempt, id: Id, daring: Daring) -> Vec<Plan> {
    let mut moves = Moves { model, plan, failed, id, found: Vec::new() };
    let (place, track) = (&model.places[id], &failed.tracks[id]);
    let has_examples = !place.numbers.is_empty() || !place.words.is_empty();
    match daring {
        Daring::Copying => moves.laws(has_examples.then_some(Law::Example)),
        _ if track.low == track.high && !place.is_word && id % PARTS != LETTER => {}
        Daring::Narrowing => {
            moves.narrowings();
            moves.laws(has_examples.then_some(Law::Seen));
        }
        Daring::Rare => moves.rarities(),
        Daring::Common => {
            moves.closings();
            match id % PARTS {
                ROUNDS => moves.floors(),
                LETTER => moves.alphabets(),
                _ if place.is_word => moves.words(),
                _ => moves.relations(),
            }
        }
    }
    moves.found
}

impl Moves<'_> {
    fn add(&mut self, edit: impl FnOnce(&mut Rule)) {
        let mut rule = self.plan[self.id].clone();
        edit(&mut rule);
        if rule != self.plan[self.id] {
            self.found.push(self.plan.with(self.id, rule));
        }
    }

    fn laws(&mut self, laws: impl IntoIterator<Item = Law>) {
        laws.into_iter().for_each(|law| self.add(|rule| rule.law = law));
    }

    /// The earlier places that hold words, or else numbers and lengths: the nearest first.
    fn earlier(&self, are_words: bool) -> Vec<Id> {
        let fits = |&id: &Id| {
            [0, LENGTH].contains(&(id % PARTS))
                && self.model.places[id].is_word == are_words
                && self.failed.count(id) > 0
        };
        (0..self.id).rev().filter(fits).take(8).collect()
    }

    /// The values that are likely to have a meaning of their own.
    fn marks(&self) -> Vec<i128> {
        let track = &self.failed.tracks[self.id];
        let mut marks = vec![track.low, track.high, 0, 1];
        marks.extend((track.low..=track.high).take(if track.high - track.low < 16 {
            16
        } else {
            0
        }));
        let mut seen = BTreeSet::new();
        marks.retain(|&it| (track.low..=track.high).contains(&it) && seen.insert(it));
        marks
    }

    fn closings(&mut self) {
        let (place, track) = (&self.model.places[self.id], &self.failed.tracks[self.id]);
        if self.id % PARTS != 0 || self.plan[self.id].closing.is_some() {
            return;
        }
        if place.is_word {
            let literals = self.model.literals.words.iter().take(12);
            for word in place.words.last().into_iter().chain(literals) {
                self.add(|rule| rule.closing = Some(word.clone()));
            }
        } else if track.count > 1 {
            let numbers =
                BTreeSet::from_iter([0, -1, track.low].iter().chain(place.numbers.last()).copied());
            for number in numbers.into_iter().filter(|it| (track.low..=track.high).contains(it)) {
                self.add(|rule| {
                    (rule.closing, rule.never) = (Some(number.to_string()), vec![number])
                });
            }
        }
    }

    fn words(&mut self) {
        self.laws([Law::Distinct]);
        self.laws(self.earlier(true).into_iter().map(Law::Among));
        self.laws((!self.model.literals.words.is_empty()).then_some(Law::Literal));
    }

    fn alphabets(&mut self) {
        let (seen, literals) = (&self.model.places[self.id].letters, &self.model.literals);
        let classes = ['0'..='9', '1'..='9', 'a'..='z', 'A'..='Z'].map(BTreeSet::from_iter);
        let listed = literals.words.iter().take(6).map(|word| word.chars().collect());
        let alphabets =
            [literals.letters.clone(), seen.clone()].into_iter().chain(classes).chain(listed);
        for alphabet in
            alphabets.filter(|it| !it.is_empty() && self.failed.tracks[self.id].high > 15)
        {
            self.found.push(
                self.plan.edited(&[self.id], |_, rule| rule.alphabet = Some(alphabet.clone())),
            );
        }
    }

    fn floors(&mut self) {
        let track = &self.failed.tracks[self.id];
        let above = self.model.literals.numbers.range(track.last + 1..).take(2);
        for floor in BTreeSet::from_iter(above.copied().chain([track.last + 1])) {
            self.add(|rule| rule.floor = Some(floor).filter(|&it| it <= track.high));
        }
    }

    fn relations(&mut self) {
        let (earlier, track) = (self.earlier(false), &self.failed.tracks[self.id]);
        let (is_length, rule) = (self.id % PARTS == LENGTH, &self.plan[self.id]);
        // A value that had to be capped, as for a sum that must fit, needs a lower cap as sizes grow.
        if let Some(cap) = rule
            .cap
            .filter(|&cap| cap < track.high && self.model.places[self.id].role == Role::Value)
        {
            [2, 4, 10]
                .into_iter()
                .for_each(|bits| self.add(|rule| rule.cap = Some((cap >> bits).max(1))));
        }
        self.laws(earlier.iter().filter(|_| is_length).map(|&other| Law::Same(other, 0)));
        for (distance, &other) in earlier.iter().enumerate() {
            let theirs = &self.failed.tracks[other];
            if distance < 3 || theirs.count < track.count {
                self.laws([Law::Unlike(other), Law::AtMost(other, 0), Law::AtLeast(other, 0)]);
                let with = |law: Law| self.plan.with(self.id, Rule { law, ..rule.clone() });
                let (headroom, floor) = ((theirs.high >= track.high).into(), Some(track.low + 1));
                self.found.push(
                    with(Law::AtLeast(other, 1)).edited(&[other], |_, it| it.headroom = headroom),
                );
                self.found.push(
                    with(Law::AtMost(other, 1))
                        .edited(&[other], |_, it| it.floor = it.floor.max(floor)),
                );
            }
            if distance == 0 && track.count > 1 && theirs.count == track.count && !is_length {
                let edges = [Edges::AnyWay, Edges::Upward, Edges::UpwardFromBelow, Edges::Downward];
                self.laws(
                    [Law::Beside(other)].into_iter().chain(edges.map(|it| Law::Head(other, it))),
                );
            }
        }
        if !is_length {
            self.orders(&[Scope::Block]);
        }
        self.floors();
    }

    fn orders(&mut self, scopes: &[Scope]) {
        let failed_again = self.failed.count(self.id) > 1;
        for &scope in scopes.iter().filter(|_| failed_again) {
            for law in [Law::Distinct, Law::Rising, Law::Falling] {
                self.add(|rule| (rule.law, rule.scope) = (law, scope));
            }
        }
    }

    fn rarities(&mut self) {
        let (track, rule) = (&self.failed.tracks[self.id], &self.plan[self.id]);
        let (part, earlier) = (self.id % PARTS, self.earlier(false));
        if part == ROUNDS {
            return self.laws([Law::Fixed(OPEN)]);
        }
        if part != LENGTH {
            let scopes = [Scope::Line, Scope::Test, Scope::Whole, Scope::Block];
            for scope in
                scopes.into_iter().filter(|_| rule.law != Law::Free || !rule.once.is_empty())
            {
                self.add(|rule| rule.scope = scope);
            }
            self.orders(&scopes[..if part == LETTER { 4 } else { 3 }]);
            self.laws([Law::Symmetric, Law::Parent, Law::Unlike(self.id)]);
            self.laws(
                (part == LETTER && self.model.literals.letters.contains(&'('))
                    .then_some(Law::Balanced),
            );
            let regions = [
                Region::First,
                Region::Diagonal,
                Region::Last,
                Region::Ends,
                Region::FirstHalf,
                Region::Border,
            ];
            for mark in self.marks().into_iter().filter(|it| !rule.once.contains(it)) {
                self.add(|rule| rule.once.push(mark));
                let counts = earlier.iter().filter(|&&it| self.failed.count(it) < track.count);
                self.laws(Vec::from_iter(counts.take(3).map(|&other| Law::Quota(mark, other))));
                for region in regions.into_iter().filter(|_| rule.pinned.is_none()) {
                    self.add(|rule| rule.pinned = Some((region, mark)));
                }
            }
            self.add(|changed| {
                changed
                    .never
                    .extend(rule.pinned.map(|it| it.1).filter(|it| !rule.never.contains(it)))
            });
        }
        if part == LETTER || self.model.places[self.id].is_word {
            return;
        }
        for (distance, other) in earlier.into_iter().enumerate() {
            match self.failed.count(other) {
                count if count < track.count => self.laws([Law::SumTo(other), Law::Among(other)]),
                1 => self.laws([
                    Law::Same(other, -1),
                    Law::AtLeast(other, -1),
                    Law::Same(other, 0),
                    Law::Same(other, 1),
                ]),
                _ => self.laws(
                    [Law::Among(other), Law::After(other)].into_iter().take(if distance == 0 {
                        2
                    } else {
                        1
                    }),
                ),
            }
        }
        let steps = [(2, 0), (2, 1), (3, 0), (4, 0), (5, 0), (10, 0)]
            .map(|(step, rest)| Grain::Step(step, rest));
        for grain in steps.into_iter().chain([Grain::PowerOfTwo, Grain::Prime]) {
            self.add(|rule| rule.grain = grain);
        }
    }

    fn narrowings(&mut self) {
        let track = &self.failed.tracks[self.id];
        let (marks, never) = (self.marks(), &self.plan[self.id].never);
        for &mark in marks.iter().filter(|it| !never.contains(it)) {
            self.add(|rule| rule.never.push(mark));
        }
        let most = track.most.abs().max(track.last.abs());
        let below = self.model.literals.numbers.range(..most).rev().take(2).copied();
        for cap in below
            .chain([most >> 4, most >> 10, most.isqrt(), most / 2, 1])
            .filter(|&it| it > 0 && it < most)
        {
            self.add(|rule| rule.cap = Some(cap));
        }
        self.laws(marks.into_iter().map(Law::Fixed));
    }
}
