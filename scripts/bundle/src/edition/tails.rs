//! Before 2024, the temporaries of a block's last expression outlive the block and its variables.
//! Since then they are dropped first.

use anyhow::{Result, ensure};

use super::Move;
use super::temporaries::IfLet;
use crate::syntax::fragments::{block_like_end, pattern_end};
use crate::syntax::item::{Item, ItemKind};
use crate::syntax::{Kind, Token, Tokens, find_all, fragment};
use crate::words::Fault;

/// An argument's temporaries live through the later arguments. Unlike `let` and `match`, a call
/// hands the expected type on.
const THEN: &str = "pub fn then<T>(value: T, (): ()) -> T { value }";

/// Adapts each block in `tokens`, which may be the content of round or square brackets.
pub fn adapt(tokens: &mut [Token], in_brackets: bool, step: &mut Move<'_>) -> Result<()> {
    for at in 0..tokens.len() {
        if tokens[at].kind != Kind::Group {
            continue;
        }
        let is_braces = tokens.is(at, "{");
        adapt(tokens[at].inner_mut(), !is_braces, step)?;
        let start = last_expression(tokens[at].inner());
        let last = &tokens[at].inner()[start..];
        if !is_braces || tokens.follows(at, &["!"]) || !has_temporary(last, step) {
            continue;
        }
        if step.leaves(2024) {
            drop_first(tokens[at].inner_mut(), start);
            continue;
        }
        let (place, is_operand) = (last[0].place, is_operand(tokens, at, in_brackets));
        let is_kept = match start {
            0 if is_operand && !tokens.follows(at, &["unsafe"]) => {
                tokens[at].text = "(".into();
                true
            }
            _ => !is_operand && drop_last(tokens[at].inner_mut(), start, step).is_some(),
        };
        ensure!(is_kept, Fault::EarlierDrop(step.sources.at(place)));
    }
    Ok(())
}

/// Where it starts in a block.
fn last_expression(block: &[Token]) -> usize {
    let mut start = block.iter().rposition(|token| token.is(";")).map_or(0, |end| end + 1);
    loop {
        let item = Item::parse(&block[start..]).filter(|item| item.kind != ItemKind::MacroCall);
        match item.map(|item| start + item.tokens.len()).or_else(|| block_like_end(block, start)) {
            Some(end) if end < block.len() && !block.is_any(end, &[".", "?"]) || item.is_some() => {
                start = end
            }
            _ => return start,
        }
    }
}

fn has_temporary(last: &[Token], step: &Move<'_>) -> bool {
    let is_other_braces =
        last.is_any(1, &[":", ","]) || last.is_any(0, &[".", "#"]) || last.has(&["=>"]);
    // These drop the temporaries of their conditions themselves, or never end.
    let is_exempt = last.is(0, "if") && !last.is(1, "let")
        || last.is_any(0, &["for", "while", "&", "return", "break", "$", "|", "move"]);
    let may_hide_one = step.is_own && step.has_drops;
    match inner_block(last).filter(|_| step.enters(2024)) {
        Some(inner) => has_temporary(&inner[last_expression(inner)..], step),
        None if is_other_braces || is_exempt => false,
        None => step.guards.has_temporary(last, false) || may_hide_one && lends_a_result(last),
    }
}

/// Whether it takes a field or a method of what a call returns.
fn lends_a_result(expression: &[Token]) -> bool {
    let is_lent = |at: usize| expression.is(at + 1, ".") || lends_a_result(expression[at].inner());
    (0..expression.len()).any(|at| expression.is_any(at, &["(", "["]) && is_lent(at))
}

/// The content of an expression that is only a block.
fn inner_block(expression: &[Token]) -> Option<&[Token]> {
    let (block, before) = expression.split_last()?;
    (block.is("{") && before.iter().all(|it| it.is("unsafe"))).then(|| block.inner())
}

