//! The lints that are switched off in libraries.

use std::collections::BTreeSet;

use crate::load::Crate;
use crate::syntax::{Token, Tokens, find_all};

/// Lints that are errors unless allowed, in code that has raw pointers.
const OF_POINTERS: &[&str] = &[
    "dangerous_implicit_autorefs",
    "invalid_null_arguments",
    "invalid_reference_casting",
    "never_type_fallback_flowing_into_unsafe",
];

/// Those that code from before they were errors may trip.
const OF_OLD_CODE: &[&str] = &[
    "ambiguous_associated_items",
    "arithmetic_overflow",
    "invalid_type_param_default",
    "overflowing_literals",
    "patterns_in_fns_without_body",
    "unconditional_panic",
];

const OF_VARIANTS: &str = "bindings_with_variant_name";

/// Whether `lint` is an error unless it is allowed.
pub fn is_denied(lint: &Token) -> bool {
    let others =
        [OF_VARIANTS, "let_underscore_lock", "long_running_const_eval", "mutable_transmutes"];
    [OF_POINTERS, OF_OLD_CODE, &others].iter().any(|lints| lint.is_any(lints))
}

/// All warnings, and whatever the solution denies for itself.
pub fn allowed_everywhere(root: &mut [Token]) -> BTreeSet<String> {
    let mut lints = BTreeSet::from(["warnings".to_owned()]);
    for at in 0..root.len() {
        if root.follows(at, &["#", "!"]) && root[at].inner().is_any(0, &["deny", "forbid"]) {
            let attribute = root[at].inner_mut();
            // What is forbidden could not be allowed again.
            attribute[0].text = "deny".into();
            let named = attribute.iter().flat_map(|list| list.inner().split_commas());
            lints.extend(named.filter(|lint| lint.len() == 1).map(|lint| lint[0].text.to_string()));
        }
    }
    lints
}

/// Cargo lets a published crate pass even the lints that are errors. No group names those, so the
/// ones that its code could trip are listed.
pub fn allowed_in(library: &Crate, everywhere: &BTreeSet<String>) -> String {
    let has = |test: fn(&[Token], usize) -> bool| !find_all(library.tokens(), test).is_empty();
    let mut lints: BTreeSet<&str> = BTreeSet::new();
    if !library.package.is_local {
        let has_pointers =
            has(|list, at| list.is(at, "*") && list.is_any(at + 1, &["const", "mut"]));
        lints.extend(OF_OLD_CODE.iter().filter(|_| library.package.edition == 2015));
        lints.extend(OF_POINTERS.iter().filter(|_| has_pointers));
        lints.extend(has(has_lowercase_variant).then_some(OF_VARIANTS));
    }
    // `warnings` must come first, to cover the names that an older rustc does not know.
    Vec::from_iter(everywhere.iter().map(String::as_str).chain(lints)).join(", ")
}

fn has_lowercase_variant(tokens: &[Token], at: usize) -> bool {
    let body = tokens.is(at, "enum").then(|| tokens.seek(at, &["{"])).flatten();
    body.is_some_and(|at| {
        tokens[at].inner().iter().any(|it| it.text.starts_with(char::is_lowercase))
    })
}
