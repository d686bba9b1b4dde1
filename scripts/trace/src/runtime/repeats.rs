//! Counts the different calls of a search that changes nothing outside itself.
//!
//! A repeated call can only make calls that were seen before, so nothing inside it is looked at.
//! How often each call was made is worked out at the end, from which call made which.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use super::keys::{Digest, Key, Place};
use super::values::{View, json_argument, json_list};

// These bound the time and the memory. Past them, later calls are not looked at.
const MOST_DIFFERENT: usize = 400_000;
const MOST_LOOKS: usize = 4_000_000;
const MOST_WORK: u64 = 1 << 27;
/// Past this, what a reference leads to is no longer read.
const MOST_WORK_ON_REFERENCES: u64 = MOST_WORK / 4;
const LONGEST_LABEL: usize = 24;

/// One call, however often it was made.
#[derive(Default)]
struct Entry {
    function: usize,
    /// A digest of its value and of how many calls it took.
    outcome: Option<u64>,
    times: u64,
    /// Its arguments, once it has been repeated.
    label: Box<[Option<String>]>,
}

struct Open {
    entry: u32,
    is_repeat: bool,
    /// Differs between outermost calls if the statics that they read may have changed.
    era: u64,
    /// Where its part of `references` begins.
    first_reference: usize,
}

#[derive(Default)]
pub struct Repeats {
    pub is_on: bool,
    pub reads_statics: bool,
    index: HashMap<u64, u32, BuildHasherDefault<Digest>>,
    entries: Vec<Entry>,
    /// Caller and callee, in the order in which the callees ended.
    edges: Vec<(u32, u32)>,
    open: Vec<Open>,
    /// What the open calls borrow, with its digest. It cannot change while they do.
    references: Vec<(Place, u64)>,
    looks: usize,
    work: u64,
    /// Whether equal calls may have been taken for different ones, or some were not looked at.
    is_partial: bool,
    has_compared_values: bool,
}

impl Repeats {
    pub fn wants_calls(&self) -> bool {
        self.is_on && self.open.last().is_none_or(|open| !open.is_repeat)
    }

    /// Returns whether [`Repeats::end`] is to follow.
    pub fn begin(&mut self, function: usize, views: &[View<'_>], keys: &[Key<'_>]) -> bool {
        self.looks += 1;
        if self.entries.len() == MOST_DIFFERENT || self.looks > MOST_LOOKS || self.work > MOST_WORK
        {
            self.is_partial = true;
            self.stop();
            return false;
        }
        let era = match self.open.last() {
            Some(caller) => caller.era,
            None if self.reads_statics => self.unknown(),
            None => 0,
        };
        let first_reference = self.references.len();
        let mut digest = Digest::default();
        (function, era).hash(&mut digest);
        for (&view, key) in views.iter().zip(keys) {
            let argument = self.lent(key, first_reference).unwrap_or_else(|| self.read(view, key));
            self.references.extend(key.place.map(|place| (place, argument)));
            digest.write_u64(argument);
        }

        let fresh = self.entries.len() as u32;
        let entry = *self.index.entry(digest.finish()).or_insert(fresh);
        if entry == fresh {
            self.entries.push(Entry { function, ..Entry::default() });
        } else if self.entries[entry as usize].label.is_empty() {
            let text = |(view, key): (&View<'_>, &Key<'_>)| {
                let is_context = self.lent(key, first_reference).is_some();
                if is_context { Some(String::new()) } else { view.text_within(LONGEST_LABEL) }
            };
            self.entries[entry as usize].label = views.iter().zip(keys).map(text).collect();
        }
        self.open.push(Open { entry, is_repeat: entry != fresh, era, first_reference });
        true
    }

    /// The digest of what the caller was lent, if `key` is just that. Its references stop at `end`.
    fn lent(&self, key: &Key<'_>, end: usize) -> Option<u64> {
        let (place, first) = (key.place?, self.open.last()?.first_reference);
        self.references[first..end].iter().find(|it| it.0 == place).map(|it| it.1)
    }

    fn read(&mut self, view: View<'_>, key: &Key<'_>) -> u64 {
        let mut digest = Digest::default();
        let may_read = key.place.is_none() || self.work < MOST_WORK_ON_REFERENCES;
        let is_known = may_read && key.feed(view, &mut digest) && !digest.is_unordered;
        self.work += digest.work;
        if is_known { digest.finish() } else { self.unknown() }
    }

    /// Stands for what cannot be compared. The first call has nothing to be compared with.
    fn unknown(&mut self) -> u64 {
        self.is_partial |= self.looks > 1;
        !(self.looks as u64)
    }

    /// `value` is `None` after a panic.
    pub fn end(&mut self, calls: u64, value: Option<View<'_>>) {
        self.is_partial |= value.is_none();
        let Some(value) = value else { return self.stop() };
        let Some(open) = self.open.pop() else { return };
        let mut digest = Digest::default();
        self.has_compared_values |= digest.show(value) && open.is_repeat;
        self.work += digest.work;
        let outcome = if digest.is_unordered { calls } else { digest.finish() ^ calls };
        let known = &mut self.entries[open.entry as usize].outcome;
        if open.is_repeat && *known != Some(outcome) {
            // Some state has changed that the source did not show.
            return *self = Self::default();
        }
        *known = Some(outcome);
        self.references.truncate(open.first_reference);
        self.link(open.entry);
    }

    fn link(&mut self, callee: u32) {
        match self.open.last() {
            Some(caller) => self.edges.push((caller.entry, callee)),
            None => self.entries[callee as usize].times += 1,
        }
    }

    fn stop(&mut self) {
        self.is_on = false;
        while let Some(open) = self.open.pop() {
            if !open.is_repeat {
                self.link(open.entry);
            }
        }
    }

    /// As JSON, or `null` if nothing is known.
    pub fn report(&mut self, functions: usize) -> String {
        self.stop();
        // Every edge to a call comes after all the edges from it.
        for (caller, callee) in self.edges.drain(..).rev() {
            self.entries[callee as usize].times += self.entries[caller as usize].times;
        }
        let Some(most) = self.entries.iter().max_by_key(|it| (it.times, !it.label.is_empty()))
        else {
            return "null".to_owned();
        };
        let mut distinct = vec![0; functions];
        self.entries.iter().for_each(|entry| distinct[entry.function] += 1);
        let calls: u64 = self.entries.iter().map(|entry| entry.times).sum();
        let label = json_list(most.label.iter().cloned().map(json_argument));
        let most = format!("[{},{},{}]", most.function, label, most.times);
        let flags = format!("{},{}", self.is_partial, self.has_compared_values);
        format!("[{:?},{},{},{},{}]", distinct, calls, self.looks, flags, most)
    }
}
