//! What one name means in one module, through its imports and globs.

use rustc_hash::FxHashMap;

use super::hit::{Hit, NodeId, merged};
use super::index::{Index, ModuleId, Role, Visibility};
use super::resolve::{Scope, Want};
use crate::syntax::Tokens;
use crate::syntax::item::ItemKind;

/// The search for one name.
struct Search<'n> {
    name: &'n str,
    want: Want,
    /// What each module searched so far gave, by whether its private names counted. A second glob
    /// that leads there must stay too, since a `cfg` may remove the first.
    seen: FxHashMap<(ModuleId, bool), Vec<Hit>>,
}

impl Index<'_> {
    /// One glob's path may start with a name from another, so they go round until none gains more.
    pub fn resolve_globs(&mut self) {
        let globs: Vec<NodeId> =
            self.modules.iter().flat_map(|module| module.globs.clone()).collect();
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            self.resolved_imports.clear();
            for &glob in &globs {
                let Role::Import(import) = self.nodes[glob].role.clone() else { continue };
                let mut hits = self.resolve(&import.path, &self.import_scope(glob), Want::Prefix);
                // A path into known modules that finds nothing there brings in nothing.
                let is_closed = |&node: &NodeId| {
                    !matches!(self.nodes[node].role, Role::Unnamed)
                        && self.crates[self.home(node)].refusal.is_none()
                };
                hits.retain(|hit| hit.is_known() || !hit.via.iter().all(is_closed));
                let known = self.imported(glob);
                if hits.iter().any(|hit| known.iter().all(|it| it.target != hit.target)) {
                    hits.extend(known.iter().cloned());
                    self.resolved_globs.insert(glob, merged(hits).into());
                    has_grown = true;
                }
            }
        }
    }

    pub fn lookup(&mut self, module: ModuleId, name: &str, want: Want) -> Vec<Hit> {
        let search = &mut Search { name, want, seen: FxHashMap::default() };
        let mut hits = self.names_seen_from(module, module, search);
        if want == Want::Prefix && hits.iter().any(Hit::is_known) {
            hits.retain(Hit::is_known);
        }
        hits
    }

    /// What the imports and modules of the enclosing blocks give.
    pub fn lookup_in_blocks(&mut self, name: &str, scope: &Scope<'_, '_>, want: Want) -> Vec<Hit> {
        let mut hits = Vec::new();
        for local in scope.locals {
            if local.name == Some(name) {
                hits.extend(local.hits.iter().filter(|hit| self.fits(hit, want)).cloned());
            } else if local.name.is_none() {
                for glob in &local.hits {
                    let search = &mut Search { name, want, seen: FxHashMap::default() };
                    hits.extend(self.through_glob(glob, scope.site.module, search));
                }
            }
        }
        hits
    }

    fn names_seen_from(
        &mut self,
        module: ModuleId,
        viewer: ModuleId,
        search: &mut Search<'_>,
    ) -> Vec<Hit> {
        let (visit, want) = ((module, self.is_within(viewer, module)), search.want);
        if let Some(hits) = search.seen.get(&visit) {
            return hits.clone();
        }
        search.seen.insert(visit, Vec::new());

        let mut hits = self.own_names(module, search.name, want, viewer);
        let is_settled =
            |hit: &Hit| hit.node().is_some_and(|node| self.conditions(node).next().is_none());
        let hides_globs =
            want == Want::Prefix && hits.iter().any(|hit| hit.via.is_empty() && is_settled(hit));
        for at in (0..self.modules[module].globs.len()).filter(|_| !hides_globs) {
            let glob = self.modules[module].globs[at];
            if self.is_visible(glob, viewer) {
                for source in self.imported(glob).iter() {
                    let found = self.through_glob(source, module, search);
                    hits.extend(found.iter().map(|hit| hit.through(&[glob])));
                }
            }
        }
        let hits = merged(hits);
        search.seen.insert(visit, hits.clone());
        hits
    }

    fn through_glob(
        &mut self,
        source: &Hit,
        viewer: ModuleId,
        search: &mut Search<'_>,
    ) -> Vec<Hit> {
        let Some(node) = source.node() else { return vec![Hit::UNKNOWN] };
        if let Some(module) = self.module_of(source) {
            return self.names_seen_from(module, viewer, search);
        }
        let variants = self.nodes[node].item.and_then(|item| item.body());
        let may_be_variant =
            search.want != Want::Prefix && variants.is_none_or(|it| it.has(&[search.name]));
        Vec::from_iter(may_be_variant.then(|| Hit::on(node)))
    }

    /// What the module defines or imports by name.
    pub fn own_names(
        &mut self,
        module: ModuleId,
        name: &str,
        want: Want,
        viewer: ModuleId,
    ) -> Vec<Hit> {
        let mut hits = Vec::new();
        for node in self.modules[module].names.get(name).cloned().unwrap_or_default() {
            match self.nodes[node].role {
                _ if !self.is_visible(node, viewer) => {}
                Role::Import(_) | Role::ExternCrate(_) => {
                    let imported = self.imported(node);
                    hits.extend(imported.iter().map(|hit| Hit { via: vec![node], ..*hit }));
                }
                _ if self.is_call(node) => hits.push(Hit::UNKNOWN.through(&[node])),
                _ => hits.push(Hit::on(node)),
            }
        }
        // A crate that was refused unread might hold any name.
        let library = &self.crates[self.modules[module].home];
        if library.refusal.is_some() && !library.package.is_proc_macro {
            hits.push(Hit::UNKNOWN.through(&[module]));
        }
        hits.retain(|hit| self.fits(hit, want));
        hits
    }

    pub fn is_visible(&self, node: NodeId, viewer: ModuleId) -> bool {
        match self.nodes[node].visibility {
            Visibility::Public => true,
            Visibility::Crate => self.modules[viewer].home == self.home(node),
            Visibility::Private => self.is_within(viewer, self.nodes[node].site.module),
        }
    }

    fn fits(&self, hit: &Hit, want: Want) -> bool {
        let Some(node) = hit.node() else { return true };
        match (self.kind(node).unwrap_or(ItemKind::Module), want) {
            (_, Want::Imported) | (ItemKind::MacroRules, Want::Macro) => true,
            // Derives and attributes are not followed by `!`.
            (ItemKind::MacroRules, Want::TypeOrValue) => {
                self.crates[self.home(node)].package.is_proc_macro
            }
            (ItemKind::MacroRules, _) | (_, Want::Macro) => false,
            (kind, Want::Prefix) => !matches!(kind, ItemKind::Function | ItemKind::Value),
            (kind, Want::TypeOrValue) => kind != ItemKind::Module,
        }
    }
}
