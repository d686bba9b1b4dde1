//! Before 2021 a closure captures whole variables; since then, only the fields that it uses. That
//! changes when the other fields are dropped.

use std::collections::BTreeSet;

use crate::syntax::fragments::{closure_parameters_end, expression_length};
use crate::syntax::{Kind, Token, Tokens, each_list};

/// Starts each closure in this list with `let _ = &name;` for the variables that it uses in part.
pub fn capture_whole_variables(tokens: &mut Vec<Token>) {
    for at in (0..tokens.len()).rev() {
        let Some(start) = closure_parameters_end(tokens, at).map(|end| end + 1) else { continue };
        let typed_body = tokens.is(start, "->").then(|| tokens.seek(start, &["{"])).flatten();
        let end =
            typed_body.map_or_else(|| start + expression_length(&tokens[start..]), |body| body + 1);
        let start = typed_body.unwrap_or(start);
        let names = used_in_part(&tokens[at..end]);
        if names.is_empty() || start == end || tokens.is(end, "=>") {
            continue;
        }
        let uses: String = names.iter().map(|name| format!("let _ = &{name};")).collect();
        if end - start > 1 || !tokens.is(start, "{") {
            let block = Token::block(tokens.drain(start..end).collect());
            tokens.insert(start, block);
        }
        tokens[start].inner_mut().insert(0, Token::verbatim(uses).after(" "));
    }
}

/// Any other mention of a name either binds it in the closure or captures it whole anyway.
fn used_in_part(closure: &[Token]) -> Vec<String> {
    let (mut in_part, mut otherwise) = (BTreeSet::new(), BTreeSet::new());
    each_list(closure, &mut |tokens| {
        for (at, name) in tokens.iter().enumerate().filter(|(_, it)| it.kind == Kind::Ident) {
            let is_member = tokens.follows(at, &["."]) && !tokens.follows(at, &[".", "."]);
            let is_variable = name.text.starts_with(|it: char| it.is_lowercase() || it == '_')
                && !name.is_any(&["true", "false"]);
            if is_member || !is_variable || tokens.is_after(at, &["::", "$"]) {
                continue;
            }
            let is_field = tokens.is(at + 1, ".")
                && !tokens.is(at + 2, ".")
                && !tokens.is_any(at + 3, &["(", "::"]);
            let is_destructured = tokens.follows(at, &["match"]) && tokens.is(at + 1, "{")
                || tokens.follows(at, &["="])
                    && tokens.is(at + 1, ";")
                    && tokens.is_any(at.wrapping_sub(2), &["_", "(", "{"]);
            let names = if is_field || is_destructured { &mut in_part } else { &mut otherwise };
            names.insert(&name.text);
        }
    });
    in_part.difference(&otherwise).map(ToString::to_string).collect()
}
