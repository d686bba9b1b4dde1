//! Spreads liveness from the solution until nothing more is reached.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::hit::{Hit, Hits, NodeId};
use super::impls::Condition;
use super::index::{Index, ModuleId, Role, Visibility};
use super::macros::STANDARD;
use super::resolve::Local;
use crate::load::SOLUTION;
use crate::syntax::item::ItemKind;
use crate::syntax::{Token, Tokens};

/// How code names a member, which rules out some of that name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mention {
    /// `x.name(..)`, which compiles only if it finds a method that takes arguments or none alike.
    Method {
        has_arguments: bool,
    },
    /// `fn name` in an impl, which needs its trait to declare it.
    Override,
    Other,
}

#[derive(Default)]
pub struct Live<'t> {
    pub index: Index<'t>,
    pub is_live: Vec<bool>,
    /// Live nodes whose code has not been scanned yet.
    pending: Vec<NodeId>,
    /// For each node, those that become live with it if the rest of their condition holds.
    waiting: FxHashMap<NodeId, Vec<(NodeId, Rc<Condition>)>>,
    /// The members that nothing has named yet, with their owner's condition.
    unnamed: FxHashMap<&'t str, Vec<(NodeId, Rc<Condition>)>>,
    /// For each crate, those whose methods its code could call.
    sees: Vec<FxHashSet<usize>>,
    /// For each module with live code, the traits in scope that it has not needed yet.
    traits: FxHashMap<ModuleId, Vec<Hit>>,
    called: FxHashSet<(ModuleId, &'t str, Mention)>,
    /// Each macro is scanned once for each module that calls it.
    pub macro_calls: FxHashSet<(NodeId, ModuleId)>,
    pub called_at_home: FxHashSet<NodeId>,
    pub locals: Vec<Local<'t>>,
}

impl<'t> Live<'t> {
    pub fn from_solution(index: Index<'t>) -> Self {
        let is_live = vec![false; index.nodes.len()];
        let sees = (0..index.crates.len()).map(|home| dependencies_of(&index, home)).collect();
        let mut live = Self { index, is_live, sees, ..Self::default() };
        for node in 0..live.index.nodes.len() {
            live.prepare(node);
        }
        live.run();
        live
    }

    /// Sets up what makes a node live other than a path to it.
    fn prepare(&mut self, node: NodeId) {
        let home = self.index.home(node);
        match self.index.nodes[node].role {
            Role::Off => {}
            _ if home == SOLUTION => self.mark(node),
            Role::Unnamed => {
                // A constant or a call may hold impls for types from anywhere in its crate.
                let is_assertion = self.index.nodes[node].item.is_some_and(|item| {
                    item.kind == ItemKind::Value
                        && item.name().is_some_and(|name| name.is("_"))
                        && !may_hold_impl(item.tokens)
                });
                if !is_assertion {
                    self.mark_when(node, Rc::new(vec![vec![home]]));
                }
            }
            Role::TraitImpl => {
                let condition = self.index.impl_condition(node);
                self.mark_when(node, Rc::new(condition));
            }
            Role::InherentImpl => {
                let condition = self.index.impl_condition(node);
                self.await_names(node, Rc::new(condition));
            }
            _ if self.index.kind(node) == Some(ItemKind::Trait) => {
                self.await_names(node, Rc::new(vec![vec![node]]))
            }
            _ => {}
        }
    }

    fn await_names(&mut self, owner: NodeId, condition: Rc<Condition>) {
        for member in self.index.nodes[owner].children.clone() {
            let node = &self.index.nodes[member];
            match (&node.role, node.item.and_then(|item| item.name())) {
                (Role::Member, Some(name)) => {
                    let namesakes = self.unnamed.entry(name.name()).or_default();
                    namesakes.push((member, Rc::clone(&condition)));
                }
                (Role::Off, _) => {}
                _ => self.mark_when(member, Rc::clone(&condition)),
            }
        }
    }

    pub fn has_crate(&self, home: usize) -> bool {
        self.is_live[home]
    }

    pub fn mark(&mut self, node: NodeId) {
        if !std::mem::replace(&mut self.is_live[node], true) {
            self.pending.push(node);
        }
    }

    pub fn mark_hits(&mut self, hits: &[Hit]) {
        hits.iter().flat_map(Hit::nodes).for_each(|node| self.mark(node));
    }

    pub fn note_call(&mut self, definition: NodeId, module: ModuleId) {
        if self.index.home(definition) == self.index.modules[module].home {
            self.called_at_home.insert(definition);
        }
    }

    /// Marks everything directly in a module.
    pub fn mark_whole(&mut self, module: ModuleId) {
        let module = &self.index.modules[module];
        let nodes: Vec<NodeId> =
            module.names.values().flatten().chain(&module.globs).copied().collect();
        nodes.into_iter().for_each(|node| self.mark(node));
    }

