//! Finds the cycles among the calls.
//!
//! There is no type information, so `x.f()` may be any method named `f`. A cycle that rests on such
//! a guess is traced too, and is shown only if the run proves it.

use std::collections::{HashMap, HashSet};

use super::find::{Call, Form, Function, Program};

/// One of the functions that call each other.
pub struct Member<'p> {
    pub function: &'p Function,
    /// Whether it is in a cycle that needs no guess.
    pub is_certain: bool,
    /// Where it calls the cycle's functions.
    pub calls: Vec<usize>,
}

struct Edge {
    to: usize,
    offset: usize,
    is_certain: bool,
}

/// Which of a program's functions may call which.
pub struct Graph<'p> {
    program: &'p Program,
    /// Those that can be called.
    by_name: HashMap<&'p str, Vec<usize>>,
    edges: Vec<Vec<Edge>>,
}

impl<'p> Graph<'p> {
    /// Only calls of a function that `is_seen` count.
    pub fn new(program: &'p Program, is_seen: impl Fn(&Function) -> bool) -> Self {
        let mut graph = Self { program, by_name: HashMap::new(), edges: Vec::new() };
        for (index, function) in program.functions.iter().enumerate().filter(|it| is_seen(it.1)) {
            graph.by_name.entry(&function.name).or_default().push(index);
        }
        graph.edges = program.functions.iter().map(|function| graph.edges(function)).collect();
        graph
    }

    /// A function that `is_forced` counts as a cycle anyway.
    pub fn cycles(&self, is_forced: impl Fn(&Function) -> bool) -> Vec<Vec<Member<'p>>> {
        let (functions, mut cycles) = (&self.program.functions, Vec::new());
        let reached = Vec::from_iter((0..functions.len()).map(|it| self.reachable(it, |_| true)));
        for (first, function) in functions.iter().enumerate() {
            let is_forced = self.named(&function.name, &is_forced).contains(&first);
            let is_mutual = |other: usize| {
                other == first || reached[first].contains(&other) && reached[other].contains(&first)
            };
            if !(is_forced || reached[first].contains(&first)) || (0..first).any(is_mutual) {
                continue;
            }
            let member = |index: usize| {
                let calls = self.edges[index].iter().filter(|edge| is_mutual(edge.to));
                let is_certain = is_forced && index == first
                    || self.reachable(index, |edge| edge.is_certain).contains(&index);
                let calls = calls.map(|edge| edge.offset).collect();
                Member { function: &functions[index], is_certain, calls }
            };
            cycles.push((first..functions.len()).filter(|&it| is_mutual(it)).map(member).collect());
        }
        cycles
    }

    /// All that `member` may call, and itself.
    pub fn reached(&self, member: &Member<'p>) -> Vec<&'p Function> {
        let start = self.named(&member.function.name, |it| std::ptr::eq(it, member.function))[0];
        let reached = self.reachable(start, |_| true).into_iter().chain([start]);
        reached.map(|index| &self.program.functions[index]).collect()
    }

    fn reachable(&self, from: usize, follows: impl Fn(&Edge) -> bool) -> HashSet<usize> {
        let (mut seen, mut pending) = (HashSet::new(), vec![from]);
        while let Some(function) = pending.pop() {
            let next = self.edges[function].iter().filter(|edge| follows(edge)).map(|edge| edge.to);
            pending.extend(next.filter(|&next| seen.insert(next)));
        }
        seen
    }

    fn edges(&self, caller: &Function) -> Vec<Edge> {
        let mut edges = Vec::new();
        for call in &caller.calls {
            let expansion =
                self.program.macros.get(&call.name).filter(|_| call.form == Form::Macro);
            for inner in expansion.map_or(std::slice::from_ref(call), Vec::as_slice) {
                let (targets, is_exact) = self.resolve(caller, inner);
                let is_certain = is_exact && targets.len() == 1 && expansion.is_none();
                let offset = call.offset;
                edges.extend(targets.into_iter().map(|to| Edge { to, offset, is_certain }));
            }
        }
        edges
    }

    fn named(&self, name: &str, suits: impl Fn(&Function) -> bool) -> Vec<usize> {
        let all = self.by_name.get(name).into_iter().flatten().copied();
        all.filter(|&index| suits(&self.program.functions[index])).collect()
    }

    fn original<'n>(&'n self, name: &'n str) -> &'n str {
        self.program.renames.get(name).map_or(name, String::as_str)
    }

    /// What `call` may reach, and whether that is more than a guess.
    fn resolve(&self, caller: &Function, call: &Call) -> (Vec<usize>, bool) {
        let name = call.name.as_str();
        let is_free = |it: &Function| it.owner.is_none();
        // A method of a trait may stand beside a method of the same name that cannot be seen.
        let own_or_any = |owner: Option<&str>, suits: &dyn Fn(&Function) -> bool| {
            let is_own = |it: &Function| suits(it) && it.owner.as_deref() == owner;
            let inherent = self.named(name, |it| is_own(it) && !it.is_in_trait);
            if inherent.is_empty() { (self.named(name, suits), false) } else { (inherent, true) }
        };
        match &call.form {
            Form::Macro => (Vec::new(), false),
            Form::Plain { is_called } => {
                let is_variable = caller.variables.contains(name);
                if is_variable && !is_called {
                    return (Vec::new(), false);
                }
                let scope = [&caller.scope[..], std::slice::from_ref(&caller.name)].concat();
                let in_scope = (caller.scope.len().min(1)..=scope.len())
                    .rev()
                    .map(|end| self.named(name, |it| is_free(it) && it.scope == scope[..end]))
                    .find(|found| !found.is_empty());
                let imported = || self.named(self.original(name), is_free);
                (in_scope.unwrap_or_else(imported), !is_variable)
            }
            Form::Qualified(qualifier) => match self.original(qualifier) {
                "Self" => own_or_any(caller.owner.as_deref(), &|it| !is_free(it)),
                "crate" => (self.named(name, |it| is_free(it) && it.scope.is_empty()), true),
                "self" | "super" => (self.named(name, is_free), true),
                open if self.program.open_types.contains(open) => {
                    (self.named(name, |it| !is_free(it)), false)
                }
                qualifier => {
                    let found = self.named(name, |it| match &it.owner {
                        Some(owner) => owner == qualifier,
                        None => it.scope.iter().any(|module| module == qualifier),
                    });
                    let is_exact = found.iter().all(|&it| !self.program.functions[it].is_in_trait);
                    (found, is_exact)
                }
            },
            Form::Method { is_on_self, arguments } => {
                let suits = |it: &Function| {
                    let fits = [it.signature.inputs.len().wrapping_sub(1), usize::MAX];
                    it.signature.receiver().is_some() && fits.contains(arguments)
                };
                own_or_any(caller.owner.as_deref().filter(|_| *is_on_self), &suits)
            }
        }
    }
}
