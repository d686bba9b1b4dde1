//! Since 2024, the temporaries of `if let` are dropped before `else`, and those of a block's last
//! expression before the block's variables. That shows only where dropping has an effect.

use std::collections::BTreeSet;

use super::Move;
use super::spelling::is_chained_let;
use crate::load::Program;
use crate::syntax::fragments::{block_after, block_like_end, pattern_end};
use crate::syntax::item::{Item, ItemKind};
use crate::syntax::{Token, Tokens, any_token, each_list, each_list_mut};

/// The standard types whose drop has an effect, and the methods that make a guard of each.
const STANDARD: [(&str, &[&str]); 6] = [
    ("RefCell", &["Ref", "RefMut", "borrow", "borrow_mut", "try_borrow", "try_borrow_mut"]),
    ("Mutex", &["MutexGuard", "lock", "try_lock"]),
    ("RwLock", &["RwLockReadGuard", "RwLockWriteGuard", "read", "write", "try_read", "try_write"]),
    ("BinaryHeap", &["PeekMut", "peek_mut"]),
    ("BufWriter", &["BufWriter"]),
    ("drain", &["drain"]),
];

/// The names of the types whose drop has an effect, and of the functions that return one.
pub struct Guards(BTreeSet<String>);

impl Guards {
    pub fn of(program: &Program) -> Self {
        let own = program.find_all(|list, at| list.follows(at, &["Drop", "for"]));
        let mut names = BTreeSet::from_iter(own.iter().map(|name| name.text.to_string()));
        let mut holders: Vec<(&Token, &[Token])> = Vec::new();
        for library in &program.crates {
            each_list(library.tokens(), &mut |tokens| {
                for (at, token) in tokens.iter().enumerate() {
                    if let Some((_, guards)) = STANDARD.iter().find(|(name, _)| token.is(name)) {
                        names.extend(guards.iter().map(|&name| name.to_owned()));
                    } else if token.is_any(&["struct", "enum", "fn"]) {
                        holders.extend(Item::parse(&tokens[at..]).and_then(held_types));
                    }
                }
            });
        }
        loop {
            let is_guard = |token: &Token| {
                token.text.starts_with(char::is_uppercase) && names.contains(token.name())
            };
            let Some(at) = holders.iter().position(|(_, held)| any_token(held, &is_guard)) else {
                return Self(names);
            };
            names.insert(holders.swap_remove(at).0.text.to_string());
        }
    }

    /// Whether a value of this type or expression may keep a guard alive.
    pub fn is_held_by(&self, value: &[Token]) -> bool {
        // Whatever comes before the last method or field has only lent itself to that.
        let is_step =
            |&at: &usize| value.is(at, ".") && !value.is_any(at + 1, &["unwrap", "expect"]);
        let last_step = (0..value.len()).rfind(is_step).unwrap_or(0);
        let is_collected = value.is(last_step + 1, "collect");
        let holds = |token: &Token| {
            self.0.contains(token.name())
                || token.inner().split_commas().any(|it| self.is_held_by(it))
        };
        !value.is_any(0, &["*", "&"])
            && value[if is_collected { 0 } else { last_step }..].iter().any(holds)
    }

    /// Whether the expression makes a guard that it does not end with.
    pub fn has_temporary(&self, expression: &[Token], is_part: bool) -> bool {
        expression.iter().enumerate().any(|(at, token)| {
            if token.is_any(&["(", "["]) {
                let is_lent = expression.is(at + 1, ".") || token.inner().is(0, "&");
                return self.has_temporary(token.inner(), is_lent);
            }
            let is_type = token.text.starts_with(char::is_uppercase);
            let call = at + if is_type && expression.is(at + 1, "::") { 3 } else { 1 };
            let is_made =
                expression.is(call, "(") || is_type && expression.is_any(call, &["{", "."]);
            let is_used = is_part
                || call + 1 < expression.len() && !expression.is(call + 1, ",")
                || expression.is_any(0, &["*", "&"]);
            is_made && is_used && self.0.contains(token.name())
        })
    }
}

