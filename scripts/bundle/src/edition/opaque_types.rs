//! A returned `impl Trait` captures every lifetime in scope since 2024, and before that only those
//! in its bounds. Both are spelled out, so that the same borrows are accepted.

use std::collections::BTreeSet;

use super::Move;
use crate::load::Program;
use crate::syntax::fragments::type_length;
use crate::syntax::item::{Item, ItemKind};
use crate::syntax::{Kind, Token, Tokens, any_token, mentions};

const CAPTURES: &str = "pub trait Captures<'a> {}\nimpl<T: ?Sized> Captures<'_> for T {}";

/// `outer` holds the generic parameters of the impl that `tokens` is the body of.
pub fn adapt(tokens: &mut [Token], outer: &[String], step: &mut Move<'_>) {
    let mut at = 0;
    while at < tokens.len() {
        let is_start = tokens.is_any(at, &["fn", "impl", "trait"]);
        let Some(item) = is_start.then(|| Item::parse(&tokens[at..])).flatten() else {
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
    if list >= end || mentions(tokens, &["$"]) {
        return;
    }
    if step.leaves(2024) {
        return capture_all(&mut tokens[..end], list, parameters, step);
    }
    let inputs = tokens[list].inner();
    let borrows = any_token(inputs, &|it| it.is("&") || it.kind == Kind::Lifetime)
        || hides_lifetime(inputs, step.borrowing_types)
        || parameters.iter().any(|name| is_lifetime(name));
    // `use<..>` must list every type parameter, and an `impl` among the inputs has no name.
    if borrows && !mentions(inputs, &["impl"]) {
        capture_named(&mut tokens[list + 1..end], parameters, step.borrowing_types);
    }
}

fn is_lifetime(name: &str) -> bool {
    name.starts_with('\'')
}

/// The position after the `impl Trait` at `start`, if a bound can be added there.
fn bounds_end(tokens: &[Token], start: usize) -> Option<usize> {
    tokens.is(start, "impl").then_some(())?;
    let end = start + type_length(&tokens[start..]);
    let is_open = end > start
        && tokens[start..end].seek(0, &["use"]).is_none()
        && !tokens.is_after(start, &["&", "mut"]);
    is_open.then_some(end)
}

fn add_bounds(last: &mut Token, bounds: &str) {
    *last = Token::group("", vec![last.clone(), Token::verbatim(bounds)]);
}

fn capture_all(tokens: &mut [Token], list: usize, parameters: &[String], step: &mut Move<'_>) {
    let Some(end) = tokens.seek(list, &["impl"]).and_then(|start| bounds_end(tokens, start)) else {
        return;
    };
    let mut fresh = Vec::new();
    name_lifetimes(tokens[list].inner_mut(), &mut fresh);
    match fresh.join(", ") {
        names if names.is_empty() => {}
        names if tokens.is(2, "<") => tokens[2].append(&format!("{names}, ")),
        names => tokens[1].append(&format!("<{names}>")),
    }
    let all = parameters.iter().filter(|name| is_lifetime(name)).chain(&fresh);
    let bounds: String = all.map(|name| format!(" + crate::editions::Captures<{name}>")).collect();
    step.support.extend((!bounds.is_empty()).then_some(CAPTURES));
    add_bounds(&mut tokens[end - 1], &bounds);
}

/// Lets each `impl Trait` in a returned type capture only the lifetimes in its bounds.
fn capture_named(returned: &mut [Token], parameters: &[String], borrowing: &BTreeSet<String>) {
    for start in (0..returned.len()).rev() {
        if returned.is_any(start, &["(", "["]) {
            capture_named(returned[start].inner_mut(), parameters, borrowing);
        }
        let Some(end) = bounds_end(returned, start) else { continue };
        let bounds = &returned[start..end];
        // Capturing too much is the lesser fault: only some callers mind it.
        if mentions(bounds, &["Self"]) || hides_lifetime(bounds, borrowing) {
            continue;
        }
        let (lifetimes, types): (Vec<&String>, Vec<&String>) =
            parameters.iter().partition(|name| is_lifetime(name));
        let named = lifetimes.into_iter().filter(|name| mentions(bounds, &[name]));
        let mut elided = Vec::new();
        name_lifetimes(&mut bounds.to_vec(), &mut elided);
        // In `impl Fn() -> u8 + '_` the lifetime is the function's, not the closure's own.
        let is_elided = !elided.is_empty() || bounds.windows(2).any(|it| it.reads(0, &["+", "'_"]));
        let captured =
            is_elided.then_some("'_").into_iter().chain(named.chain(types).map(String::as_str));
        let bound = format!(" + use<{}>", Vec::from_iter(captured).join(", "));
        add_bounds(&mut returned[end - 1], &bound);
    }
}

/// The names of the types that have a lifetime parameter, and of the standard ones that often do.
pub fn borrowing_types(program: &Program) -> BTreeSet<String> {
    const STANDARD: &str = "Arguments Bytes CharIndices Chars Chunks ChunksMut Cow Drain Entry Iter \
                            IterMut Keys Lines Ref RefMut Split SplitAsciiWhitespace \
                            SplitWhitespace Values ValuesMut Windows";
    let own = program.find_all(|list, at| {
        list.is_after(at, &["struct", "enum", "type"]) && list.is_kind(at + 2, Kind::Lifetime)
    });
    STANDARD.split(' ').chain(own.iter().map(|it| it.text.as_str())).map(str::to_owned).collect()
}

/// Whether a type leaves out its lifetime, as in `Iter<T>`.
fn hides_lifetime(tokens: &[Token], borrowing: &BTreeSet<String>) -> bool {
    tokens.iter().enumerate().any(|(at, token)| {
        borrowing.contains(token.name()) && !tokens.is_kind(at + 2, Kind::Lifetime)
            || hides_lifetime(token.inner(), borrowing)
    })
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
