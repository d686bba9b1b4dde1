//! `x.into_iter()` borrows an array before 2021, and a boxed slice before 2024.
//!
//! Where the declarations show such a receiver, the call becomes `x.iter()`. For the other calls a
//! trait in scope makes the method ambiguous on just those types, so a miss cannot compile.

use rustc_hash::FxHashMap;

use super::Move;
use crate::syntax::{Kind, Token, Tokens, each_list};

const ARRAY_TRAP: (&str, &str) = (
    "ArrayNeedsIterInThisEdition",
    "pub trait ArrayNeedsIterInThisEdition: Sized { fn into_iter(self) {} }\n\
     impl<T, const N: usize> ArrayNeedsIterInThisEdition for [T; N] {}",
);
const BOX_TRAP: (&str, &str) = (
    "BoxNeedsIterInThisEdition",
    "pub trait BoxNeedsIterInThisEdition: Sized { fn into_iter(self) {} }\n\
     impl<T> BoxNeedsIterInThisEdition for Box<[T]> {}",
);
/// Edition 2021 passes over the standard method here, and finds this one.
const BOX_BY_VALUE: (&str, &str) = (
    "BoxIntoIter",
    "pub trait BoxIntoIter: IntoIterator + Sized {\n\
     \tfn into_iter(self) -> Self::IntoIter { IntoIterator::into_iter(self) }\n\
     }\n\
     impl<T> BoxIntoIter for Box<[T]> {}",
);

pub fn has_boxed_slice(root: &[Token]) -> bool {
    let mut is_found = false;
    each_list(root, &mut |tokens| {
        is_found |= (0..tokens.len())
            .any(|at| tokens.reads(at, &["Box", "<", "["]) || tokens.is(at, "into_boxed_slice"));
    });
    is_found
}

/// Says whether any call is left to a trait.
pub fn adapt(root: &mut Vec<Token>, step: &mut Move<'_>, has_boxes: bool) -> bool {
    let (arrays, boxes) = (step.enters(2021), step.enters(2024) && has_boxes);
    let wanted =
        [(arrays, ARRAY_TRAP), (boxes, BOX_TRAP), (step.leaves(2024) && has_boxes, BOX_BY_VALUE)];
    let traits: Vec<(&str, &str)> = wanted.into_iter().filter(|it| it.0).map(|it| it.1).collect();
    if traits.is_empty() {
        return false;
    }
    let mut walk = Walk {
        arrays,
        boxes,
        traits: &traits,
        declared: FxHashMap::default(),
        locals: Vec::new(),
        is_used: false,
    };
    walk.declare(root);
    walk.module(root);
    step.support.extend(traits.iter().filter(|_| walk.is_used).map(|(_, text)| *text));
    walk.is_used
}

struct Walk<'a> {
    arrays: bool,
    boxes: bool,
    traits: &'a [(&'static str, &'static str)],
    /// Whether every item or field of a name has, or returns, a type that changed. A field's key
    /// starts with a dot.
    declared: FxHashMap<String, bool>,
    /// The same for the latest mention of each variable that may have bound it.
    locals: Vec<(String, bool)>,
    is_used: bool,
}

