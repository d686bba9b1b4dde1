//! A returned `impl Trait` captures every lifetime in scope since 2024, and before that only those
//! in its bounds. Both are spelled out, so that the same borrows are accepted.

use super::Move;
use crate::syntax::fragments::type_length;
use crate::syntax::item::{Item, ItemKind};
use crate::syntax::{Kind, Token, Tokens, any_token};

const CAPTURES: &str = "pub trait Captures<'a> {}\nimpl<T: ?Sized> Captures<'_> for T {}";

/// `outer` holds the generic parameters of the impl that `tokens` is the body of.
pub fn adapt(tokens: &mut [Token], outer: &[String], step: &mut Move<'_>) {
    let mut at = 0;
    while at < tokens.len() {
        let item = tokens
            .is_any(at, &["fn", "impl", "trait"])
            .then(|| Item::parse(&tokens[at..]))
            .flatten();
        let Some(item) = item else {
            if tokens[at].kind == Kind::Group {
                adapt(tokens[at].inner_mut(), &[], step);
            }
            at += 1;
            continue;
        };
        let own: Vec<String> = item.parameters().iter().map(|it| it.text.to_string()).collect();
        let (kind, last, list) = (item.kind, at + item.tokens.len() - 1, item.generics().1);
        // The methods of traits capture everything in every edition.
        let is_of_trait =
            kind == ItemKind::Trait || kind == ItemKind::Impl && item.impl_header().is_for_trait;
        if kind == ItemKind::Function {
            signature(&mut tokens[at..last], list, &[outer, &own].concat(), step);
        }
        if !is_of_trait && tokens.is(last, "{") {
            adapt(tokens[last].inner_mut(), if kind == ItemKind::Impl { &own } else { &[] }, step);
        }
        at = last + 1;
    }
}

/// `tokens` runs from `fn` to the body, and has the list of inputs at `list`.
fn signature(tokens: &mut [Token], list: usize, parameters: &[String], step: &mut Move<'_>) {
    let end = tokens.seek_in_type(list, &["where"]).unwrap_or(tokens.len());
    let Some(start) = tokens[..end].seek(list, &["impl"]) else { return };
    let length = type_length(&tokens[start..end]);
    let bounds = &tokens[start..start + length];
    if length == 0
        || bounds.seek(0, &["use"]).is_some()
        || tokens.is_any(start - 1, &["&", "mut"])
        || any_token(tokens, &|it| it.is("$"))
    {
        return;
    }
    let is_lifetime = |name: &&String| name.starts_with('\'');
    let addition = if step.leaves(2024) {
        let mut fresh = Vec::new();
        name_lifetimes(tokens[list].inner_mut(), &mut fresh);
        match fresh.join(", ") {
            names if names.is_empty() => {}
            names if tokens.is(2, "<") => tokens[2].append(&format!("{names}, ")),
            names => tokens[1].append(&format!("<{names}>")),
        }
        let all = parameters.iter().filter(is_lifetime).chain(&fresh);
        let addition: String =
            all.map(|name| format!(" + crate::editions::Captures<{name}>")).collect();
        step.support.extend((!addition.is_empty()).then_some(CAPTURES));
        addition
    } else {
        let inputs = tokens[list].inner();
        let borrows = any_token(inputs, &|it| it.is("&") || it.kind == Kind::Lifetime);
        // `use<..>` must list every type parameter, and an `impl` among the inputs has no name.
        if !borrows && !parameters.iter().any(|it| is_lifetime(&it))
            || any_token(inputs, &|it| it.is("impl"))
            || bounds[1..].seek(0, &["impl", "Self"]).is_some()
        {
            return;
        }
        let (lifetimes, types): (Vec<&String>, Vec<&String>) =
            parameters.iter().partition(is_lifetime);
        let named = lifetimes.into_iter().filter(|name| any_token(bounds, &|it| it.is(name)));
        let mut elided = Vec::new();
        name_lifetimes(&mut bounds.to_vec(), &mut elided);
        let captured =
            elided.first().map(|_| "'_").into_iter().chain(named.chain(types).map(String::as_str));
        format!(" + use<{}>", Vec::from_iter(captured).join(", "))
    };
    let last = &mut tokens[start + length - 1];
    *last = Token::group("", vec![last.clone(), Token::verbatim(addition)]);
}

/// Gives each elided lifetime a name, except in a function type, whose own it is.
fn name_lifetimes(tokens: &mut [Token], names: &mut Vec<String>) {
    let mut at = 0;
    while at < tokens.len() {
        if tokens.is_any(at, &["Fn", "FnMut", "FnOnce", "fn"]) {
            at += type_length(&tokens[at..]).max(1);
            continue;
        }
        if tokens.is(at, "'_") || tokens.is(at, "&") && !tokens.is_kind(at + 1, Kind::Lifetime) {
            let name = format!("'elided{}", names.len());
            tokens[at].text =
                if tokens.is(at, "&") { format!("&{name} ") } else { name.clone() }.into();
            names.push(name);
        } else if tokens[at].kind == Kind::Group {
            name_lifetimes(tokens[at].inner_mut(), names);
        }
        at += 1;
    }
}
