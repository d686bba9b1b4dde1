//! Takes out the code that a `cfg` or `#[test]` switches off, in a macro's rules too.

use std::collections::VecDeque;

use super::Loader;
use super::modules::{Context, Scope};
use crate::syntax::item::{Item, attributes_before, skip_attributes};
use crate::syntax::print::{Style, to_text};
use crate::syntax::{Kind, Token, Tokens, fragment};

impl Loader<'_> {
    /// Takes out what an attribute switches off. Its `#` ends `tokens`, and its `[..]` starts `rest`.
    pub(super) fn drop_target(
        &self,
        tokens: &mut Vec<Token>,
        rest: &mut VecDeque<Token>,
        scope: &Scope,
        is_for_tests: bool,
    ) {
        let Some(length) = target_length(rest.make_contiguous()) else { return };
        if scope.context != Context::Code && self.is_solution() {
            return;
        }
        if scope.context == Context::Arguments {
            // A rule may match on the module, but hardly on what is in it.
            if is_for_tests && length > 3 && rest[length - 3].is("mod") && !scope.is_repeated {
                rest[length - 1] = Token::group("{", Vec::new()).after(" ");
            }
            return;
        }
        let mut off = tokens.split_off(attributes_before(tokens, tokens.len() - 1));
        off.extend(rest.drain(..length));
        if self.is_solution() {
            let mut folded = Token::verbatim(to_text(&off, Style::Exact));
            folded.place = off[0].place;
            tokens.push(folded);
        } else if scope.is_repeated || tokens.last().is_some_and(|it| it.is_any(&["*", "+", "?"])) {
            // A repetition needs its variables, and repeated attributes need something to stand on.
            tokens.extend(fragment(" #[cfg(any())] unused!"));
            tokens.push(Token::group("{", variables_of(&off)));
        }
    }
}

/// The variables in a part of a rule, each in its repetitions.
fn variables_of(tokens: &[Token]) -> Vec<Token> {
    let mut variables = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let inner = variables_of(token.inner());
        if !tokens.follows(at, &["$"]) {
            variables.extend(inner);
        } else if token.kind == Kind::Group {
            variables.extend(fragment(" $"));
            variables.push(Token::group("(", inner));
            variables.extend(fragment("*"));
        } else if !token.is("crate") {
            variables.extend([tokens[at - 1].clone().after(" "), token.clone()]);
        }
    }
    variables
}

/// How many tokens a `cfg` switches off, from its `[..]` on. `None` for fields, match arms and
/// expressions, which are left to the compiler.
fn target_length(tokens: &[Token]) -> Option<usize> {
    let head = skip_attributes(tokens, 1);
    let length = match Item::parse(&tokens[head..]) {
        Some(item) if !item.is_whole() || may_end_in_variable(item.tokens) => return None,
        Some(item) => item.tokens.len(),
        None if tokens.is(head, "let") => tokens[head..].seek(0, &[";"])? + 1,
        None if tokens.is(head, "{") => 1,
        None => return None,
    };
    (!tokens.is_any(head + length, &[",", ".", "=>"])).then_some(head + length)
}

/// In `fn name() $body` the item is over after `$body`, though no braces or `;` have come yet.
fn may_end_in_variable(item: &[Token]) -> bool {
    const GOES_ON: &[&str] = &["{", "(", ";", "<", ">", ",", ":", "::", "=", "!", "for", "where"];
    (0..item.len())
        .any(|at| item.is(at, "$") && (item.is(at + 1, "(") || !item.is_any(at + 2, GOES_ON)))
}
