//! The differences between editions that show in a few tokens.

use std::collections::BTreeSet;

use super::Move;
use crate::syntax::expand::is_specifier;
use crate::syntax::fragments::{expression_length, pattern_end};
use crate::syntax::{Kind, Token, Tokens, each_list_mut, mentions};
use crate::words::Warning;

pub fn adapt(root: &mut Vec<Token>, step: &mut Move<'_>, given_new_expressions: &BTreeSet<String>) {
    each_list_mut(root, &mut |tokens| {
        for at in 0..tokens.len() {
            if step.enters(2018) {
                enter_2018(tokens, at);
            }
            if step.enters(2021) {
                enter_2021(tokens, at);
            }
            if step.enters(2024) {
                enter_2024(tokens, at);
            }
            if step.leaves(2024) && takes_new_expression(tokens, at, given_new_expressions) {
                step.warnings.insert(Warning::NewExpression(step.sources.at(tokens[at].place)));
            }
        }
    });
}

fn enter_2018(tokens: &mut [Token], at: usize) {
    let is_name = tokens.is(at, "dyn")
        && !tokens.is_kind(at + 1, Kind::Ident)
        && !tokens.is_any(at + 1, &["(", "::", "$"]);
    if is_name || tokens.is_any(at, &["async", "await", "try"]) {
        tokens[at].prepend("r#");
    }
    // A trait's method could leave its parameters unnamed.
    let list = tokens.is(at, "fn").then(|| tokens.seek_in_type(at + 1, &["("])).flatten();
    if let Some(list) = list.filter(|&list| list > at + 1) {
        let parameters = tokens[list].inner_mut();
        let mut start = 0;
        while start < parameters.len() {
            let end = parameters.seek_in_type(start, &[","]).unwrap_or(parameters.len());
            let is_unnamed = !parameters[start..end].has(&[":", "self", "$", "."]);
            if is_unnamed {
                parameters.insert(start, Token::verbatim("_: ").after(" "));
            }
            start = end + 1 + usize::from(is_unnamed);
        }
    }
}

fn enter_2021(tokens: &mut [Token], at: usize) {
    let is_inside = at > 2 && at + 1 < tokens.len();
    let is_old_range = || is_inside && tokens.follows(at, &[".", "."]) && !tokens.is(at - 3, ",");
    match tokens[at].text.as_str() {
        "pat" if is_specifier(tokens, at) => tokens[at].text = "pat_param".into(),
        "." if is_old_range() => tokens[at].text = "=".into(),
        "panic" | "unreachable" if tokens.is_macro_call(at) => {
            plain_message(tokens[at + 2].inner_mut(), 0)
        }
        "assert" | "debug_assert" if tokens.is_macro_call(at) => {
            let arguments = tokens[at + 2].inner_mut();
            plain_message(arguments, expression_length(arguments) + 1);
        }
        _ => {}
    }
}

/// Before 2021 a lone message is no format string.
fn plain_message(arguments: &mut Vec<Token>, start: usize) {
    let Some(message) = arguments.get(start..).filter(|message| !message.is_empty()) else {
        return;
    };
    let is_alone = expression_length(message) + 1 >= message.len();
    let is_plain = message[0].kind == Kind::Literal
        && message[0].string().is_some_and(|text| !text.contains(['{', '}']));
    let is_repetition = message.windows(2).any(|pair| pair.reads(0, &["$", "("]));
    if is_alone && !is_plain && !is_repetition {
        arguments.insert(start, Token::verbatim("\"{}\", "));
    }
}

fn enter_2024(tokens: &mut [Token], at: usize) {
    let is_block = |offset: usize| tokens.is(at + offset, "{") && !tokens.follows(at, &["unsafe"]);
    match tokens[at].text.as_str() {
        "gen" => tokens[at].prepend("r#"),
        "expr" if is_specifier(tokens, at) => tokens[at].text = "expr_2021".into(),
        "extern" if is_block(1) || tokens.is_kind(at + 1, Kind::Literal) && is_block(2) => {
            tokens[at].prepend("unsafe ")
        }
        "[" if tokens.follows(at, &["#"])
            && tokens[at].inner().is_any(0, &["no_mangle", "export_name", "link_section"]) =>
        {
            let attribute = std::mem::take(tokens[at].inner_mut());
            *tokens[at].inner_mut() = vec![Token::verbatim("unsafe"), Token::group("(", attribute)];
        }
        _ => {}
    }
}

/// Whether `at` holds a `let` that is joined to another condition by `&&`.
pub fn is_chained_let(tokens: &[Token], at: usize) -> bool {
    // The value itself may start with `&&`.
    let goes_on = || {
        let value = pattern_end(tokens, at)? + 1;
        let end = tokens.seek(value, &["{", ";"])?;
        (value + 1..end).find(|&at| tokens.reads(at, &["&", "&"]))
    };
    let is_first = || tokens.is_after(at, &["if", "while"]) && goes_on().is_some();
    tokens.is(at, "let") && (tokens.follows(at, &["&", "&"]) || is_first())
}

/// Whether `at` holds the name in the definition of a macro that needs 2024's `expr`.
fn takes_new_expression(tokens: &[Token], at: usize, given: &BTreeSet<String>) -> bool {
    tokens.follows(at, &["macro_rules", "!"])
        && given.contains(tokens[at].name())
        && tokens.get(at + 1).is_some_and(|rules| mentions(rules.inner(), &["expr"]))
}

/// Whether `at` holds the name of a macro that is given an argument which only 2024's `expr` matches.
pub fn passes_new_expression(tokens: &[Token], at: usize) -> bool {
    let is_new = |it: &[Token]| it.reads(0, &["const", "{"]) || it.len() == 1 && it.is(0, "_");
    tokens.is_macro_call(at) && tokens[at + 2].inner().split_commas().any(is_new)
}