impl Walk<'_> {
    fn declare(&mut self, root: &[Token]) {
        // The second round knows the aliases.
        for keywords in [&["type"][..], &["const", "static", "fn", "struct"]] {
            each_list(root, &mut |tokens| {
                for at in (1..tokens.len()).filter(|&at| tokens.is_any(at - 1, keywords)) {
                    let end = tokens.seek_in_type(at, &["=", ":", "->", "{", ";"]).unwrap_or(at);
                    if tokens.is(at - 1, "struct") {
                        let fields = tokens[end].inner();
                        for colon in (1..fields.len()).filter(|&colon| fields.is(colon, ":")) {
                            self.record(
                                format!(".{}", fields[colon - 1].text),
                                &fields[colon + 1..],
                            );
                        }
                    } else {
                        let is_typed = tokens.is_any(end, &["=", ":", "->"]);
                        self.record(
                            tokens[at].text.to_string(),
                            if is_typed { &tokens[end + 1..] } else { &[] },
                        );
                    }
                }
            });
        }
    }

    fn record(&mut self, name: String, written_type: &[Token]) {
        let is_changed = self.is_changed_type(written_type);
        *self.declared.entry(name).or_insert(true) &= is_changed;
    }

    fn is_changed_type(&self, tokens: &[Token]) -> bool {
        let is_sized = |brackets: &Token| brackets.inner().seek(0, &[";"]).is_some();
        match tokens {
            [brackets, ..] if brackets.is("[") => self.arrays && is_sized(brackets),
            [_, _, brackets, ..] if tokens.reads(0, &["Box", "<", "["]) => {
                if is_sized(brackets) {
                    self.arrays
                } else {
                    self.boxes
                }
            }
            [alias, ..] => !tokens.is(1, "::") && self.is_declared(&alias.text),
            [] => false,
        }
    }

    fn is_declared(&self, name: &str) -> bool {
        self.declared.get(name) == Some(&true)
    }

    /// Whether the expression that `tokens` ends with plainly has a type that changed.
    fn ends_changed(&self, tokens: &[Token]) -> bool {
        let Some((last, rest)) = tokens.split_last() else { return false };
        let at = rest.len();
        let has_operand = rest.last().is_some_and(|it| {
            it.is_any(&["(", "[", "!", "?"])
                || it.kind == Kind::Ident && !it.is_any(&["in", "return", "match", "else"])
        });
        match last.text.as_str() {
            "[" => self.arrays && !has_operand,
            "(" if tokens.follows(at, &["into_boxed_slice"]) => self.boxes,
            "(" if has_operand => {
                let is_foreign_method =
                    tokens.is(at.wrapping_sub(2), ".") && !tokens.is(at.wrapping_sub(3), "self");
                !is_foreign_method && self.is_declared(&rest[at - 1].text)
            }
            _ if last.kind != Kind::Ident || tokens.follows(at, &["$"]) => false,
            name if tokens.follows(at, &["."]) => self.is_declared(&format!(".{name}")),
            name if name.starts_with(char::is_uppercase) => self.is_declared(name),
            name => {
                self.locals.iter().rfind(|(local, _)| local == name).is_some_and(|local| local.1)
            }
        }
    }

    fn module(&mut self, tokens: &mut Vec<Token>) {
        if self.list(tokens) {
            self.is_used = true;
            for (name, _) in self.traits {
                let import = format!("#[allow(unused)] use crate::editions::{name} as _;");
                tokens.push(Token::verbatim(import).after(" "));
            }
        }
    }

    /// Says whether a call is left as it was.
    fn list(&mut self, tokens: &mut [Token]) -> bool {
        let mut is_left = false;
        for at in 0..tokens.len() {
            if tokens.is(at, "fn") && tokens.is_kind(at + 1, Kind::Ident) {
                self.locals.clear();
            } else if tokens.is(at, "{") && tokens.is(at.wrapping_sub(2), "mod") {
                self.module(tokens[at].inner_mut());
            } else if tokens[at].kind == Kind::Group {
                let outer = self.locals.len();
                is_left |= self.list(tokens[at].inner_mut());
                if tokens.is(at, "{") {
                    self.locals.truncate(outer);
                }
            } else if tokens.reads(at, &[".", "into_iter", "("]) {
                if self.ends_changed(&tokens[..at]) {
                    tokens[at + 1].text = "iter".into();
                } else {
                    is_left = true;
                }
            } else if tokens[at].kind == Kind::Ident && !tokens.is_any(at + 1, &[".", "["]) {
                self.mention(tokens, at);
            }
        }
        is_left
    }

    fn mention(&mut self, tokens: &[Token], at: usize) {
        let is_let = tokens.follows(at, &["let"]) || tokens.follows(at, &["let", "mut"]);
        let statement =
            &tokens[at..if is_let { tokens.seek(at, &[";"]).unwrap_or(at) } else { at }];
        // In `let a = f(a)` the new `a` is not in scope yet, so nothing is claimed of either.
        let is_changed = if statement.iter().skip(1).any(|it| it.text == tokens[at].text) {
            false
        } else if tokens.is(at + 1, ":") {
            // Without `let` it may be a field in a struct literal, whose value is no type.
            let is_parameter =
                tokens.get(at + 2).is_some_and(|it| !it.inner().is_kind(0, Kind::Literal));
            (is_let || is_parameter) && self.is_changed_type(&tokens[at + 2..])
        } else {
            is_let
                && statement.is(1, "=")
                && !statement.is_any(2, &["&", "*"])
                && self.ends_changed(statement)
        };
        self.locals.push((tokens[at].text.to_string(), is_changed));
    }
}
