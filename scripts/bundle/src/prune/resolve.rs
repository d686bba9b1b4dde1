//! What a path may name, and the imports that it gets there through.

use std::rc::Rc;

use super::hit::{Hit, Hits, Link, NodeId, Target, merged};
use super::index::{Index, ModuleId, Role, Site};
use crate::load::SOLUTION;
use crate::syntax::imports::Path;

use crate::syntax::{Kind, Token, Tokens};

const KEYWORDS: &[&str] = &[
    "as", "break", "const", "dyn", "else", "enum", "fn", "for", "if", "impl", "in", "let", "loop",
    "match", "move", "mut", "pub", "ref", "return", "static", "struct", "trait", "type", "unsafe",
    "use", "where", "while",
];

/// Stands in for rustc's namespaces, as far as tokens tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Want {
    /// What `::` may follow.
    Prefix,
    Macro,
    TypeOrValue,
    /// What a `use` brings in.
    Imported,
}

/// An import or a module inside a block. One without a name is a glob.
pub struct Local<'t> {
    pub name: Option<&'t str>,
    pub hits: Vec<Hit>,
}

#[derive(Clone, Copy)]
pub struct Scope<'s, 't> {
    pub site: Site,
    pub locals: &'s [Local<'t>],
    /// How many modules inside blocks lie between `site` and the path.
    pub block_modules: usize,
    pub in_import: bool,
}

impl Scope<'_, '_> {
    pub fn at(site: Site) -> Self {
        Self { site, locals: &[], block_modules: 0, in_import: false }
    }
}

impl<'t> Index<'t> {
    pub fn module_of(&self, hit: &Hit) -> Option<ModuleId> {
        if let Role::Module(module) = self.nodes[hit.node()?].role { Some(module) } else { None }
    }

    fn parent_of(&self, module: ModuleId) -> Option<Hit> {
        Some(Hit::on(self.modules[self.modules[module].parent?].node))
    }

    /// The path that starts at `at` and the position after it, unless the name there continues
    /// something else, as in `<T>::name`.
    pub fn path_at(&self, tokens: &'t [Token], at: usize, site: Site) -> Option<(Path<'t>, usize)> {
        let first = &tokens[at];
        if first.kind != Kind::Ident
            || first.is_any(KEYWORDS)
            || tokens.follows(at, &["$"]) && !first.is("crate")
        {
            return None;
        }
        let (mut path, end) = Path::parse(tokens, at);
        path.is_absolute = tokens.follows(at, &["::"]);
        let Some(before) = tokens.get(at.wrapping_sub(2)).filter(|_| path.is_absolute) else {
            return Some((path, end));
        };
        let is_continued =
            before.kind == Kind::Ident && !before.is_any(KEYWORDS) || before.is_any(&[">", ""]);
        let follows_impl_generics = || {
            let open = (0..at).rfind(|&open| tokens.follows(open, &["impl", "<"]));
            open.and_then(|open| tokens.seek_in_type(open, &[">"])) == Some(at - 2)
        };
        let is_crate =
            || path.segments.len() > 1 && self.is_crate_name(first, self.modules[site.module].home);
        (!is_continued || is_crate() || follows_impl_generics()).then_some((path, end))
    }

    /// A path that goes on past a type or a trait ends there: the rest is found by name.
    pub fn resolve(&mut self, path: &Path<'t>, scope: &Scope<'_, 't>, want: Want) -> Vec<Hit> {
        let want_at = |at: usize| if at + 1 == path.segments.len() { want } else { Want::Prefix };
        let supers =
            path.segments.iter().take(scope.block_modules).take_while(|it| it.is("super")).count();
        let mut hits = match path.segments.first() {
            Some(_) if supers > 0 => vec![Hit::on(self.modules[scope.site.module].node)],
            Some(first) => self.resolve_first(first, path, scope, want_at(0)),
            None => vec![Hit::on(self.modules[scope.site.module].home)],
        };
        for (at, segment) in path.segments.iter().enumerate().skip(supers.max(1)) {
            for hit in std::mem::take(&mut hits) {
                let Some(module) = self.module_of(&hit) else {
                    hits.push(hit);
                    continue;
                };
                let found = match self.parent_of(module).filter(|_| segment.is("super")) {
                    Some(parent) => vec![parent],
                    None => self.lookup(module, segment.name(), want_at(at)),
                };
                let via: Vec<NodeId> = hit.nodes().collect();
                hits.extend(found.iter().map(|found| found.through(&via)));
                hits.extend(found.is_empty().then_some(Hit { target: Target::Unknown, via }));
            }
            hits = merged(hits);
        }
        hits
    }

