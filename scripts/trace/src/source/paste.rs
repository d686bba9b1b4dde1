//! Pastes a runtime into a program, out of reach of the program's macros and attributes.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;

use super::edits::Edits;
use super::walk::{each_token, range};

/// The `mod.rs` of a folder as text, with its own and the common modules filled in.
macro_rules! runtime {
    ($folder:literal: $($module:literal),*) => {
        include_str!(concat!("../", $folder, "/mod.rs"))
            .replace("mod hooks;", concat!("mod hooks {\n", include_str!("../common/hooks.rs"), "}"))
            .replace("mod session;", concat!("mod session {\n", include_str!("../common/session.rs"), "}"))
            $(.replace(
                concat!("mod ", $module, ";"),
                concat!("mod ", $module, " {\n", include_str!(concat!("../", $folder, "/", $module, ".rs")), "}"),
            ))*
    };
}
pub(crate) use runtime;

/// Adds `runtime` as `mod §trace`. Its names that start with `__` become `§` names, for what it
/// brings into the program's scopes.
///
/// It stands before the first item, where no macro of the program is in scope, and on one line.
pub fn paste(file: &syn::File, runtime: &str, edits: &mut Edits) {
    let tokens: TokenStream = runtime.parse().expect("a runtime is Rust");
    let line = tokens.to_string().replace("__", "§");
    edits.insert(0, "#![allow(warnings, static_mut_refs)] ");
    let start = file.items.first().map_or(0, |item| range(item).start);
    edits.insert(start, format!("extern crate self as §program; mod §trace {{ {line} }} "));
    // It goes by tokens, since a macro may write an attribute.
    each_token(file.to_token_stream(), &mut |rest: &[TokenTree]| match rest {
        [TokenTree::Punct(hash), TokenTree::Group(it), ..]
        | [TokenTree::Punct(hash), TokenTree::Punct(_), TokenTree::Group(it), ..]
            if hash.as_char() == '#' && it.delimiter() == Delimiter::Bracket =>
        {
            disarm(it.stream(), edits);
        }
        _ => {}
    });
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
