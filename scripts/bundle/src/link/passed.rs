//! Makes a crate's bare name mean its module wherever a macro may use the name in a path.

use std::collections::{BTreeMap, BTreeSet};

use crate::load::{Crate, Program, SOLUTION};
use crate::prune::{Findings, Link, imports_itself};
use crate::syntax::expand::{is_definition, templates_mut};
use crate::syntax::{Kind, Token, TokenId, Tokens, each_list_mut};

/// The module in the bundle's root that holds every passed crate under its passed name.
const HOLDER: &str = "__crates";

/// What may stand before a path that starts with `::`, though it is a word.
const BEFORE_PATH: &[&str] =
    &["use", "as", "dyn", "else", "for", "if", "impl", "in", "match", "mut", "return", "while"];

/// The text to add, which must wait until the paths are linked.
#[derive(Default)]
pub struct Imports {
    in_holder: BTreeSet<String>,
    /// By a crate and the name of a module in it.
    in_modules: BTreeMap<(usize, Option<TokenId>), BTreeSet<String>>,
    /// The names of the macros that are given a crate.
    macros: BTreeSet<TokenId>,
}

impl Imports {
    pub fn of(program: &Program, findings: &Findings) -> Self {
        let mut imports = Self::default();
        for word in program.find_all(|list, at| findings.passed.contains_key(&list[at].id)) {
            imports.add(word, program, findings);
        }
        imports
    }

    fn add(&mut self, word: &Token, program: &Program, findings: &Findings) {
        let Some(passed) = findings.passed.get(&word.id) else { return };
        let Some(&Link::Crate(library)) = findings.links.get(&word.id) else { return };
        let Crate { package, root: Some(_), module, .. } = &program.crates[library] else { return };
        let condition =
            String::from_iter(package.condition.iter().map(|it| format!("#[cfg({it})] ")));
        let alias = if word.is(module) { String::new() } else { format!(" as {}", word.text) };
        let import = format!("{condition}pub use crate::{module}{alias};");
        // A glob gives way to an item of the same name. But it is ambiguous where the judge provides
        // a crate of that name, so it is only the second choice.
        let in_module = if passed.is_taken { glob() } else { import.clone() };
        for &module in passed.modules.iter().filter(|_| !passed.is_imported) {
            self.in_modules.entry((passed.home, module)).or_default().insert(in_module.clone());
        }
        self.in_holder.insert(import);
        self.macros.extend(&passed.macros);
    }

    pub fn insert(&self, home: usize, root: &mut Vec<Token>) {
        if self.in_holder.is_empty() {
            return;
        }
        let append_imports = |module: &mut Vec<Token>, name: Option<TokenId>| {
            let imports = self.in_modules.get(&(home, name)).into_iter().flatten();
            module.extend(imports.map(|import| item(import, home)));
        };
        each_list_mut(root, &mut |tokens| {
            for at in 2..tokens.len() {
                let name = tokens[at - 1].id;
                if tokens.is_module(at) {
                    append_imports(tokens[at].inner_mut(), Some(name));
                } else if is_definition(tokens, at) && self.macros.contains(&name) {
                    for template in templates_mut(tokens[at].inner_mut()) {
                        each_list_mut(template, &mut |list| adapt_rule(list, home));
                    }
                }
            }
        });
        append_imports(root, None);
        if home == SOLUTION {
            let all = Vec::from_iter(self.in_holder.iter().map(String::as_str)).join(" ");
            let holder = format!("pub mod {HOLDER} {{ pub use {{::core, ::std}}; {all} }}");
            root.push(item(&holder, home));
        }
    }
}

fn glob() -> String {
    format!("pub use crate::{HOLDER}::*;")
}

/// The solution's lines must keep their numbers.
fn item(text: &str, home: usize) -> Token {
    match home {
        SOLUTION => Token::verbatim(format!("#[allow(unused_imports)] {text}")).after(" "),
        _ => Token::verbatim(text).after("\n"),
    }
}

/// Rewrites the forms that look for a crate and nothing else, and opens the rule's own modules to
/// the passed names.
fn adapt_rule(tokens: &mut [Token], home: usize) {
    for at in 0..tokens.len() {
        let is_variable = tokens.is(at, "$")
            && tokens.is_kind(at + 1, Kind::Ident)
            && !tokens[at + 1].text.starts_with("crate");
        let is_continued = tokens.get(at.wrapping_sub(2)).is_some_and(|it| {
            it.kind == Kind::Ident && !it.is_any(BEFORE_PATH) || it.is_any(&[">", "*", "+"])
        });
        let is_named_by_variable = tokens.reads(at.saturating_sub(3), &["mod", "$"]);
        if is_variable && tokens.follows(at, &["::"]) && !is_continued {
            let gap =
                if tokens[at - 1].gap.is_empty() { " ".into() } else { tokens[at - 1].gap.clone() };
            tokens[at - 1] = Token::verbatim(format!("crate::{HOLDER}::")).after(&gap);
        } else if is_variable && imports_itself(tokens, at..at + 2) {
            if tokens.follows(at, &["extern", "crate"]) {
                (tokens[at - 2].text, tokens[at - 1]) = ("use".into(), Token::verbatim(""));
            }
            tokens[at - 1].append(&format!(" crate::{HOLDER}::"));
            tokens[at].gap = "".into();
        } else if tokens.is_module(at) || is_named_by_variable && tokens.is(at, "{") {
            tokens[at].inner_mut().push(item(&glob(), home));
        }
    }
}
