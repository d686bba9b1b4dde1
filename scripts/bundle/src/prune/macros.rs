//! Which macro a call means, and what the calls among a library's items define.

use super::hit::{Hit, Link, NodeId};
use super::index::{Index, Role, Site, Visibility};
use super::resolve::{Scope, Want};
use crate::load::SOLUTION;
use crate::syntax::expand::{MAX_DEPTH, expand};
use crate::syntax::imports::Path;
use crate::syntax::item::ItemKind;
use crate::syntax::{Kind, Token, Tokens, find_all};

/// Past this many tokens no more calls are expanded, so that a runaway macro cannot hang the tool.
pub const MAX_TOKENS: usize = 2_000_000;

/// Macros whose arguments are ordinary expressions or patterns.
pub const STANDARD: &[&str] = &[
    "assert",
    "assert_eq",
    "assert_ne",
    "cfg",
    "concat",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "format",
    "format_args",
    "matches",
    "panic",
    "print",
    "println",
    "stringify",
    "thread_local",
    "todo",
    "unimplemented",
    "unreachable",
    "vec",
    "write",
    "writeln",
];

impl<'t> Index<'t> {
    /// Goes round until no call is left whose macro is known, since calls may define macros.
    pub fn expand_calls(&mut self) {
        let mut unknown = Vec::new();
        loop {
            self.resolve_globs();
            let known = self.nodes.len();
            self.calls.append(&mut unknown);
            while !self.calls.is_empty() {
                for (call, depth) in std::mem::take(&mut self.calls) {
                    unknown.extend((!self.expand_call(call, depth)).then_some((call, depth)));
                }
                self.resolved_imports.clear();
            }
            if known == self.nodes.len() {
                break;
            }
        }
        // A call that stays unexpanded may define any name in it.
        for (call, _) in unknown {
            let Some(item) = self.nodes[call].item else { continue };
            let is_thread_local = item.tokens.seek(item.keyword, &["thread_local"]).is_some();
            let may_be_name = |list: &[Token], at: usize| {
                list.is_kind(at, Kind::Ident) && (!is_thread_local || list.follows(at, &["static"]))
            };
            for name in find_all(item.body().unwrap_or_default(), may_be_name) {
                self.define(self.nodes[call].site.module, name.name(), call);
            }
            self.nodes[call].visibility = Visibility::Public;
            if !is_thread_local {
                self.nodes[call].role = Role::Unnamed;
            }
        }
        self.resolve_globs();
    }

    fn expand_call(&mut self, call: NodeId, depth: usize) -> bool {
        let site = self.nodes[call].site;
        let Some(item) = self.nodes[call].item else { return false };
        if depth >= MAX_DEPTH || self.expanded_tokens > MAX_TOKENS {
            // The call as written stands for all that it leads to, and is read whole.
            let written = self.holders(call).filter(|&it| self.is_call(it)).last();
            self.nodes[call].role = Role::Off;
            self.nodes[written.unwrap_or(call)].role = Role::Unnamed;
            return true;
        }
        let hits = self.resolve_macro(&Self::called_path(item), &Scope::at(site));
        let expansions: Option<Vec<Vec<Token>>> = (hits.iter().filter_map(Hit::node))
            .map(|definition| expand(self.nodes[definition].item?.body()?, item.body()?))
            .collect();
        let Some(expansions) = expansions.filter(|all| !all.is_empty()) else { return false };
        for definition in hits.iter().filter_map(Hit::node) {
            self.note_passed(definition, item.body().unwrap_or_default(), site.module);
        }
        for expansion in expansions {
            self.expanded_tokens +=
                1 + expansion.iter().map(|token| 1 + token.inner().len()).sum::<usize>();
            self.add_items(self.keep(expansion), call, depth + 1);
        }
        let needs = hits.iter().flat_map(Hit::nodes).collect();
        self.nodes[call].role = Role::Call { needs, is_expanded: true };
        true
    }

