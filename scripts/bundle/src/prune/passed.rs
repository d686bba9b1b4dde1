//! Crates whose names are passed to a macro, as in `bring!(itertools)`.
//!
//! A rule that takes one word cannot take the path that the crate has in the bundle. So the word
//! stays, and linking makes it mean the crate where the macro expands.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::hit::NodeId;
use super::index::{Index, ModuleId, Role};
use crate::syntax::expand::{expand, rules};
use crate::syntax::{Kind, Token, Tokens, each_list, mentions};

impl<'t> Index<'t> {
    /// The words in `arguments` that may be a crate's name and no part of a longer path.
    pub fn bare_crate_names(
        &self,
        arguments: &'t [Token],
        module: ModuleId,
        with_paths: bool,
    ) -> Vec<&'t Token> {
        let mut names = Vec::new();
        let here = self.modules[module].home;
        // A whole import in the arguments is linked like any other.
        let mut imported = FxHashSet::default();
        each_list(arguments, &mut |tokens| {
            for at in (0..tokens.len()).filter(|&at| tokens.is(at, "use")) {
                let tree = &tokens[at..tokens.seek(at, &[";"]).unwrap_or(at)];
                each_list(tree, &mut |list| imported.extend(list.iter().map(|it| it.id)));
            }
            let is_bare = |&at: &usize| {
                let is_dependency = |home: usize| {
                    self.crates[home].package.dependencies.contains_key(tokens[at].name())
                };
                tokens[at].kind == Kind::Ident
                    && (is_dependency(here) || is_dependency(tokens[at].home.into()))
                    && !tokens.is_after(at, &["::", ".", "$", "crate"])
                    && !imported.contains(&tokens[at].id)
                    && (with_paths || !tokens.is(at + 1, "::"))
            };
            names.extend((0..tokens.len()).filter(is_bare).map(|at| &tokens[at]));
        });
        names
    }

    /// Records the crates that a call may pass to this macro, and says whether there are any.
    pub fn note_passed(
        &mut self,
        definition: NodeId,
        arguments: &'t [Token],
        module: ModuleId,
    ) -> bool {
        let Some(item) = self.nodes[definition].item else { return false };
        if self.bare_crate_names(arguments, module, true).is_empty() {
            return false;
        }
        let body = item.body().unwrap_or_default();
        let splits =
            |pattern: &[Token]| ["ident", "tt"].iter().any(|it| mentions(pattern, &[it, "::"]));
        let splits_paths = rules(body).any(|(pattern, _)| splits(pattern));
        let expansion = expand(body, arguments).unwrap_or_default();
        let names = self.bare_crate_names(arguments, module, splits_paths);
        let current = &self.modules[module];
        let module_name = self.nodes[current.node].item.and_then(|it| Some(it.name()?.id));
        for name in &names {
            let mut namesakes = current.names.get(name.name()).into_iter().flatten();
            let passed = self.passed.entry(name.id).or_default();
            passed.home = current.home;
            passed.modules.push(module_name);
            passed.macros.extend(item.name().map(|it| it.id));
            passed.is_taken |= namesakes.any(|&it| !matches!(self.nodes[it].role, Role::Macro));
            each_list(&expansion, &mut |tokens| {
                for at in (0..tokens.len()).filter(|&at| tokens[at].id == name.id) {
                    passed.is_taken |= tokens.follows(at, &["mod"]);
                    passed.is_imported |=
                        imports_itself(tokens, at..at + 1) && !tokens.is(at + 1, "as");
                }
            });
        }
        !names.is_empty()
    }
}

/// Whether `name` is the `x` of `use x;`, `use x::{self}` or `extern crate x`, where it can only be
/// a crate.
pub fn imports_itself(tokens: &[Token], name: Range<usize>) -> bool {
    let has_self = |list: &Token| {
        list.inner().split_commas().any(|it| matches!(it, [only] if only.is("self")))
    };
    let ends_with_it = tokens.is(name.end, ";")
        || tokens.is(name.end, "::") && tokens.get(name.end + 1).is_some_and(has_self);
    tokens.follows(name.start, &["extern", "crate"])
        || tokens.follows(name.start, &["use"]) && ends_with_it
}
