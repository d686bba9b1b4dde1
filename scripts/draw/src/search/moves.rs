//! The changes to one place's rule that are worth trying after a failure, the likeliest first.

use std::collections::BTreeSet;

use super::clue::Clue;
use crate::drawing::{Attempt, Failure, Track};
use crate::model::{
    Edges, Grain, Id, LENGTH, LETTER, Law, Model, PARTS, Plan, ROUNDS, Region, Rule, Scope,
    UNCAPPED,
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
            _ if rule.cap.is_some_and(|cap| cap < UNCAPPED) => Self::Narrowing,
            _ if rule.never != rule.freed().never => Self::Narrowing,
            Law::Among(_) | Law::SumTo(_) | Law::Quota(..) | Law::Parent => Self::Rare,
            _ if rule.grain != Grain::Any || rule.pinned.is_some() || !rule.once.is_empty() => {
                Self::Rare
            }
            _ => Self::Common,
        }
    }
}

struct Moves<'a> {
    model: &'a Model,
    clue: &'a Clue,
    plan: &'a Plan,
    failed: &'a Attempt,
    /// The place whose rule is changed, and what it drew in `failed`.
    id: Id,
    track: &'a Track,
    found: Vec<Plan>,
}

pub fn moves(clue: &Clue, plan: &Plan, failed: &Attempt, id: Id, daring: Daring) -> Vec<Plan> {
    let (place, track) = (&clue.model.places[id], &failed.tracks[id]);
    let mut moves = Moves { model: &clue.model, clue, plan, failed, id, track, found: Vec::new() };
    let has_examples = !place.numbers.is_empty() || !place.words.is_empty();
    match daring {
        Daring::Copying => moves.laws(has_examples.then_some(Law::Example)),
        _ if track.low == track.high && !place.is_word && id % PARTS != LETTER => {}
        Daring::Narrowing => {
            moves.narrowings();
            moves.laws(has_examples.then_some(Law::Seen));
        }
        Daring::Rare if id % PARTS == ROUNDS => {}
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
        let Track { low, high, .. } = *self.track;
        let mut marks = vec![low, high, 0, 1];
        marks.extend((low..=high).take_while(|_| high - low < 16));
        let mut seen = BTreeSet::from_iter(self.plan[self.id].never.iter().copied());
        marks.retain(|&it| (low..=high).contains(&it) && seen.insert(it));
        marks
    }

    fn closings(&mut self) {
        let (place, track) = (&self.model.places[self.id], self.track);
        let is_endless = self.failed.failure == Some(Failure::TooLong) && track.count > 1;
        let is_open = self.id % PARTS == 0 && self.plan[self.id].closing.is_none();
        if !is_open || !is_endless && !self.clue.closes(self.id) {
            return;
        }
        if place.is_word {
            let literals = self.model.literals.words.iter().take(12);
            for word in place.words.last().into_iter().chain(literals) {
                self.add(|rule| rule.closing = Some(word.clone()));
            }
        } else {
            let numbers =
                BTreeSet::from_iter([0, -1, track.low].iter().chain(place.numbers.last()).copied());
            for number in numbers.into_iter().filter(|it| (track.low..=track.high).contains(it)) {
                self.add(|it| (it.closing, it.never) = (Some(number.to_string()), vec![number]));
            }
        }
    }

    fn words(&mut self) {
        self.laws([Law::Distinct]);
        self.laws((self.model.literals.words.len() > 1).then_some(Law::Literal));
        self.laws(self.earlier(true).into_iter().map(Law::Among));
    }

    fn alphabets(&mut self) {
        let (seen, literals) = (&self.model.places[self.id].letters, &self.model.literals);
        let classes = ['a'..='z', 'A'..='Z', '0'..='9', '1'..='9'].map(BTreeSet::from_iter);
        let listed = literals.words.iter().take(6).map(|word| word.chars().collect());
        let alphabets =
            [literals.letters.clone(), seen.clone()].into_iter().chain(classes).chain(listed);
        let is_wide = self.track.high > 7;
        for alphabet in alphabets.filter(|it| it.len() > 1 && is_wide) {
            self.add(|rule| rule.alphabet = Some(alphabet));
        }
    }

    fn floors(&mut self) {
        let (track, is_named) = (self.track, self.clue.names_directly(self.id));
        let named = self.clue.numbers.range(track.last..).take(if is_named { 2 } else { 0 });
        let is_outer =
            track.count == 1 || self.failed.tracks.iter().any(|it| it.count > 2 * track.count);
        let may_help = is_named || is_outer && !self.model.places[self.id].is_index;
        let above = [track.last + 1, 2 * track.last + 2].into_iter().filter(|_| may_help);
        let floors = BTreeSet::from_iter(named.flat_map(|&it| [it, it + 1]).chain(above));
        for &floor in floors.range(..=track.high) {
            self.add(|rule| rule.floor = rule.floor.max(Some(floor)));
        }
    }

    fn comparisons(&mut self, other: Id) {
        let (track, theirs) = (self.track, &self.failed.tracks[other]);
        self.laws([Law::Unlike(other), Law::AtMost(other, 0), Law::AtLeast(other, 0)]);
        let with = |law: Law| self.plan.with(self.id, Rule { law, ..self.plan[self.id].clone() });
        let (headroom, floor) = ((theirs.high >= track.high).into(), Some(track.low + 1));
        self.found.extend([
            with(Law::AtLeast(other, 1)).edited(&[other], |_, it| it.headroom = headroom),
            with(Law::AtMost(other, 1)).edited(&[other], |_, it| it.floor = it.floor.max(floor)),
        ]);
    }

    /// The place just before this one, if the two are read together.
    fn partner(&self) -> Option<Id> {
        let other = self.id.checked_sub(PARTS)?;
        let is_pair = self.failed.count(other) == self.track.count && self.id % PARTS == 0;
        Some(other).filter(|_| is_pair && !self.model.places[other].is_word)
    }

    fn relations(&mut self) {
        let (earlier, track) = (self.earlier(false), self.track);
        let (is_length, clue) = (self.id % PARTS == LENGTH, self.clue);
        let (named, unnamed): (Vec<Id>, _) = earlier.into_iter().partition(|&it| clue.names(it));
        if is_length {
            self.laws(named.iter().map(|&other| Law::Same(other, 0)));
            let is_about_length = ["size", "len", "count"].iter().any(|it| clue.code.contains(it));
            self.laws(unnamed.iter().filter(|_| is_about_length).map(|&it| Law::Same(it, 0)));
        }
        if clue.names(self.id) {
            self.grains();
        }
        for other in named.into_iter().filter(|&it| clue.names_directly(it)) {
            // Otherwise it belongs to another kind of line.
            let theirs = &self.failed.tracks[other];
            let is_current = theirs.line == track.line || theirs.count <= track.count;
            if is_current && clue.names_directly(self.id) {
                self.comparisons(other);
            }
        }
        let partner = self.partner().filter(|_| track.count > 1);
        if !is_length && partner.is_none_or(|other| !clue.names(other)) {
            self.orders(&[Scope::Block]);
        }
        if let Some(other) = partner {
            let edges = [Edges::AnyWay, Edges::Upward, Edges::UpwardFromBelow];
            let are_alike = self.failed.tracks[other].high.abs_diff(track.high) <= 1;
            self.laws([Law::Beside(other)]);
            self.laws(edges.map(|it| Law::Head(other, it)).into_iter().filter(|_| are_alike));
            self.orders(if clue.names(other) { &[Scope::Block] } else { &[] });
        }
        self.floors();
        let lengths = clue.numbers.iter().filter(|_| is_length && clue.code.contains("=="));
        self.laws(lengths.filter(|&&it| it > 1).take(3).map(|&it| Law::Fixed(it)));
    }

    fn grains(&mut self) {
        let (code, numbers) = (&self.clue.code, &self.clue.numbers);
        let steps = numbers.range(2..).take(3).filter(|_| code.contains('%'));
        let steps = steps.flat_map(|&step| [Grain::Step(step, 0), Grain::Step(step, 1)]);
        let hinted =
            [(Grain::Prime, "prime"), (Grain::PowerOfTwo, "pow"), (Grain::PowerOfTwo, " & ")];
        let hinted = hinted.into_iter().filter(|it| code.contains(it.1)).map(|it| it.0);
        steps.chain(hinted).for_each(|grain| self.add(|rule| rule.grain = grain));
    }

    fn orders(&mut self, scopes: &[Scope]) {
        for &scope in scopes.iter().filter(|_| self.track.count > 1) {
            for law in [Law::Distinct, Law::Rising, Law::Falling] {
                self.add(|rule| (rule.law, rule.scope) = (law, scope));
            }
            if self.track.low < 0 && self.plan[self.id].closing.is_some() {
                self.add(|rule| (rule.law, rule.floor) = (Law::Rising, Some(1)));
            }
        }
    }

    fn rarities(&mut self) {
        let (track, rule) = (self.track, &self.plan[self.id]);
        let (part, earlier) = (self.id % PARTS, self.earlier(false));

        if part != LENGTH && track.count > 1 {
            let scopes = [Scope::Line, Scope::Test, Scope::Whole, Scope::Block];
            let has_scope = rule.law != Law::Free || !rule.once.is_empty() || rule.pinned.is_some();
            for scope in scopes.into_iter().filter(|_| has_scope) {
                self.add(|rule| rule.scope = scope);
            }
            self.orders(&scopes[..if part == LETTER { 4 } else { 3 }]);
            self.laws([Law::Symmetric, Law::Unlike(self.id)]);
            // One loop may check both, so that neither gets further alone.
            let diagonal = Some((Region::Diagonal, track.low.max(0)));
            self.add(|rule| (rule.law, rule.pinned) = (Law::Symmetric, diagonal));
            self.laws((part == 0 && track.high > 2).then_some(Law::Parent));
            let has_brackets = part == LETTER && self.model.literals.letters.contains(&'(');
            self.laws(has_brackets.then_some(Law::Balanced));
            self.single_cells(&earlier);
        }
        if part == LETTER || self.model.places[self.id].is_word || !self.clue.names(self.id) {
            return;
        }
        for other in earlier.into_iter().filter(|&it| self.clue.names(it)) {
            self.laws((self.failed.count(other) < track.count).then_some(Law::SumTo(other)));
            self.laws((self.failed.count(other) > 1).then_some(Law::Among(other)));
            self.laws([Law::AtLeast(other, -1)]);
            self.laws([-1, 0, 1].map(|more| Law::Same(other, more)));
        }
    }

    /// Puts a value in certain cells, or in a certain number of them.
    fn single_cells(&mut self, earlier: &[Id]) {
        use Region::{Border, Diagonal, Ends, First, FirstHalf, Last};
        let (rule, count) = (&self.plan[self.id], self.track.count);
        let is_quota = |&&it: &&Id| self.failed.count(it) < count && self.clue.names(it);
        let quotas = Vec::from_iter(earlier.iter().filter(is_quota).take(3));
        let marks = Vec::from_iter(self.marks().into_iter().filter(|it| !rule.once.contains(it)));
        for region in [Diagonal, First, Last, Ends, Border, FirstHalf] {
            for &mark in marks.iter().filter(|_| rule.pinned.is_none()) {
                self.add(|rule| rule.pinned = Some((region, mark)));
            }
        }
        for &mark in marks.iter().rev() {
            self.laws(quotas.iter().map(|&&other| Law::Quota(mark, other)));
            self.add(|rule| rule.once.push(mark));
        }
        // One check may ask for both a start and a goal.
        for (at, &mark) in marks.iter().enumerate().filter(|_| marks.len() < 7) {
            marks[..at].iter().for_each(|&other| self.add(|rule| rule.once.extend([mark, other])));
        }
        let pinned = rule.pinned.map(|it| it.1).filter(|it| !rule.never.contains(it));
        self.add(|rule| rule.never.extend(pinned));
    }

    fn narrowings(&mut self) {
        let (marks, mut partner) = (self.marks(), self.partner());
        let named = partner.take_if(|it| self.clue.names(*it) && self.clue.names(self.id));
        named.into_iter().for_each(|other| self.comparisons(other));
        marks.iter().for_each(|&mark| self.add(|rule| rule.never.push(mark)));
        let most = self.track.most.abs().max(self.track.last.abs());
        let below = self.model.literals.numbers.range(..most).rev().take(2).copied();
        let caps = below.chain([most >> 4, most >> 10, most.isqrt(), most / 2, 1]);
        for cap in caps.filter(|&it| it > 0 && it < most) {
            self.add(|rule| rule.cap = Some(cap));
        }
        partner.into_iter().for_each(|other| self.comparisons(other));
        self.laws(self.model.places[self.id].is_word.then_some(Law::Literal));
        self.laws(marks.into_iter().map(Law::Fixed));
    }
}