/// A type's fields or a function's result, unless that is only borrowed.
fn held_types(item: Item<'_>) -> Option<(&Token, &[Token])> {
    let rest = &item.tokens[item.generics().1.min(item.tokens.len())..];
    let held = match item.kind {
        ItemKind::Function => {
            rest.get(2..rest.len() - 1).filter(|_| rest.is(1, "->") && !rest.is(2, "&"))?
        }
        _ => rest,
    };
    Some((item.name().filter(|name| !name.is_any(&["new", "from", "default"]))?, held))
}

pub fn adapt(root: &mut Vec<Token>, step: &Move<'_>) {
    each_list_mut(root, &mut |tokens| {
        for at in (0..tokens.len()).rev() {
            let Some(parts) = IfLet::at(tokens, at) else { continue };
            let value = &tokens[parts.equals + 1..parts.body];
            let may_hide_one = step.has_drops && value.seek(1, &["("]).is_some();
            if may_hide_one || step.guards.has_temporary(value, true) {
                parts.rewrite(tokens, step);
            }
        }
    });
}

/// `if let PATTERN = VALUE BODY else REST`
pub struct IfLet {
    start: usize,
    equals: usize,
    body: usize,
    end: usize,
}

impl IfLet {
    pub fn at(tokens: &[Token], start: usize) -> Option<Self> {
        (tokens.reads(start, &["if", "let"]) && !is_chained_let(tokens, start + 1)).then_some(())?;
        let equals = pattern_end(tokens, start)?;
        let body = block_after(tokens, start + 1).filter(|&body| tokens.is(body + 1, "else"))?;
        Some(Self { start, equals, body, end: block_like_end(tokens, start)? })
    }

    pub fn rewrite(&self, tokens: &mut Vec<Token>, step: &Move<'_>) {
        let mut old: Vec<Token> = tokens.drain(self.start..self.end).collect();
        let gap = std::mem::replace(&mut old[0].gap, " ".into());
        let rest = old.split_off(self.body + 2 - self.start);
        let else_gap = old.pop().map(|token| token.gap).unwrap_or_default();
        let body = Vec::from_iter(old.pop());
        let text = |text: &str| vec![Token::verbatim(text).after(" ")];
        let otherwise = |text: &str| vec![Token::verbatim(text).after(&else_gap)];
        let braces = |parts: &[Vec<Token>]| vec![Token::block(parts.concat())];
        let is_jump = |token: &Token| token.is_any(&["break", "continue", "$"]);
        let jumps = any_token(&body, &is_jump) || any_token(&rest, &is_jump);
        let parts = if step.enters(2024) {
            // `match` holds its temporaries through every arm.
            let value = old.split_off(self.equals + 1 - self.start);
            let pattern = old[2..old.len() - 1].to_vec();
            let arms = braces(&[pattern, text("=>"), body, otherwise("_ =>"), rest]);
            vec![text("match"), value, arms]
        } else if jumps {
            // A statement drops its temporaries at its `;`. No `break` may leave a labelled block.
            // The first arm is never taken: it tells the body what type is expected of it.
            let name = format!("taken_{}", body[0].id);
            let taken = braces(&[text(&format!("{name} = Some(")), body, text(");")]);
            let start = text("#[allow(unreachable_code, unused_braces)]");
            let give = format!("Some({name}) => {name},");
            let ends = braces(&[text(&give), otherwise("None =>"), rest]);
            let steps = braces(&[start, old, taken, text(&format!("; match {name}")), ends]);
            vec![text("match None"), braces(&[text(&format!("{give} mut {name} =>")), steps])]
        } else {
            let label = format!("'taken_{}", body[0].id);
            let start = text("#[allow(unreachable_code, unused_braces, unused_parens)]");
            let taken = braces(&[text(&format!("break {label} (")), body, text(")")]);
            vec![text(&format!("{label}:")), braces(&[start, old, taken, otherwise(";"), rest])]
        };
        let mut new = parts.concat();
        if tokens.follows(self.start, &["else"]) {
            new = vec![Token::group("{", new)];
        }
        new[0].gap = gap;
        tokens.splice(self.start..self.start, new);
    }
}