/// Whether more of its statement runs after the block at `at`.
fn is_operand(tokens: &[Token], at: usize, in_brackets: bool) -> bool {
    let start = at - usize::from(tokens.follows(at, &["unsafe"]));
    let goes_on = tokens.is_kind(at + 1, Kind::Punct) && !tokens.is_any(at + 1, &[";", ","]);
    match start.checked_sub(1).map_or(",", |before| tokens[before].text.as_str()) {
        "," => in_brackets || tokens.is_any(at + 1, &[".", "?"]),
        "=" | "return" => goes_on,
        "+" | "-" | "*" | "/" | "%" | "match" => true,
        _ => false,
    }
}

/// An arm drops its own temporaries. Unlike `let`, it hands the expected type on.
fn drop_first(block: &mut Vec<Token>, start: usize) {
    let mut arm = block.split_off(start);
    let gap = std::mem::replace(&mut arm[0].gap, " ".into());
    arm.insert(0, Token::verbatim("() =>").after(" "));

    block.extend([Token::verbatim("match ()").after(&gap), Token::block(arm)]);
}

/// Drops the variables that hold a guard while the temporaries still live. `None` if it cannot.
fn drop_last(block: &mut Vec<Token>, start: usize, step: &mut Move<'_>) -> Option<()> {
    let mut names = Vec::new();
    for at in (0..start).rev().filter(|&at| block.is(at, "let")) {
        let statement = &block[at + 1..block.seek(at, &[";"]).unwrap_or(start)];
        let (pattern, value) =
            statement.split_at(pattern_end(statement, 0).map_or(statement.len(), |it| it + 1));
        let is_statement = !block.is_after(at, &["if", "while"]);
        let has_guard = step.guards.is_held_by(pattern) || step.guards.is_held_by(value);
        if is_statement && has_guard && !pattern.is(0, "_") {
            let name = &pattern[usize::from(pattern.is(0, "mut"))..];
            let rest = &block[at + 1 + statement.len()..];
            let is_plain = name.is_kind(0, Kind::Ident) && name.is_any(1, &["=", ":"]);
            (is_plain && !may_move(rest, &name[0].text)).then_some(())?;
            names.push(format!("{},", name[0].text));
        }
    }
    if names.is_empty() {
        return Some(());
    }
    inner_block(&block[start..]).is_none().then_some(())?;
    let mut value = block.split_off(start);
    // Without `else` it was no concern so far, but now it must hold its temporaries as `match` does.
    if value.reads(0, &["if", "let"]) {
        if value.seek(0, &["else"]).is_none() {
            value.extend(fragment(" else {}"));
        }
        IfLet::at(&value, 0)?.rewrite(&mut value, step);
    }
    let gap = std::mem::take(&mut value[0].gap);
    value.push(Token::verbatim(format!(", ::core::mem::drop(({}))", names.concat())));
    block.extend([Token::verbatim("crate::editions::then").after(&gap), Token::group("(", value)]);
    step.support.insert(THEN);
    Some(())
}

/// Whether the code mentions a variable in any way but by borrowing it.
fn may_move(code: &[Token], name: &str) -> bool {
    let is_write = |list: &[Token], at: usize| {
        list.follows(at, &["write", "!"]) || list.follows(at, &["writeln", "!"])
    };
    let writes = find_all(code, is_write);
    let uses = find_all(code, |tokens, at| {
        let is_method = tokens.is(at + 1, ".")
            && tokens.get(at + 2).is_some_and(|it| !it.text.starts_with("into"));
        let is_lent = tokens.is_after(at, &["&", "*", "."]) || tokens.follows(at, &["&", "mut"]);
        tokens.is(at, name) && !(is_method || is_lent || tokens.is(at + 1, "["))
    });
    let written_to = Vec::from_iter(writes.iter().filter_map(|it| Some(it.inner().first()?.id)));
    uses.iter().any(|it| !written_to.contains(&it.id))
}
