//! Sets two versions of a search side by side, and finds the call in which they part.

use std::collections::{HashMap, HashSet, VecDeque};

use anyhow::Result;

use crate::model::{Argument, Call, Search, Trace};
use crate::request::Focus;

/// How many times both programs may be run again, to look deeper than their trees were kept.
const MOST_RERUNS: usize = 12;

/// The searches of two traces, paired by the names of their functions. If no name is shared, the
/// largest two are paired.
pub fn pairs(traces: [&Trace; 2]) -> Vec<[Option<&Search>; 2]> {
    let mut others: Vec<&Search> = traces[1].searches.iter().collect();
    let mut pairs = Vec::new();
    for search in &traces[0].searches {
        let twin = others.iter().position(|other| shares_a_name(search, other));
        pairs.push([Some(search), twin.map(|index| others.remove(index))]);
    }
    if !others.is_empty() && !pairs.is_empty() && pairs.iter().all(|pair| pair[1].is_none()) {
        pairs[0][1] = Some(others.remove(0));
    }
    pairs.extend(others.into_iter().map(|other| [None, Some(other)]));
    pairs
}

fn shares_a_name(a: &Search, b: &Search) -> bool {
    a.functions.iter().any(|a| b.functions.iter().any(|b| a.name == b.name))
}

/// A call that both versions make, with different results, and with no such call inside it.
#[derive(Clone, Debug)]
pub struct Divergence {
    /// The index of the search in each trace.
    pub searches: [usize; 2],
    /// In each version, the calls from the outermost down to that one.
    pub paths: [Vec<Call>; 2],
    /// In each version, the calls with a result that it makes there, and the other does not.
    pub only: [Vec<Call>; 2],
    /// False if a smaller one may lie in a part of the tree that could not be kept.
    pub is_smallest: bool,
}

impl Divergence {
    /// The call itself, in each version.
    pub fn calls(&self) -> [&Call; 2] {
        last(&self.paths)
    }
}

fn last(paths: &[Vec<Call>; 2]) -> [&Call; 2] {
    paths.each_ref().map(|path| &path[path.len() - 1])
}

/// What the result of a call is taken to be.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Value,
    /// Comparable only between calls that start from the same best.
    Improvement,
    Count,
}

impl Measure {
    fn differs(self, [a, b]: [&Call; 2]) -> bool {
        let values = |it: &Call| it.improved.iter().map(|it| it.1.clone()).collect::<Vec<String>>();
        match self {
            // A call that `process::exit` ended is on the way to the answer.
            _ if a.has_returned != b.has_returned => true,
            Self::Value => a.value != b.value,
            Self::Improvement => a.best_before == b.best_before && values(a) != values(b),
            Self::Count => a.results != b.results,
        }
    }
}

/// Finds the smallest call whose results differ. `rerun` traces version 0 or 1 again, with a focus.
pub fn divergence(
    traces: [&Trace; 2],
    mut rerun: impl FnMut(usize, Focus) -> Result<Trace>,
) -> Result<Option<Divergence>> {
    for pair in pairs(traces) {
        let [Some(a), Some(b)] = pair else { continue };
        if !shares_a_name(a, b) {
            continue;
        }
        let index = |side: usize, id| traces[side].searches.iter().position(|it| it.id == id);
        let searches = [index(0, a.id), index(1, b.id)].map(Option::unwrap_or_default);
        for measure in [Measure::Value, Measure::Improvement, Measure::Count] {
            let finder = Finder { searches: [a, b], measure };
            let roots = match (&a.roots[..], &b.roots[..]) {
                ([a], [b]) => vec![[a, b]],
                (a, b) => finder.matching([a, b]).0,
            };
            if let Some(path) = finder.smallest(roots) {
                let paths = [0, 1].map(|side| path.iter().map(|it| it[side].clone()).collect());
                return finder.refine(searches, paths, &mut rerun).map(Some);
            }
        }
    }
    Ok(None)
}

struct Finder<'a> {
    searches: [&'a Search; 2],
    measure: Measure,
}

/// How much of two calls must agree for them to be the same call.
#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    Everything,
    /// A memo or a list of answers differs once anything has been lost.
    AllButMutable,
    /// One version may loop over columns, and the other over bits.
    Arguments,
    /// The versions may write their state differently.
    Choices,
}

