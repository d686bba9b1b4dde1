//! The lints that are switched off in libraries.

use std::collections::BTreeSet;

use crate::load::Crate;
use crate::syntax::{Token, Tokens, each_list};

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
    let mut lints: BTreeSet<&str> = BTreeSet::new();
    if !library.package.is_local {
        lints.extend(OF_OLD_CODE.iter().filter(|_| library.package.edition == 2015));
        each_list(library.tokens(), &mut |tokens| {
            for at in 0..tokens.len() {
                if tokens.is(at, "*") && tokens.is_any(at + 1, &["const", "mut"]) {
                    lints.extend(OF_POINTERS);
                } else if tokens.is(at, "enum") && has_lowercase_variant(&tokens[at..]) {
                    lints.insert("bindings_with_variant_name");
                }
            }
        });
    }
    // `warnings` must come first, to cover the names that an older rustc does not know.
    Vec::from_iter(everywhere.iter().map(String::as_str).chain(lints)).join(", ")
}

fn has_lowercase_variant(definition: &[Token]) -> bool {
    let variants = definition.seek(0, &["{"]).map_or(&[][..], |at| definition[at].inner());
    variants.iter().any(|name| name.text.starts_with(char::is_lowercase))
}
