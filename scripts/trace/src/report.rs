//! Tells a traced program what to record, and reads its report. `runtime` is the other side.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use crate::model::{
    Argument, Call, Definition, Ending, Error, Level, Outline, Purpose, Repeats, Search, Trace,
};

/// The environment variable through which a traced program gets its [`Request`].
pub const VARIABLE: &str = "BOJ_TRACE";

/// The stack that the main thread of a traced program needs.
pub const STACK_MB: u64 = 512;

/// So that a [`Request`] fits in an environment variable on Windows.
const MOST_MISSED: usize = 2_000;

/// How much of the tree to keep. The counts are always exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep<'a> {
    /// The first few calls.
    Little,
    /// As much as a page can show.
    Tree,
    /// The same, with the arguments of these calls, which [`Trace::missed`] lists.
    Again(&'a [Focus]),
    /// Only one call's subtree. The run ends when that call returns.
    Within(Focus),
}

/// One call of one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Focus {
    pub(crate) search: usize,
    pub(crate) call: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    /// By the wall clock.
    pub time_limit: Duration,
    pub keep: Keep<'a>,
    /// Where the program is to write.
    pub report: &'a Path,
}

impl Request<'_> {
    /// The value for [`VARIABLE`].
    pub fn value(&self) -> String {
        let word = |Focus { search, call }: &Focus| format!("{search}:{call},");
        let keep = match self.keep {
            Keep::Little => "0 - -".to_owned(),
            Keep::Tree => "1 - -".to_owned(),
            Keep::Again(calls) => format!("1 - {}", calls.iter().map(word).collect::<String>()),
            Keep::Within(call) => format!("1 {} -", word(&call).trim_end_matches(',')),
        };
        format!("{} {keep} {}", self.time_limit.as_millis(), self.report.display())
    }
}

impl Trace {
    /// The kept calls whose arguments were not recorded, those with a result or many calls first. A
    /// call turns out to matter only when it returns, and by then it has changed them.
    pub fn missed(&self) -> Vec<Focus> {
        let mut missed = Vec::new();
        for search in self.searches.iter().filter(|it| it.threads == 1 && self.is_complete()) {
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
    recursed: Vec<bool>,
    /// By `depth * functions + function`.
    levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
struct Kept {
    nodes: Vec<Node>,
    stack: Vec<Node>,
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
    most: (usize, Vec<Option<String>>, u64),
}

impl Tally {
    fn repeats(&self) -> Option<Repeats> {
        let (distinct, (function, texts, times)) = (self.distinct.iter().sum::<u64>(), &self.most);
        let is_worth_it = self.calls >= 2 * distinct && 2 * self.calls >= 3 * self.needed;
        let arguments =
            texts.iter().map(|it| it.clone().map_or(Argument::Opaque, argument)).collect();
        let most = (Call { function: *function, arguments, ..Call::default() }, *times);
        (is_worth_it && self.has_compared_values)
            .then(|| Repeats { calls: self.calls - distinct, most })
    }
}

fn argument(text: String) -> Argument {
    if text.is_empty() { Argument::Opaque } else { Argument::Text(text) }
}

#[derive(Deserialize)]
struct Node {
    number: u64,
    depth: usize,
    function: usize,
    calls: u64,
    results: u64,
    has_returned: bool,
    choices: Vec<(usize, String)>,
    arguments: Vec<Option<String>>,
    value: Option<String>,
    best_before: [i64; 2],
    best_after: [i64; 2],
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
        for id in 0..self.searches.len() {
            let threads;
            (threads, all) = all.into_iter().partition(|thread| thread.0.search == id);
            let search = self.search(id, threads, ending);
            if search.total().calls > 0 {
                searches.push(search);
            } else {
                idle.extend(search.functions.into_iter().filter(|function| function.is_certain));
            }
        }
        searches.sort_by_key(|search| Reverse(search.total().calls));
        Ok(Trace { ending, searches, idle, unseen: self.unseen.clone() })
    }

    fn search(&self, id: usize, threads: Vec<(Counts, Kept)>, ending: Ending) -> Search {
        let definition = &self.searches[id];
        let (mut functions, width) = (definition.functions.clone(), definition.functions.len());
        let mut is_recursive = functions.iter().any(|function| function.is_certain);
        for (counts, _) in &threads {
            is_recursive |= counts.recursed.contains(&true);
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
        for function in &mut functions {
            function.levels.drain(..skipped.min(function.levels.len()));
        }

        let tallies: Option<Vec<&Tally>> = threads.iter().map(|it| it.1.tally.as_ref()).collect();
        let tallies = tallies.unwrap_or_default();
        if let [Tally { is_partial: false, distinct, .. }] = tallies[..] {
            functions.iter_mut().zip(distinct).for_each(|(it, &count)| it.distinct = Some(count));
        }
        let mut search = Search {
            id,
            functions,
            results: threads.iter().map(|thread| thread.0.results).sum(),
            threads: threads.len(),
            repeats: tallies.into_iter().filter_map(Tally::repeats).max_by_key(|it| it.calls),
            ..Search::default()
        };
        for (_, kept) in threads {
            let calls = |nodes: Vec<Node>| {
                let nodes = nodes.into_iter().filter(|node| node.depth >= skipped);
                let mut calls: Vec<Call> =
                    nodes.map(|node| self.call(definition, node, skipped)).collect();
                calls.sort_by_key(|call| call.number);
                calls
            };
            search.roots.extend(forest(calls(kept.nodes)));
            if ending != Ending::Finished && search.stack.is_empty() {
                search.stack = calls(kept.stack);
            }
        }
        let counts = |call: &Call| match &call.value {
            Some(value) => *value == call.results.to_string(),
            None => !call.has_returned || search.results > 0,
        };
        search.looks_for_answers = definition.purpose == Purpose::Search
            || definition.purpose == Purpose::Counting
                && search.kept().all(counts)
                && search.kept().any(|it| it.has_returned);
        search
    }

    fn call(&self, definition: &Definition, node: Node, skipped: usize) -> Call {
        let choice =
            |(name, value): (usize, String)| Some((self.choices.get(name)?.clone(), value));
        let best = definition.best.iter().zip(node.best_before.into_iter().zip(node.best_after));
        let improved = best.filter(|(_, (before, after))| before != after);
        Call {
            number: node.number,
            depth: node.depth - skipped,
            function: node.function,
            calls: node.calls,
            results: node.results,
            has_returned: node.has_returned,
            choices: node.choices.into_iter().filter_map(choice).collect(),
            arguments: node
                .arguments
                .into_iter()
                .map(|it| it.map_or(Argument::Lost, argument))
                .collect(),
            value: node.value.filter(|text| !text.is_empty()),
            improved: improved
                .map(|(name, (_, after))| (name.clone(), after.to_string()))
                .collect(),
            best_before: node.best_before,
            children: Vec::new(),
        }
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