impl Finder<'_> {
    /// The path to the smallest differing call at or below one of `pairs`.
    fn smallest<'c>(&self, pairs: Vec<[&'c Call; 2]>) -> Option<Vec<[&'c Call; 2]>> {
        let path = |pair: [&'c Call; 2]| {
            let children = self.matching(pair.map(|call| &call.children[..])).0;
            [vec![pair], self.smallest(children).unwrap_or_default()].concat()
        };
        let size = |path: &Vec<[&Call; 2]>| path.last().map(|[a, b]| a.calls.max(b.calls));
        pairs.into_iter().filter(|&pair| self.measure.differs(pair)).map(path).min_by_key(size)
    }

    fn refine(
        &self,
        searches: [usize; 2],
        mut paths: [Vec<Call>; 2],
        rerun: &mut impl FnMut(usize, Focus) -> Result<Trace>,
    ) -> Result<Divergence> {
        let is_repeatable = self.searches.iter().all(|search| search.threads == 1);
        for _ in 0..if is_repeatable { MOST_RERUNS } else { 0 } {
            let mut calls = last(&paths).map(Call::clone);
            if calls.iter().all(Call::has_all_children) {
                break;
            }
            for (side, call) in calls.iter_mut().enumerate().filter(|it| !it.1.has_all_children()) {
                let search = self.searches[side].id;
                let again = rerun(side, Focus { search, call: call.number })?;
                let roots =
                    again.searches.into_iter().filter(|it| it.id == search).flat_map(|it| it.roots);
                // A program that iterates over a `HashMap` may not do the same again.
                if let Some(root) =
                    { roots }.find(|it| (it.number, it.calls) == (call.number, call.calls))
                {
                    call.children = root.children;
                }
            }
            let deeper = self.smallest(vec![calls.each_ref()]).unwrap_or_default();
            for (side, path) in paths.iter_mut().enumerate() {
                path.pop();
                path.extend(deeper.iter().map(|pair| pair[side].clone()));
            }
            if deeper.len() <= 1 {
                break;
            }
        }

        let calls = last(&paths);
        let is_smallest = calls.into_iter().all(Call::has_all_children);
        let alone = self.matching(calls.map(|call| &call.children[..])).1;
        let only = alone.map(|calls| {
            calls.into_iter().filter(|call| is_smallest && call.results > 0).cloned().collect()
        });
        Ok(Divergence { searches, paths, only, is_smallest })
    }

    /// Pairs the calls that are the same. Also gives those of each side that are left over.
    fn matching<'c>(&self, lists: [&'c [Call]; 2]) -> (Vec<[&'c Call; 2]>, [Vec<&'c Call>; 2]) {
        let mut pairs = Vec::new();
        let mut rest = lists.map(|list| list.iter().collect::<Vec<&Call>>());
        let names = lists.map(|list| Some(&list.first()?.choices.first()?.0));
        let unlike_loops = (names[0] != names[1]).then_some(Likeness::Arguments);
        let closest = [Likeness::Everything, Likeness::AllButMutable];
        for likeness in closest.into_iter().chain(unlike_loops).chain([Likeness::Choices]) {
            let [ours, theirs] = self.keys(&rest, likeness);
            let mut waiting: HashMap<Facts<'_>, VecDeque<&Call>> = HashMap::new();
            let mut alone = [Vec::new(), Vec::new()];
            for (key, call) in theirs.into_iter().zip(&rest[1]) {
                waiting.entry(key).or_default().push_back(call);
            }
            for (key, &call) in ours.into_iter().zip(&rest[0]) {
                let has_key = likeness != Likeness::Choices || !call.choices.is_empty();
                match waiting.get_mut(&key).filter(|_| has_key).and_then(VecDeque::pop_front) {
                    Some(twin) => pairs.push([call, twin]),
                    None => alone[0].push(call),
                }
            }
            alone[1] = waiting.into_values().flatten().collect();
            alone[1].sort_by_key(|call| call.number);
            rest = alone;
        }
        pairs.sort_by_key(|pair| pair[0].number);
        (pairs, rest)
    }

    /// Describes each call by what is known of every call on both sides.
    fn keys<'c>(&'c self, lists: &[Vec<&'c Call>; 2], likeness: Likeness) -> [Vec<Facts<'c>>; 2] {
        let mut keys: [Vec<Facts<'c>>; 2] = [0, 1].map(|side| {
            lists[side].iter().map(|call| facts(self.searches[side], call, likeness)).collect()
        });
        let names = |side: usize| keys[side].iter().flatten().map(|fact| fact.0).collect();
        let lost = keys.iter().flatten().flatten().filter(|it| it.1.is_none()).map(|it| it.0);
        let [ours, theirs, lost]: [HashSet<&str>; 3] = [names(0), names(1), lost.collect()];
        for key in keys.iter_mut().flatten() {
            key.retain(|(name, _)| {
                ours.contains(name) && theirs.contains(name) && !lost.contains(name)
            });
            key.sort_by_key(|fact| fact.0);
        }
        keys
    }
}

/// Names, each with its value if that is known.
type Facts<'a> = Vec<(&'a str, Option<&'a str>)>;

fn facts<'a>(search: &'a Search, call: &'a Call, likeness: Likeness) -> Facts<'a> {
    let function = &search.functions[call.function];
    let mut facts = vec![("fn", Some(&*function.name))];
    // The versions may name their loop variables differently.
    let choices = call.choices.iter().filter(|_| likeness != Likeness::Arguments);
    facts.extend(choices.map(|choice| ("for", Some(&*choice.1))));
    for (parameter, argument) in function.parameters.iter().zip(&call.arguments) {
        let text = if let Argument::Text(text) = argument { Some(&**text) } else { None };
        let is_counter = text.is_some_and(|text| text.parse::<f64>().is_ok());
        let counts = match likeness {
            Likeness::Everything | Likeness::Arguments => !(parameter.is_mutable && is_counter),
            Likeness::AllButMutable => !parameter.is_mutable,
            Likeness::Choices => false,
        };
        facts.extend(counts.then_some((&*parameter.name, text)));
    }
    facts
}