    fn mark_when(&mut self, node: NodeId, condition: Rc<Condition>) {
        match condition.iter().find(|any| !any.iter().any(|&it| self.is_live[it])) {
            None => self.mark(node),
            Some(unmet) => {
                for &awaited in unmet {
                    self.waiting.entry(awaited).or_default().push((node, Rc::clone(&condition)));
                }
            }
        }
    }

    /// Code in `module` names a member, which may be that of any type or trait that it can see.
    pub fn name_member(&mut self, name: &'t str, module: ModuleId, mention: Mention) {
        let Some(members) = self.unnamed.get_mut(name) else { return };
        let (index, sees) = (&self.index, &self.sees[self.index.modules[module].home]);
        let (named, rest) = std::mem::take(members).into_iter().partition(|&(member, _)| {
            let owner = index.nodes[member].parent.unwrap_or(member);
            let is_in_trait = index.kind(owner) == Some(ItemKind::Trait);
            let is_possible = match mention {
                Mention::Method { has_arguments } => index.nodes[member]
                    .item
                    .is_some_and(|item| item.takes_arguments() != Some(!has_arguments)),
                Mention::Override => is_in_trait,
                Mention::Other => true,
            };
            let is_public = is_in_trait || index.nodes[member].visibility == Visibility::Public;
            let is_seen = is_public && sees.contains(&index.home(member));
            is_possible && (is_seen || !is_public && index.is_visible(member, module))
        });
        *members = rest;
        named.into_iter().for_each(|(member, condition)| self.mark_when(member, condition));
    }

    pub fn name_every_member(&mut self) {
        for (member, condition) in std::mem::take(&mut self.unnamed).into_values().flatten() {
            self.mark_when(member, condition);
        }
    }

    /// As `name_member`, for a use that needs the member's trait to be in scope.
    pub fn call_member(&mut self, name: &'t str, module: ModuleId, mention: Mention) {
        if self.called.insert((module, name, mention)) {
            self.name_member(name, module, mention);
            self.keep_traits(module, |index, owner| index.may_declare(owner, name));
        }
    }

    /// Keeps those traits in the module's scope that pass the test, and all of the standard ones.
    pub fn keep_traits(&mut self, module: ModuleId, test: impl Fn(&Index<'t>, NodeId) -> bool) {
        let traits = self.traits.remove(&module);
        let traits =
            traits.unwrap_or_else(|| self.index.traits_in(module, module, &mut Vec::new()));
        let is_kept = |hit: &Hit| hit.node().is_none_or(|owner| test(&self.index, owner));
        let (kept, rest): (Vec<Hit>, Vec<Hit>) = traits.into_iter().partition(is_kept);
        self.traits.insert(module, rest);
        self.mark_hits(&kept);
    }

    pub fn run(&mut self) {
        while let Some(node) = self.pending.pop() {
            for (waiter, condition) in self.waiting.remove(&node).unwrap_or_default() {
                self.mark_when(waiter, condition);
            }
            let current = &self.index.nodes[node];
            let is_welded = |&child: &NodeId| self.index.nodes[child].handle.is_none();
            let attached: Vec<NodeId> =
                current.children.iter().copied().filter(is_welded).chain(current.parent).collect();
            attached.into_iter().for_each(|other| self.mark(other));
            self.follow(node);
        }
    }

    /// Marks what a live node's own code refers to.
    fn follow(&mut self, node: NodeId) {
        let current = &self.index.nodes[node];
        let (Some(item), site) = (current.item, current.site) else { return };
        let has_members =
            item.kind == ItemKind::Trait || matches!(current.role, Role::InherentImpl);
        match current.role.clone() {
            Role::Import(_) | Role::ExternCrate(_) => {
                let hits: Hits = self.index.imported(node);
                self.mark_hits(&hits);
            }
            Role::Call { needs, is_expanded: true } => {
                for needed in needs {
                    self.mark(needed);
                    self.note_call(needed, site.module);
                }
            }
            // A macro's rules are scanned where it is called.
            Role::Module(_) | Role::Holder | Role::Macro | Role::Off => {}
            _ if has_members => self.scan_item(item, item.tokens.len() - 1, site),
            _ => self.scan_item(item, item.tokens.len(), site),
        }
    }
}

/// A crate and all that it depends on, directly or not.
fn dependencies_of(index: &Index<'_>, home: usize) -> FxHashSet<usize> {
    let (mut found, mut pending) = (FxHashSet::default(), vec![home]);
    while let Some(next) = pending.pop() {
        if found.insert(next) {
            pending.extend(index.crates[next].package.dependencies.values());
        }
    }
    found
}

fn may_hold_impl(tokens: &[Token]) -> bool {
    tokens.iter().enumerate().any(|(at, token)| {
        token.is("impl")
            || tokens.is_macro_call(at) && !token.is_any(STANDARD)
            || may_hold_impl(token.inner())
    })
}