    fn resolve_first(
        &mut self,
        first: &'t Token,
        path: &Path<'t>,
        scope: &Scope<'_, 't>,
        want: Want,
    ) -> Vec<Hit> {
        let module = scope.site.module;
        let (here, written_in) = (self.modules[module].home, usize::from(first.home));
        match first.text.as_str() {
            "crate" => return vec![Hit::on(if path.is_from_macro { written_in } else { here })],
            "self" if want == Want::TypeOrValue => return Vec::new(),
            "self" => return vec![Hit::on(self.modules[module].node)],
            "super" => return Vec::from_iter(self.parent_of(module)),
            _ => {}
        }
        let (name, is_certain) = (first.name(), |hits: &[Hit]| hits.iter().any(Hit::is_known));
        let is_of_2015 = self.crates[written_in].package.edition == 2015;
        if is_of_2015 && (path.is_absolute || scope.in_import) {
            let hits = self.lookup(here, name, want);
            if is_certain(&hits) && self.extern_crate_item(here, name).is_none() {
                self.links.insert(first.id, Link::InRoot(here));
                return hits;
            }
            return self.extern_crate(first, here).unwrap_or(hits);
        }
        if path.is_absolute {
            return self.extern_crate(first, here).unwrap_or_default();
        }

        let mut hits = self.lookup_in_blocks(name, scope, want);
        let may_be_crate = matches!(want, Want::Prefix | Want::Imported);

        // In an import, a glob cannot hide a crate.
        if may_be_crate && scope.in_import && !is_certain(&hits) {
            let own = self.own_names(module, name, Want::Prefix, module);
            let found = (!is_certain(&own)).then(|| self.extern_crate(first, here));
            if let Some(Some(found)) = found {
                return found;
            }
        }
        let is_in_block = !hits.is_empty() || scope.block_modules > 0;
        hits.extend(self.lookup(module, name, want));
        if !is_in_block && want == Want::Prefix && is_certain(&hits) && self.may_clash(first, scope)
        {
            self.links.entry(first.id).or_insert(Link::NoCrate);
        }
        if want == Want::Imported {
            let found = self.textual_macros(name, Site { order: usize::MAX, ..scope.site });
            hits.extend(self.macro_hits(first, found));
        }
        if may_be_crate && !is_certain(&hits) {
            hits = self.extern_crate(first, here).unwrap_or(hits);
        }
        hits
    }

    /// Whether an import starts with a name that a glob or a macro gave the module. That would be
    /// ambiguous on a judge that provides a crate of the same name, as AtCoder does with `num`.
    fn may_clash(&self, first: &Token, scope: &Scope<'_, 't>) -> bool {
        let module = &self.modules[scope.site.module];
        let is_written = |&node: &NodeId| {
            !self.holders(node).take_while(|&it| it != module.node).any(|it| self.is_call(it))
        };
        let own = module.names.get(first.name());
        scope.in_import
            && first.text.starts_with(char::is_lowercase)
            && !first.is_any(&["std", "core", "alloc"])
            && !first.is_fixed
            && !own.is_some_and(|own| own.iter().any(is_written))
    }

    /// What `extern crate .. as name;` in a crate's root refers to.
    fn extern_crate_item(&self, home: usize, name: &str) -> Option<&'t str> {
        self.modules[home].names.get(name)?.iter().find_map(|&node| match self.nodes[node].role {
            Role::ExternCrate(real) => Some(real.name()),
            _ => None,
        })
    }

    /// The crate that `token` names in the crate `here`, or else where the token was written.
    pub fn extern_crate(&mut self, token: &'t Token, here: usize) -> Option<Vec<Hit>> {
        let (link, hit) = [here, token.home.into()].into_iter().find_map(|home| {
            let real = self.extern_crate_item(home, token.name()).unwrap_or(token.name());
            self.crate_named(real, home)
        })?;
        let is_unchanged = match link {
            Link::Standard(_) => {
                token.is_any(&["std", "core"]) || usize::from(token.home) == SOLUTION
            }
            other => other == Link::Crate(SOLUTION),
        };
        if !is_unchanged {
            self.links.insert(token.id, link);
        }
        Some(vec![hit])
    }

    fn crate_named(&self, real: &str, home: usize) -> Option<(Link, Hit)> {
        let dependency = self.crates[home].package.dependencies.get(real);
        match (dependency.or((real == "self").then_some(&home)), real) {
            (Some(&library), _) => Some((Link::Crate(library), Hit::on(library))),
            // All of `alloc` is in `std`, which needs no `extern crate`.
            (_, "std" | "alloc") => Some((Link::Standard("std"), Hit::STANDARD)),
            (_, "core") => Some((Link::Standard("core"), Hit::STANDARD)),
            _ => None,
        }
    }

    pub fn is_crate_name(&self, token: &Token, here: usize) -> bool {
        [here, token.home.into()].iter().any(|&it| self.crate_named(token.name(), it).is_some())
    }

    pub fn import_scope(&self, node: NodeId) -> Scope<'t, 't> {
        Scope { in_import: true, ..Scope::at(self.nodes[node].site) }
    }

    /// What an import or an `extern crate` leads to.
    pub fn imported(&mut self, node: NodeId) -> Hits {
        if let Some(hits) = self.resolved_globs.get(&node).or(self.resolved_imports.get(&node)) {
            return Rc::clone(hits);
        }
        // An import does not see itself.
        self.resolved_imports.insert(node, Rc::new([]));
        let mut hits = match self.nodes[node].role.clone() {
            Role::Import(import) => {
                self.resolve(&import.path, &self.import_scope(node), Want::Imported)
            }
            Role::ExternCrate(real) => {
                let (link, hit) = self.crate_named(real.name(), self.home(node)).unzip();
                let library =
                    link.filter(|link| matches!(link, Link::Crate(it) if *it != SOLUTION));
                self.links.extend(library.map(|link| (real.id, link)));
                Vec::from_iter(hit)
            }
            _ => Vec::new(),
        };
        hits.extend(hits.is_empty().then_some(Hit::UNKNOWN));
        let hits = Hits::from(merged(hits));
        self.resolved_imports.insert(node, Rc::clone(&hits));
        hits
    }
}
