//! Reads the report of a traced program. `runtime` is the other side.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Deserialize;

use crate::model::{Argument, Call, Ending, Level, Outline, Purpose, Repeats, Search, Trace};
use crate::request::Focus;
use crate::words::Error;

/// So that a request fits in an environment variable on Windows.
const MOST_MISSED: usize = 2_000;

impl Trace {
    /// The kept calls whose arguments were not recorded, those with a result or many calls first. A
    /// call turns out to matter only when it returns, and by then it has changed them.
    pub fn missed(&self) -> Vec<Focus> {
        let mut missed = Vec::new();
        for search in self.searches.iter().filter(|it| it.threads == 1 && self.ending.is_complete())
        {
            for call in search.kept().filter(|call| call.arguments.contains(&Argument::Lost)) {
                let focus = Focus { search: search.id, call: call.number };
                missed.push((Reverse((call.results > 0, call.calls)), focus));
            }
        }
        missed.sort_unstable();
        let calls: BTreeSet<Focus> = missed.iter().take(MOST_MISSED).map(|it| it.1).collect();
        calls.into_iter().collect()
    }
}

/// What one thread counted of one search.
#[derive(Deserialize)]
struct Counts {
    search: usize,
    results: u64,
    has_recursed: bool,
    /// By `depth * functions + function`.
    levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
struct Kept {
    nodes: Vec<Call>,
    stack: Vec<Call>,
    tally: Option<Tally>,
}

/// What one thread learnt of its different calls.
#[derive(Deserialize)]
struct Tally {
    /// By function.
    distinct: Vec<u64>,
    calls: u64,
    /// How many of them would be made if each result were remembered.
    needed: u64,
    is_partial: bool,
    has_compared_values: bool,
    /// A function, its arguments and a count.
    most: (usize, Vec<Argument>, u64),
}

impl Tally {
    fn repeats(&self) -> Option<Repeats> {
        let (distinct, (function, arguments, times)) =
            (self.distinct.iter().sum::<u64>(), self.most.clone());
        let is_worth_it = self.calls >= 2 * distinct && 2 * self.calls >= 3 * self.needed;
        let most = (Call { function, arguments, ..Call::default() }, times);
        (is_worth_it && self.has_compared_values)
            .then(|| Repeats { calls: self.calls - distinct, most })
    }
}

impl Outline {
    /// Reads what the instrumented program wrote.
    pub fn read(&self, report: &str) -> Result<Trace, Error> {
        let (counts, trees) = report.split_once('\n').ok_or(Error::DamagedReport)?;
        let (ending, counts): (Ending, Vec<Counts>) =
            serde_json::from_str(counts).map_err(|_| Error::DamagedReport)?;
        // If the program crashed while it showed an argument, the counts still stand.
        let trees: Vec<Kept> = serde_json::from_str(trees).unwrap_or_default();
        let trees = trees.into_iter().chain(std::iter::repeat_with(Kept::default));
        let mut all: Vec<(Counts, Kept)> = counts.into_iter().zip(trees).collect();

        let (mut searches, mut idle) = (Vec::new(), Vec::new());
        for mut search in self.searches.iter().cloned() {
            let threads;
            (threads, all) = all.into_iter().partition(|thread| thread.0.search == search.id);
            search.fill(threads, ending);
            if search.total().calls > 0 {
                searches.push(search);
            } else {
                idle.extend(search.functions.into_iter().filter(|function| function.is_certain));
            }
        }
        searches.sort_by_key(|search| Reverse(search.total().calls));
        Ok(Trace { ending, searches, idle, unseen: self.unseen.clone() })
    }
}

impl Search {
    fn fill(&mut self, threads: Vec<(Counts, Kept)>, ending: Ending) {
        let (width, functions) = (self.functions.len(), &mut self.functions);
        let mut is_recursive = functions.iter().any(|function| function.is_certain);
        for (counts, _) in &threads {
            is_recursive |= counts.has_recursed;
            for (index, &level) in counts.levels.iter().enumerate().filter(|it| it.1.calls > 0) {
                let (levels, depth) = (&mut functions[index % width].levels, index / width);
                levels.resize(levels.len().max(depth + 1), Level::default());
                levels[depth] = Level::sum([levels[depth], level]);
            }
        }
        if !is_recursive {
            functions.clear();
        }

        // `Tree::size` that only calls `Node::size` was taken for part of its cycle.
        let is_wrapper = |levels: usize, is_certain: bool| levels == 1 && !is_certain;
        let mut outermost =
            functions.iter().filter(|it| it.levels.first().is_some_and(|it| it.calls > 0));
        let skipped = usize::from(outermost.all(|it| is_wrapper(it.levels.len(), it.is_certain)));
        for function in functions.iter_mut() {
            function.levels.drain(..skipped.min(function.levels.len()));
        }

        let tallies: Option<Vec<&Tally>> = threads.iter().map(|it| it.1.tally.as_ref()).collect();
        let tallies = tallies.unwrap_or_default();
        if let [Tally { is_partial: false, distinct, .. }] = tallies[..] {
            functions.iter_mut().zip(distinct).for_each(|(it, &count)| it.distinct = Some(count));
        }
        self.repeats = tallies.into_iter().filter_map(Tally::repeats).max_by_key(|it| it.calls);
        self.results = threads.iter().map(|thread| thread.0.results).sum();
        self.threads = threads.len();
        let ordered = |mut calls: Vec<Call>| {
            calls.retain(|call| call.depth >= skipped);
            calls.iter_mut().for_each(|call| call.depth -= skipped);
            calls.sort_by_key(|call| call.number);
            calls
        };
        for (_, kept) in threads {
            self.roots.extend(forest(ordered(kept.nodes)));
            if ending != Ending::Finished && self.stack.is_empty() {
                self.stack = ordered(kept.stack);
            }
        }
        let counts = |call: &Call| match &call.value {
            Some(value) => *value == call.results.to_string(),
            None => !call.has_returned || self.results > 0,
        };
        self.looks_for_answers = self.purpose == Purpose::Search
            || self.purpose == Purpose::Counting
                && self.kept().all(counts)
                && self.kept().any(|it| it.has_returned);
    }
}

/// Nests calls that are in order. One whose caller was not kept is dropped.
fn forest(calls: Vec<Call>) -> Vec<Call> {
    let top = calls.first().map_or(0, |first| first.depth);
    let (mut roots, mut open): (Vec<Call>, Vec<Call>) = (Vec::new(), Vec::new());
    for call in calls.into_iter().map(Some).chain([None]) {
        let is_over =
            |it: &Call| call.as_ref().is_none_or(|call| call.number >= it.number + it.calls);
        while open.last().is_some_and(is_over) {
            let done = open.pop();
            open.last_mut().map_or(&mut roots, |parent| &mut parent.children).extend(done);
        }
        open.extend(call.filter(|call| call.depth == top + open.len()));
    }
    roots
}
