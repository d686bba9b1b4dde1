//! What must be live before an impl can matter.

use std::collections::BTreeSet;

use super::hit::{Hit, NodeId};
use super::index::Index;
use super::resolve::{Scope, Want};
use crate::syntax::item::{ImplHeader, ItemKind};
use crate::syntax::{Kind, Token, Tokens, mentions};

/// Holds when each of its lists has a live node. A list has several where a `cfg` chooses.
pub type Condition = Vec<Vec<NodeId>>;

const MAX_ALIASES: usize = 8;

impl<'t> Index<'t> {
    /// An impl applies to nothing unless the trait and every type in its header exist.
    pub fn impl_condition(&mut self, node: NodeId) -> Condition {
        let Some(item) = self.nodes[node].item else { return Condition::new() };
        let header = item.impl_header();
        let mut condition = self.required(header, node, MAX_ALIASES);
        // A marker among a trait's arguments is often left to inference, and then no code names it.
        let arguments = &header.tokens[..header.tokens.seek_in_type(1, &["for"]).unwrap_or(0)];
        condition.retain(|any| !any.iter().any(|&it| self.is_marker_in(it, arguments)));
        condition.push(vec![self.home(node)]);
        condition
    }

    /// Whether `node` is an enum without variants that `tokens` names.
    fn is_marker_in(&self, node: NodeId, tokens: &[Token]) -> bool {
        self.nodes[node].item.is_some_and(|item| {
            item.tokens.is(item.keyword, "enum")
                && item.body().is_some_and(<[Token]>::is_empty)
                && item.name().is_some_and(|name| mentions(tokens, &[&name.text]))
        })
    }

    /// What `header` needs, as a part of the impl or the alias `owner`.
    fn required(&mut self, header: ImplHeader<'t>, owner: NodeId, aliases: usize) -> Condition {
        let ImplHeader { mut tokens, is_for_trait } = header;
        let (site, mut condition) = (self.nodes[owner].site, Condition::new());
        let parameters = self.nodes[owner].item.map(|it| it.parameters()).unwrap_or_default();
        if !is_for_trait {
            // `Type::function()` finds it with no mention of the type's arguments, also of those
            // that an alias adds.
            tokens = &tokens[..tokens.seek(0, &["<"]).unwrap_or(tokens.len())];
        }
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            // `<A as B>::C` and `m!(A)` may stand for a type in which `A` has no part.
            let is_projection = token.is("<")
                && tokens.seek_in_type(at + 1, &["as", ">"]).is_some_and(|it| tokens.is(it, "as"));
            if is_projection {
                break;
            }
            if token.kind == Kind::Group && !token.is("{") && !tokens.follows(at, &["!"]) {
                let inner = ImplHeader { tokens: token.inner(), ..header };
                condition.extend(self.required(inner, owner, aliases));
            }
            let Some((path, end)) = self.path_at(tokens, at, site) else {
                at += 1;
                continue;
            };
            at = end;
            if parameters.iter().any(|it| it.text == token.text) || tokens.is_any(end, &["!", "="])
            {
                continue;
            }
            let hits = self.resolve(&path, &Scope::at(site), Want::TypeOrValue);
            // A glob of unknown names does not hide a known one.
            let nodes = hits.iter().filter(|hit| hit.is_known()).map(Hit::node);
            let mut nodes =
                Vec::from_iter(nodes.collect::<Option<BTreeSet<_>>>().unwrap_or_default());
            nodes.retain(|&it| {
                !matches!(self.kind(it), Some(ItemKind::Function | ItemKind::MacroRules))
            });
            let is_nominal =
                |&it: &NodeId| matches!(self.kind(it), Some(ItemKind::Type | ItemKind::Trait));
            let only = nodes.first().filter(|_| nodes.len() == 1 && aliases > 0);
            let alias =
                only.and_then(|&it| self.nodes[it].item).filter(|it| it.kind == ItemKind::Alias);
            if let Some(alias) = alias {
                let meaning = ImplHeader { tokens: &alias.tokens[alias.generics().1..], ..header };
                condition.extend(self.required(meaning, nodes[0], aliases - 1));
                // An alias that projects may drop its arguments.
                if mentions(meaning.tokens, &["as"]) {
                    break;
                }
            } else if !nodes.is_empty() && nodes.iter().all(is_nominal) {
                condition.push(nodes);
            }
        }
        condition
    }
}
