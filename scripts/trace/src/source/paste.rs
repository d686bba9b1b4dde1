//! Pastes a runtime into a program, out of reach of the program's macros and attributes.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;

use super::edits::Edits;
use super::walk::range;

/// Adds `mod §name`: `root`, with each of its `mod` lines filled from `modules`. Its names that
/// start with `__` become `§` names, for what it brings into the program's scopes.
///
/// It stands before the first item, where no macro of the program is in scope, and on one line.
pub fn runtime(
    file: &syn::File,
    name: &str,
    root: &str,
    modules: &[(&str, &str)],
    edits: &mut Edits,
) {
    let text = modules.iter().fold(root.to_owned(), |root, (module, text)| {
        root.replace(&format!("mod {module};"), &format!("mod {module} {{\n{text}}}"))
    });
    let tokens: TokenStream = text.parse().expect("a runtime is Rust");
    let line = tokens.to_string().replace("__", "§");
    edits.insert(0, "#![allow(warnings, static_mut_refs)] ");
    let start = file.items.first().map_or(0, |item| range(item).start);
    edits.insert(start, format!("mod §{name} {{ {line} }} "));
    find_attributes(file.to_token_stream(), edits);
}

/// Goes by tokens, since a macro may write an attribute.
fn find_attributes(tokens: TokenStream, edits: &mut Edits) {
    let mut follows_hash = false;
    for token in tokens {
        match &token {
            TokenTree::Group(it) if follows_hash && it.delimiter() == Delimiter::Bracket => {
                disarm(it.stream(), edits);
            }
            TokenTree::Group(it) => find_attributes(it.stream(), edits),
            _ => {}
        }
        follows_hash = matches!(&token, TokenTree::Punct(it)
            if it.as_char() == '#' || it.as_char() == '!' && follows_hash);
    }
}

/// Takes away what would forbid the runtime's code, hide std from it, or have it allocate from a
/// pool that was sized for the program alone.
fn disarm(attribute: TokenStream, edits: &mut Edits) {
    let mut word = String::new();
    for token in attribute {
        if let (TokenTree::Group(inner), "cfg_attr") = (&token, &*word) {
            disarm(inner.stream(), edits);
        }
        word = token.to_string();
        match &*word {
            "deny" | "forbid" => edits.replace(range(&token), "allow"),
            "no_std" | "no_implicit_prelude" | "global_allocator" => {
                edits.replace(range(&token), "allow()");
            }
            _ => {}
        }
    }
}
