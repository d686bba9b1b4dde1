//! What `--minify` does to the libraries besides dropping their spaces.

use std::collections::{BTreeMap, BTreeSet};

use smol_str::SmolStr;

use crate::load::Program;
use crate::syntax::expand::each_definition_mut;
use crate::syntax::print::{Style, join_lines, to_text};
use crate::syntax::{Kind, Token, Tokens, any_token, each_list, each_list_mut};

/// The solution's own text must have been taken out of `program`.
pub fn minify(program: &mut Program) {
    for root in program.crates.iter_mut().filter_map(|library| library.root.as_mut()) {
        each_definition_mut(root.inner_mut(), &mut |body| {
            body.split_mut(|token| token.is(";")).for_each(shorten_variables);
        });
        drop_last_commas(root.inner_mut());
    }
    keep_stringified_spaces(program);
}

/// Gives a letter to each variable that the rule binds. Any other `$name` in it belongs to a macro
/// that the rule defines, and keeps its name.
fn shorten_variables(rule: &mut [Token]) {
    let [pattern, _, template] = rule else { return };
    let variables = |group: &Token| {
        let mut names = BTreeSet::new();
        each_list(group.inner(), &mut |tokens| {
            let found = (0..tokens.len()).filter(|&at| is_variable(tokens, at));
            names.extend(found.map(|at| SmolStr::new(tokens[at].name())));
        });
        names
    };
    if any_token(template.inner(), &|it| it.kind == Kind::Verbatim && it.text.contains('$')) {
        return;
    }
    let (bound, used) = (variables(pattern), variables(template));
    let letters = ('a'..='z').map(|letter| SmolStr::from_iter([letter]));
    let free = letters.filter(|letter| !bound.contains(letter) && !used.contains(letter));
    let short: BTreeMap<&SmolStr, SmolStr> = bound.iter().zip(free).collect();
    for group in [pattern, template] {
        each_list_mut(group.inner_mut(), &mut |tokens| {
            for at in 0..tokens.len() {
                if is_variable(tokens, at) {
                    if let Some(letter) = short.get(&SmolStr::new(tokens[at].name())) {
                        tokens[at].text = letter.clone();
                    }
                }
            }
        });
    }
}

/// Linking has made a longer path of the `crate` in `$crate`.
fn is_variable(tokens: &[Token], at: usize) -> bool {
    tokens.follows(at, &["$"])
        && tokens.is_kind(at, Kind::Ident)
        && tokens[at].text.split("::").next() != Some("crate")
}

/// Drops the comma that ends braces or a `where` clause, except where a macro may match on it.
fn drop_last_commas(tokens: &mut Vec<Token>) {
    let mut idle = Vec::new();
    for at in 0..tokens.len() {
        if tokens.is(at, "where") {
            let end = tokens.seek_in_type(at, &["{", ";"]).filter(|&end| tokens.is(end - 1, ","));
            idle.extend(end.map(|end| end - 1));
        }
        let is_macro_text =
            tokens.follows(at, &["!"]) || tokens.is(at.wrapping_sub(3), "macro_rules");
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
        each_list(library.tokens(), &mut |tokens| {
            for definition in tokens.windows(4).filter(|it| it.reads(0, &["macro_rules", "!"])) {
                if any_token(definition[3].inner(), &|token| token.is("stringify")) {
                    macros.insert(definition[2].text.trim_start_matches(&exported_as).to_owned());
                }
            }
        });
    }
    for root in program.crates.iter_mut().filter_map(|library| library.root.as_mut()) {
        each_list_mut(root.inner_mut(), &mut |tokens| {
            for at in 2..tokens.len() {
                let is_call = tokens.follows(at, &["!"]) && !tokens[at].inner().is_empty();
                if is_call
                    && tokens[at - 2]
                        .text
                        .rsplit("::")
                        .next()
                        .is_some_and(|name| macros.contains(name))
                {
                    let arguments = tokens[at].inner_mut();
                    join_lines(arguments);
                    *arguments =
                        vec![Token::verbatim(to_text(arguments, Style::Exact).trim_start())];
                }
            }
        });
    }
}