    /// Follows rustc's order: the text above, the module's names, then `#[macro_use]` crates.
    pub fn resolve_macro(&mut self, path: &Path<'t>, scope: &Scope<'_, 't>) -> Vec<Hit> {
        let [name] = path.segments[..] else { return self.resolve(path, scope, Want::Macro) };
        let (here, written_in) = (self.modules[scope.site.module].home, usize::from(name.home));
        let mut found = Vec::new();
        if written_in != here && !name.is_any(STANDARD) {
            found = self.exported(written_in, name.name());
        }
        if found.is_empty() {
            found = self.textual_macros(name.name(), scope.site);
        }
        let mut hits = Vec::new();
        if found.is_empty() {
            hits = self.resolve(path, scope, Want::Macro);
            if hits.iter().all(|hit| hit.node().is_none()) {
                if let Some(lent) = self.lent_by_extern_crate(here, name) {
                    return lent;
                }
            }
        }
        let is_imported = hits.iter().any(Hit::is_known);
        if found.is_empty() && !is_imported && !name.is_any(STANDARD) {
            found = self.macros.get(&(here, name.name())).cloned().unwrap_or_default();
        }
        if !found.is_empty() {
            return self.macro_hits(name, found);
        }
        let is_hidden = here != SOLUTION
            && written_in == here
            && self.macros.contains_key(&(SOLUTION, name.name()));
        if is_hidden && scope.locals.iter().all(|local| local.name != Some(name.name())) {
            if is_imported {
                self.links.insert(name.id, Link::Hidden("self::"));
            } else if name.is_any(STANDARD) {
                self.links.insert(name.id, Link::Hidden("::std::"));
            }
        }
        hits
    }

    /// An exported macro gets a new name, so its bare name is linked to its crate's root.
    pub fn macro_hits(&mut self, name: &Token, found: Vec<NodeId>) -> Vec<Hit> {
        let exported = found.iter().find(|&&it| self.is_exported(it) && self.home(it) != SOLUTION);
        if let Some(&definition) = exported {
            self.links.insert(name.id, Link::InRoot(self.home(definition)));
        }
        found.into_iter().map(Hit::on).collect()
    }

    pub fn is_call(&self, node: NodeId) -> bool {
        self.kind(node) == Some(ItemKind::MacroCall)
    }

    pub fn is_exported(&self, node: NodeId) -> bool {
        let item = self.nodes[node].item;
        item.is_some_and(|item| {
            item.kind == ItemKind::MacroRules && item.has_attribute("macro_export")
        })
    }

    fn exported(&self, home: usize, name: &'t str) -> Vec<NodeId> {
        let all = self.macros.get(&(home, name)).into_iter().flatten();
        all.copied().filter(|&node| self.is_exported(node)).collect()
    }

    /// The nearest definition above `site`, and earlier ones for as long as a `cfg` may remove it.
    pub fn textual_macros(&self, name: &'t str, site: Site) -> Vec<NodeId> {
        let mut visible =
            self.macros.get(&(self.modules[site.module].home, name)).cloned().unwrap_or_default();
        visible.retain(|&node| {
            let mut reach = self.nodes[node].site.module;
            while let Some(outer) =
                self.modules[reach].parent.filter(|_| self.modules[reach].lends_macros)
            {
                reach = outer;
            }
            self.nodes[node].site.order <= site.order && self.is_within(site.module, reach)
        });
        visible.sort_by_key(|&node| self.nodes[node].site.order);
        let certain = visible.iter().rposition(|&node| self.conditions(node).next().is_none());
        visible.split_off(certain.unwrap_or(0))
    }

    /// The `cfg` attributes of a node and of all that holds it.
    pub fn conditions(&self, node: NodeId) -> impl Iterator<Item = &'t [Token]> {
        self.holders(node)
            .filter_map(|node| self.nodes[node].item)
            .flat_map(|item| item.attributes().filter(|attribute| attribute.is(0, "cfg")))
    }

    fn lent_by_extern_crate(&mut self, home: usize, token: &'t Token) -> Option<Vec<Hit>> {
        let name = token.name();
        for node in self.nodes[home].children.clone().into_iter().rev() {
            let (Role::ExternCrate(named), Some(item)) =
                (&self.nodes[node].role, self.nodes[node].item)
            else {
                continue;
            };
            let lends_it = |attribute: &[Token]| {
                attribute.is(0, "macro_use")
                    && attribute.get(1).is_none_or(|list| list.inner().has(&[name]))
            };
            let library = self.crates[home].package.dependencies.get(named.name());
            if let Some(&library) = library.filter(|_| item.attributes().any(lends_it)) {
                let hits = self.lookup(library, name, Want::Macro);
                if hits.iter().any(|hit| hit.node().is_some()) {
                    self.links.insert(token.id, Link::InRoot(library));
                    return Some(hits);
                }
            }
        }
        None
    }
}
