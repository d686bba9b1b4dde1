//! The differences between editions that show in a few tokens.

use std::collections::BTreeSet;

use super::Move;
use crate::syntax::fragments::{expression_length, pattern_end};
use crate::syntax::{Kind, Place, Token, Tokens, any_token, each_list, each_list_mut};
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

fn is_specifier(tokens: &[Token], at: usize) -> bool {
    tokens.follows(at, &[":"]) && tokens.is(at.wrapping_sub(3), "$")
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
            if parameters[start..end].seek(0, &[":", "self", "$", "."]).is_none() {
                parameters.insert(start, Token::verbatim("_: ").after(" "));
                start += 1 + (end - start);
            } else {
                start = end;
            }
            start += 1;
        }
    }
}

fn enter_2021(tokens: &mut [Token], at: usize) {
    match tokens[at].text.as_str() {
        "pat" if is_specifier(tokens, at) => tokens[at].text = "pat_param".into(),
        "." if tokens.follows(at, &[".", "."])
            && at > 2
            && !tokens.is(at - 3, ",")
            && at + 1 < tokens.len() =>
        {
            tokens[at].text = "=".into();
        }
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

/// Where a `let` is joined to another condition by `&&`.
pub fn let_chains(root: &[Token]) -> Vec<Option<Place>> {
    let mut places = Vec::new();
    each_list(root, &mut |tokens| {
        let chained = (0..tokens.len()).filter(|&at| is_chained_let(tokens, at));
        places.extend(chained.map(|at| tokens[at].place));
    });
    places
}

pub fn is_chained_let(tokens: &[Token], at: usize) -> bool {
    // The value itself may start with `&&`.
    let goes_on = || {
        let value = pattern_end(tokens, at)? + 1;
        let end = tokens.seek(value, &["{", ";"])?;
        (value + 1..end).find(|&at| tokens.reads(at, &["&", "&"]))
    };
    let is_first = || tokens.is_any(at.wrapping_sub(1), &["if", "while"]) && goes_on().is_some();
    tokens.is(at, "let") && (tokens.follows(at, &["&", "&"]) || is_first())
}

/// Whether `at` holds the name in the definition of a macro that needs 2024's `expr`.
fn takes_new_expression(tokens: &[Token], at: usize, given: &BTreeSet<String>) -> bool {
    tokens.follows(at, &["macro_rules", "!"])
        && given.contains(tokens[at].name())
        && tokens.get(at + 1).is_some_and(|rules| any_token(rules.inner(), &|it| it.is("expr")))
}

/// Adds the macros that are called with an argument that only 2024's `expr` matches.
pub fn find_new_expressions(root: &[Token], macros: &mut BTreeSet<String>) {
    let is_new = |argument: &[Token]| {
        argument.reads(0, &["const", "{"]) || argument.len() == 1 && argument.is(0, "_")
    };
    each_list(root, &mut |tokens| {
        let calls = (0..tokens.len()).filter(|&at| {
            tokens.is_macro_call(at) && tokens[at + 2].inner().split_commas().any(is_new)
        });
        macros.extend(calls.map(|at| tokens[at].text.to_string()));
    });
}

/// A reference to a `static mut` is an error by default since 2024.
pub fn allow_static_references(root: &mut Vec<Token>, is_solution: bool) {
    let mut has_statics = false;
    each_list(root, &mut |tokens| {
        has_statics |= tokens.windows(2).any(|it| it.reads(0, &["static", "mut"]))
    });
    if has_statics {
        let level = if is_solution { "warn" } else { "allow" };
        root.insert(0, Token::verbatim(format!("#![{level}(static_mut_refs)] ")));
    }
}
