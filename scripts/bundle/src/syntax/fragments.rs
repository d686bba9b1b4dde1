//! How far a type or an expression reaches, judged by what may follow it.

use super::item::Item;
use super::{Kind, Token, Tokens};

const OPERATORS: [&str; 21] = [
    "<<=", ">>=", "...", "..=", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "+=", "-=", "*=",
    "/=", "%=", "^=", "&=", "|=", "..",
];

const STARTS_EXPRESSION: &[&str] = &["-", "!", "*", "&", "|", "<", "::", "$", "."];

/// How many tokens a macro's `$name:specifier` takes from the start of `tokens`.
pub fn length(specifier: &str, tokens: &[Token]) -> Option<usize> {
    if specifier == "vis" {
        let is_restricted =
            tokens.is(1, "(") && tokens[1].inner().is_any(0, &["crate", "super", "self", "in"]);
        return Some(if tokens.is(0, "pub") { 1 + usize::from(is_restricted) } else { 0 });
    }
    let first = tokens.first()?;
    let length = match specifier {
        "tt" | "ident" if tokens.reads(0, &["$", "crate"]) => 2,
        "tt" => operator_length(tokens),
        "ident" => usize::from(first.kind == Kind::Ident && !first.is("_")),
        "lifetime" => usize::from(first.kind == Kind::Lifetime),
        "block" => usize::from(first.is("{")),
        "literal" if first.is("-") => 1 + length(specifier, &tokens[1..])?,
        "literal" if first.is("") => length(specifier, first.inner()).map(|_| 1)?,
        "literal" => usize::from(first.kind == Kind::Literal || first.is_any(&["true", "false"])),
        "item" => Item::parse(tokens)?.tokens.len(),
        "ty" | "path" => type_length(tokens),
        "meta" if first.kind != Kind::Ident => 0,
        "meta" => tokens.seek(0, &[",", ";", "=>"]).unwrap_or(tokens.len()),
        "pat" | "pat_param" => tokens.seek(0, &["=>", ",", "if", "in"]).unwrap_or(tokens.len()),
        _ if first.kind == Kind::Punct && !first.is_any(STARTS_EXPRESSION) => 0,
        _ if first.is_any(&["impl", "pub", "fn", "struct", "enum", "mut", "where", "as"]) => 0,
        _ => expression_length(tokens),
    };
    (length > 0).then_some(length)
}

fn operator_length(tokens: &[Token]) -> usize {
    let is_at_start = |operator: &&str| {
        let is_part =
            |at: usize| tokens.is(at, &operator[at..=at]) && (at == 0 || tokens[at].gap.is_empty());
        (0..operator.len()).all(is_part)
    };
    let operator =
        OPERATORS.into_iter().filter(|_| tokens[0].kind == Kind::Punct).find(is_at_start);
    operator.map_or(1, str::len)
}

pub fn type_length(tokens: &[Token]) -> usize {
    const PREFIXES: &[&str] =
        &["&", "*", "mut", "const", "dyn", "impl", "unsafe", "extern", "$", "?"];
    let mut at = 0;
    // Whether the tokens so far make a type already.
    let mut is_whole = false;
    while let Some(token) = tokens.get(at) {
        is_whole = match token.text.as_str() {
            "<" => {
                let is_binder = tokens.follows(at, &["for"]);
                let Some(end) = tokens.seek_in_type(at + 1, &[">"]) else { break };
                at = end;
                !is_binder
            }
            "::" => false,
            "+" | "->" | "!" if is_whole => false,
            "(" if tokens.is_after(at, &["fn", "Fn", "FnMut", "FnOnce"]) => true,
            _ if is_whole => break,
            "for" if tokens.is(at + 1, "<") => false,
            "for" | "where" | "as" | "pub" | "struct" | "enum" | "{" => break,
            _ if token.is_any(PREFIXES) || token.kind == Kind::Lifetime => false,
            _ if token.kind == Kind::Literal && tokens.follows(at, &["extern"]) => false,
            _ if matches!(token.kind, Kind::Ident | Kind::Group) || token.is("!") => true,
            _ => break,
        };
        at += 1;
    }
    if is_whole || tokens.is_kind(at.wrapping_sub(1), Kind::Lifetime) && at > 1 { at } else { 0 }
}

pub fn expression_length(tokens: &[Token]) -> usize {
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let after_literal = tokens.is_kind(at.wrapping_sub(1), Kind::Literal);
        if token.is_any(&[",", ";", "=>"]) || after_literal && token.kind == Kind::Literal {
            break;
        }
        at = if token.is("<") && (starts_operand(tokens, at) || tokens.follows(at, &["::"])) {
            tokens.seek_in_type(at + 1, &[">"]).unwrap_or(at)
        } else if token.is_any(&["as", "->"]) {
            at + type_length(&tokens[at + 1..])
        } else {
            closure_parameters_end(tokens, at).unwrap_or(at)
        } + 1;
    }
    at
}

/// Whether an operator at `at` would have nothing on its left.
fn starts_operand(tokens: &[Token], at: usize) -> bool {
    at == 0
        || tokens.is_after(at, &["=", ",", ";", ":", "=>", "&", "move", "return", "mut", "break"])
}

/// The position of the second `|`, if a closure starts at `at`.
pub fn closure_parameters_end(tokens: &[Token], at: usize) -> Option<usize> {
    let end = (tokens.is(at, "|") && starts_operand(tokens, at))
        .then(|| tokens.seek(at + 1, &["|", "=>", ";"]))??;
    tokens.is(end, "|").then_some(end)
}

/// The position of the `=` of the `let` that follows `at`.
pub fn pattern_end(tokens: &[Token], at: usize) -> Option<usize> {
    (at..tokens.len()).find(|&at| tokens.is(at, "=") && !tokens.follows(at, &[".", "."]))
}

/// The position of the block that ends the condition starting at `at`.
pub fn block_after(tokens: &[Token], mut at: usize) -> Option<usize> {
    loop {
        at = match tokens.get(at)?.text.as_str() {
            "{" if !tokens.is_any(at - 1, &["=", "!", "if", "match", "while", "in"]) => {
                return Some(at);
            }
            ";" => return None,
            "let" => pattern_end(tokens, at)?,
            "match" | "unsafe" | "if" => block_like_end(tokens, at)? - 1,
            _ => at,
        } + 1;
    }
}

/// The position after the expression at `at`, if it is one that ends a statement by itself.
pub fn block_like_end(tokens: &[Token], at: usize) -> Option<usize> {
    let block = match tokens.get(at)?.text.as_str() {
        "{" => at,
        "unsafe" | "loop" => at + 1,
        "for" => block_after(tokens, tokens.seek(at, &["in"])?)?,
        "if" | "match" | "while" => block_after(tokens, at + 1)?,
        _ if tokens.is_kind(at, Kind::Lifetime) => return block_like_end(tokens, at + 2),
        _ => return None,
    };
    if tokens.is(block + 1, "else") {
        block_like_end(tokens, block + 2)
    } else {
        tokens.is(block, "{").then_some(block + 1)
    }
}
