//! What `--minify` does to the libraries besides dropping their spaces.

use std::collections::{BTreeMap, BTreeSet};

use smol_str::SmolStr;

use crate::load::Program;
use crate::syntax::expand::{self, each_definition_mut, is_definition};
use crate::syntax::print::{Style, join_lines, to_text};
use crate::syntax::{Kind, Token, Tokens, any_token, each_list_mut, find_all, mentions};

/// The solution's own text must have been taken out of `program`.
pub fn minify(program: &mut Program) {
    for root in program.roots_mut() {
        each_definition_mut(root, &mut |body| {
            body.split_mut(|token| token.is(";")).for_each(shorten_variables);
        });
        drop_last_commas(root);
    }
    keep_stringified_spaces(program);
}

/// Gives a letter to each variable that the rule binds. Any other `$name` in it belongs to a macro
/// that the rule defines, and keeps its name.
fn shorten_variables(rule: &mut [Token]) {
    let [pattern, _, template] = rule else { return };
    let variables = |group: &Token| {
        BTreeSet::from_iter(
            find_all(group.inner(), is_variable).iter().map(|it| SmolStr::new(it.name())),
        )
    };
    if any_token(template.inner(), &|it| it.kind == Kind::Verbatim && it.text.contains('$')) {
        return;
    }
    let (bound, used) = (variables(pattern), variables(template));
    let letters = ('a'..='z').map(|letter| SmolStr::from_iter([letter]));
    let free = letters.filter(|letter| !bound.contains(letter) && !used.contains(letter));
    let short: BTreeMap<&str, SmolStr> = bound.iter().map(SmolStr::as_str).zip(free).collect();
    for group in [pattern, template] {
        each_list_mut(group.inner_mut(), &mut |tokens| {
            for at in 0..tokens.len() {
                if let Some(letter) =
                    short.get(tokens[at].name()).filter(|_| is_variable(tokens, at))
                {
                    tokens[at].text = letter.clone();
                }
            }
        });
    }
}

/// Linking has made a longer path of the `crate` in `$crate`.
fn is_variable(tokens: &[Token], at: usize) -> bool {
    expand::is_variable(tokens, at) && tokens[at].text.split("::").next() != Some("crate")
}

/// Drops the comma that ends braces or a `where` clause, except where a macro may match on it.
fn drop_last_commas(tokens: &mut Vec<Token>) {
    let mut idle = Vec::new();
    for at in 0..tokens.len() {
        if tokens.is(at, "where") {
            let end = tokens.seek_in_type(at, &["{", ";"]).filter(|&end| tokens.is(end - 1, ","));
            idle.extend(end.map(|end| end - 1));
        }
        let is_macro_text = tokens.follows(at, &["!"]) || is_definition(tokens, at);
        if tokens.is_kind(at, Kind::Group) && !is_macro_text {
            let is_braces = tokens.is(at, "{");
            let inner = tokens[at].inner_mut();
            if is_braces && inner.last().is_some_and(|last| last.is(",")) {
                inner.pop();
            }
            drop_last_commas(inner);
        }
    }
    idle.dedup();
    for at in idle.into_iter().rev() {
        tokens.remove(at);
    }
}

/// `stringify!` shows the spaces in its argument, so those of the macros that use it stay.
fn keep_stringified_spaces(program: &mut Program) {
    let mut macros = BTreeSet::from(["stringify".to_owned()]);
    for library in &program.crates {
        let exported_as = format!("__{}_", library.module);
        let names = find_all(library.tokens(), |list, at| {
            is_definition(list, at + 1)
                && mentions(list.get(at + 1).map_or(&[], Token::inner), &["stringify"])
        });
        macros.extend(names.iter().map(|it| it.text.trim_start_matches(&exported_as).to_owned()));
    }
    for root in program.roots_mut() {
        each_list_mut(root, &mut |tokens| {
            for at in 2..tokens.len() {
                let is_call = tokens.follows(at, &["!"]) && !tokens[at].inner().is_empty();
                let name = tokens[at - 2].text.rsplit("::").next().unwrap_or_default();
                if is_call && macros.contains(name) {
                    let arguments = tokens[at].inner_mut();
                    join_lines(arguments);
                    *arguments =
                        vec![Token::verbatim(to_text(arguments, Style::Exact).trim_start())];
                }
            }
        });
    }
}
