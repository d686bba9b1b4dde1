//! Draws a number by its law. Lengths, letters and counts of rounds are numbers too.

use super::styles::Span;
use super::{Drawing, Failure};
use crate::model::{Edges, Grain, Id, LETTER, Law, PARTS, ROUNDS, Region, Scope, Style, UNCAPPED};
use crate::noise::Noise;

/// How many of a block's values a later place can choose among.
pub(super) const REMEMBERED: usize = 1 << 17;

const MOST_BARRED: usize = 16;

impl Drawing<'_> {
    pub(super) fn pick(&mut self, id: Id, low: i128, high: i128) -> Option<i128> {
        if low > high {
            return self.fail(Failure::Check(0));
        }
        let track = &mut self.made.tracks[id];
        if self.plan[id].scope == Scope::Line && track.line != self.line {
            track.end_block();
        }
        if track.count == 0 {
            (track.low, track.high, track.least, track.most) = (low, high, high, low);
        }
        if track.block.index == 0 {
            track.block.first_line = self.line;
        }
        let value = self.by_rule(id, Span { low, high }).clamp(low, high);
        self.made.steps += 1;
        let track = &mut self.made.tracks[id];
        (track.low, track.high) = (track.low.min(low), track.high.max(high));
        (track.least, track.most) = (track.least.min(value), track.most.max(value));
        (track.last, track.step, track.line) = (value, self.made.steps, self.line);
        track.width = track.width.max(self.column + 1);
        track.count += 1;
        track.block.index += 1;
        if id % PARTS == 0 && track.block.numbers.len() < REMEMBERED {
            track.block.numbers.push(value);
        }
        for &driven in &self.model.places[id].drives {
            if self.plan[driven].scope != Scope::Whole {
                self.made.tracks[driven].end_block();
            }
        }
        Some(value)
    }

    /// For this value alone, and for all of its block.
    pub(super) fn noises(&self, id: Id) -> (Noise, Noise) {
        let (noise, track) = (self.noise.and(id as u64), &self.made.tracks[id]);
        let times = self.setup.redrawn.get(self.line as usize).unwrap_or(&0);
        let own = noise.and(track.count as u64 ^ (times << 32));
        (own, noise.and(!(track.blocks.len() as u64) << 1))
    }

    /// How many values this block will have, and how many a line.
    pub(super) fn extent(&mut self, id: Id) -> Option<(i128, i128)> {
        self.made.lacks_counts |= self.setup.earlier.is_empty();
        let earlier = self.setup.earlier.get(id)?;
        Some((*earlier.blocks.get(self.made.tracks[id].blocks.len())?, earlier.width))
    }

    /// The row and the column in its block.
    pub(super) fn cell(&self, id: Id) -> (i128, i128) {
        (self.line - self.made.tracks[id].block.first_line, self.column)
    }

    /// Where this value comes in a random order of its block.
    fn rank(&mut self, id: Id) -> i128 {
        let index = self.made.tracks[id].block.index;
        match self.extent(id) {
            Some((count, _)) if index < count => self.noises(id).1.and(1).shuffle(index, count),
            _ => index,
        }
    }

    fn is_in(&mut self, id: Id, region: Region) -> bool {
        let (index, (row, column)) = (self.made.tracks[id].block.index, self.cell(id));
        match region {
            Region::First => index == 0,
            Region::Diagonal => row == column,
            Region::Last => self.extent(id).is_some_and(|(count, _)| index == count - 1),
            Region::Ends => self.is_in(id, Region::Last) || index == 0,
            Region::FirstHalf => self.extent(id).is_none_or(|(count, _)| 2 * index < count),
            Region::Border => self.extent(id).is_none_or(|(count, width)| {
                row == 0 || column == 0 || column == width - 1 || index >= count - width
            }),
        }
    }

    fn by_rule(&mut self, id: Id, given: Span) -> i128 {
        let rule = &self.plan[id];
        if let Some((_, value)) = rule.pinned.filter(|(region, _)| self.is_in(id, *region)) {
            return value;
        }
        if !rule.once.is_empty() {
            if let Some(&value) = rule.once.get(self.rank(id) as usize) {
                return value;
            }
        }
        let mut span = given.within(rule.floor.unwrap_or(given.low), given.high - rule.headroom);
        let last =
            |other: Id| self.made.tracks.get(other).filter(|it| it.count > 0).map(|it| it.last);
        let (mut taboo, mut rivals) = (None, 0..0);
        match rule.law {
            Law::Fixed(value) => return self.rounded(id, value, span),
            Law::Same(other, more) => return last(other).unwrap_or(span.low) + more,
            Law::AtLeast(other, gap) => {
                span = span.within(last(other).map_or(span.low, |it| it + gap), span.high)
            }
            Law::AtMost(other, gap) => {
                span = span.within(span.low, last(other).map_or(span.high, |it| it - gap))
            }
            Law::Unlike(other) => rivals = other..id.max(other + 1),
            Law::Parent => {
                span = span.within(span.low, span.low + self.made.tracks[id].block.index)
            }
            Law::Quota(value, other) if last(other).is_some_and(|quota| quota > 0) => {
                if self.rank(id) < self.made.tracks[other].last + rule.once.len() as i128 {
                    return value;
                }
                taboo = Some(value);
            }
            Law::Quota(value, _) => taboo = Some(value),
            _ => {}
        }
        let simplest = given.simplest().abs().max(rule.floor.unwrap_or(0));
        let reach = rule.reach.map(|reach| simplest + reach);
        let cap = rule.cap.into_iter().chain(reach).min().unwrap_or_else(|| match id % PARTS {
            _ if self.model.places[id].is_index || self.model.places[id].is_word => UNCAPPED,
            ROUNDS => simplest + 3,
            LETTER => UNCAPPED,
            _ => simplest + 6,
        });
        self.made.tracks[id].is_capped |= cap < span.high;
        let value = self.by_law(id, span, span.within(-cap, cap));
        let mut value = self.rounded(id, value, span);
        let is_barred = |value: i128| {
            let is_rival =
                rivals.clone().step_by(PARTS).any(|it| self.made.tracks[it].last == value);
            is_rival
                || taboo == Some(value)
                || rule.never.contains(&value)
                || rule.once.contains(&value)
        };
        for _ in 0..MOST_BARRED {
            if !is_barred(value) {
                break;
            }
            value = if value < span.high { value + 1 } else { span.low };
        }
        value
    }

    /// A law that cannot be kept within `capped` may use all of `whole`.
    fn by_law(&mut self, id: Id, whole: Span, capped: Span) -> i128 {
        let (rule, (noise, steady)) = (&self.plan[id], self.noises(id));
        let (track, examples) = (&self.made.tracks[id], &self.model.places[id].numbers);
        let (index, width) = (track.block.index, capped.width());
        match rule.law {
            _ if self.model.places[id].is_word => self.by_style(id, capped, noise),
            Law::Example if !examples.is_empty() => examples[track.count as usize % examples.len()],
            Law::Seen if !examples.is_empty() => *noise.pick(examples),
            Law::Among(other) => match &self.made.tracks[other].block.numbers[..] {
                [] => capped.low,
                numbers => *noise.pick(numbers),
            },
            Law::Distinct if index >= width => {
                whole.low + (capped.low - whole.low + index) % whole.width()
            }
            Law::Distinct => match rule.style {
                Style::Low | Style::Rising => capped.low + index,
                Style::High | Style::Falling => capped.high - index,
                _ => capped.low + steady.shuffle(index, width),
            },
            Law::Rising | Law::Falling => {
                let (is_rising, extent) = (rule.law == Law::Rising, self.extent(id));
                let Some((count, _)) = extent else {
                    return if is_rising { whole.low + index } else { whole.high - index };
                };
                let span = whole.within(capped.low, capped.high.max(capped.low + count - 1));
                let step = if is_rising { index } else { count - 1 - index };
                match rule.style {
                    Style::Low => span.low + step,
                    Style::High => (span.high - (count - 1 - step)).max(span.low),
                    _ => span.slice(step, count).random(noise),
                }
            }
            Law::SumTo(other) => {
                let left = self.made.tracks[other].last - track.block.state;
                let later = self.extent(id).map_or(0, |(count, _)| count - index - 1).max(0);
                let fair = whole.within(left - later * whole.high, left - later * whole.low);
                let value = fair.within(fair.low, 2 * left / (later + 1) - whole.low).random(noise);
                self.made.tracks[id].block.state += value;
                value
            }
            Law::Balanced => {
                let (depth, extent) = (track.block.state, self.extent(id));
                let left = extent.map_or(0, |(count, _)| count - index);
                let opens =
                    depth == 0 || depth + 1 < left && self.by_style(id, whole, noise) == whole.low;
                self.made.tracks[id].block.state += if opens { 1 } else { -1 };
                whole.low + i128::from(!opens)
            }
            Law::Symmetric => {
                let (row, column) = self.cell(id);
                let noise = steady.and(row.min(column) as u64).and(row.max(column) as u64);
                self.by_style(id, capped, noise)
            }
            Law::Across => {
                self.made.tracks[id].block.state = index / whole.width();
                let span = if index < width { capped } else { whole };
                if index < whole.width() && index >= width {
                    return capped.low + index;
                }
                span.low + steady.shuffle(index, span.width())
            }
            Law::Beside(first) => {
                let first = &self.made.tracks[first];
                let start = steady.and(first.last as u64).below(width);
                capped.low
                    + (start + first.block.state) % whole.within(capped.low, whole.high).width()
            }
            Law::Tail(edges) => {
                let count =
                    whole.width().min(1 << 31) + i128::from(edges == Edges::UpwardFromBelow);
                let (upper, lower) = self.edge(id, count);
                let is_random = !matches!(rule.style, Style::Rising | Style::Low);
                let ends = match edges {
                    Edges::AnyWay if is_random => {
                        let [a, b] =
                            [upper, lower].map(|vertex| steady.and(2).shuffle(vertex, count));
                        *noise.pick(&[(a, b), (b, a)])
                    }
                    _ => (upper, lower),
                };
                self.head = whole.low + ends.1;
                whole.low + ends.0
            }
            Law::Head(..) => self.head,
            _ => self.by_style(id, capped, noise),
        }
    }

    /// The next edge on `count` vertices. A rising style makes a path of the tree, a low one a star.
    fn edge(&mut self, id: Id, count: i128) -> (i128, i128) {
        let (style, steady) = (self.plan[id].style, self.noises(id).1);
        let parent = |child: i128| match style {
            Style::Rising => child - 1,
            Style::Low => 0,
            _ => steady.and(child as u64).below(child),
        };
        let block = &mut self.made.tracks[id].block;
        if block.index < count - 1 || count < 3 {
            let child = (count - 1).min(1 + block.index);
            return (parent(child).max(0), child);
        }
        // Goes through all pairs: a path's from the nearest on, so that it stays long.
        loop {
            let shuffled = steady.shuffle(block.state, count * count);
            let pair = if style == Style::Rising { block.state } else { shuffled };
            let (upper, lower) = (pair % count, (pair % count + pair / count) % count);
            block.state += 1;
            if upper < lower && parent(lower) != upper {
                return (upper, lower);
            }
        }
    }

    fn rounded(&mut self, id: Id, value: i128, span: Span) -> i128 {
        match self.plan[id].grain {
            Grain::Any => value,
            Grain::Step(step, rest) => {
                let below = value - (value - rest).rem_euclid(step);
                if below < span.low { below + step } else { below }
            }
            Grain::PowerOfTwo => {
                let below = 1 << value.max(1).ilog2();
                if below < span.low { 2 * below } else { below }
            }
            Grain::Prime => {
                let is_prime = |n: &i128| {
                    let divisors = (2..=(*n as u32).isqrt()).inspect(|_| self.made.steps += 1);
                    *n > 1 && { divisors }.all(|divisor| *n as u32 % divisor != 0)
                };
                let start = value.clamp(2, u32::MAX.into());
                let below = (span.low.max(2)..=start).rev();
                below.chain(start..start + 400).find(is_prime).unwrap_or(value)
            }
        }
    }
}
