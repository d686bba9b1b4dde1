//! Drops the rules of library macros that no call can match.
//!
//! A declarative macro cannot make up a word. So a rule that insists on one is dead unless that
//! word stands in code, or in what a rule that is not dead expands to.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use crate::load::{Crate, Program, SOLUTION};
use crate::syntax::expand::{each_definition_mut, is_definition, is_specifier, rules};
use crate::syntax::{Kind, Token, Tokens, each_list};

type Words = FxHashSet<SmolStr>;
/// A pattern and its template.
type Rule<'t> = (&'t [Token], &'t [Token]);

pub fn drop_unmatchable_rules(program: &mut Program) {
    let words = words_in_use(&program.crates);
    for root in program.roots_mut().skip(SOLUTION + 1) {
        each_definition_mut(root, &mut |body| {
            let is_possible = |rule: &&[Token]| may_match(rule[0].inner(), &words);
            let kept: Vec<&[Token]> =
                body.split_inclusive(|token| token.is(";")).filter(is_possible).collect();
            // A macro must have a rule.
            if !kept.is_empty() {
                *body = kept.concat();
            }
        });
    }
}

fn words_in_use(crates: &[Crate]) -> Words {
    // A doc comment reaches a macro as `#[doc = ".."]`.
    let (mut words, mut waiting) = (Words::from_iter(["doc".into()]), Vec::new());
    for library in crates {
        read_code(library.tokens(), &mut words, &mut waiting);
    }
    loop {
        let before = waiting.len();
        waiting.retain(|(pattern, template)| {
            let is_possible = may_match(pattern, &words);
            if is_possible {
                each_list(template, &mut |tokens| words.extend(words_of(tokens)));
            }
            !is_possible
        });
        if waiting.len() == before {
            return words;
        }
    }
}

fn read_code<'t>(tokens: &'t [Token], words: &mut Words, waiting: &mut Vec<Rule<'t>>) {
    words.extend(words_of(tokens));
    for (at, group) in tokens.iter().enumerate().filter(|(_, it)| it.kind == Kind::Group) {
        if is_definition(tokens, at) {
            waiting.extend(rules(group.inner()));
        } else {
            read_code(group.inner(), words, waiting);
        }
    }
}

/// Even a name after `$` counts, since that `$` may be an argument of its own.
fn words_of(tokens: &[Token]) -> impl Iterator<Item = SmolStr> {
    tokens.iter().filter(|token| token.kind == Kind::Ident).map(|token| token.name().into())
}

fn may_match(pattern: &[Token], words: &Words) -> bool {
    pattern.iter().enumerate().all(|(at, token)| {
        let is_separator = pattern.follows(at, &["$", "("]);
        match token.kind {
            // A variable, or a repetition, which may be empty.
            _ if pattern.follows(at, &["$"]) || is_specifier(pattern, at) || is_separator => true,
            Kind::Ident => words.contains(token.name()),
            _ => may_match(token.inner(), words),
        }
    })
}
