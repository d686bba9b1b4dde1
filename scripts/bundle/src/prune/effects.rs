//! Items that matter even if nothing names them.

use crate::syntax::item::{Item, ItemKind};
use crate::syntax::{Token, Tokens, any_token};

pub fn has_effect(item: Item<'_>) -> bool {
    const EFFECTS: &[&str] =
        &["global_allocator", "no_mangle", "export_name", "used", "link_section", "unsafe"];
    item.attributes().any(|attribute| attribute.is_any(0, EFFECTS)) || holds_outer_impl(item)
}

/// An impl in a function's body applies everywhere, whether or not the function is called.
fn holds_outer_impl(function: Item<'_>) -> bool {
    let body = function.body().filter(|_| function.kind == ItemKind::Function).unwrap_or_default();
    let is_local = |name: &Token| {
        let defines = |it: &[Token]| {
            it[0].is_any(&["struct", "enum", "union", "trait"]) && it[1].text == name.text
        };
        body.windows(2).any(defines)
    };
    let mut starts = (0..body.len())
        .filter(|&at| body.is(at, "impl") && (at == 0 || body.is_any(at - 1, &[";", "{", "["])));
    starts.any(|at| {
        Item::parse(&body[at..]).is_some_and(|it| !any_token(it.impl_header().tokens, &is_local))
    })
}
