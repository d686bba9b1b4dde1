//! Procedural macros, which cannot run at the judge.
//!
//! proconio's two attributes become calls of declarative macros of the same names. Any other such
//! crate is read only for its names, so that it is refused just when one of them is used.

use anyhow::Result;

use super::Loader;
use crate::syntax::item::{Item, ItemKind, attributes_before, items};
use crate::syntax::{Kind, Token, Tokens};
use crate::words::Fault;

impl Loader<'_> {
    /// The code that stands for the crate, and why it is refused, if it is.
    pub(super) fn proc_macro_crate(&mut self) -> Result<(Token, Option<Fault>)> {
        let root = &self.package.root;
        if self.package.name == "proconio-derive" {
            return Ok((self.lex(root, include_str!("proconio_derive.rs.in").to_owned())?, None));
        }
        let file = self.read(root)?;
        let mut names = String::new();
        for (_, item) in items(file.inner()) {
            let derived = item.attributes().find(|it| it.is(0, "proc_macro_derive"));
            let derived = derived.and_then(|attribute| attribute.get(1)?.inner().first());
            let is_macro =
                item.has_attribute("proc_macro") || item.has_attribute("proc_macro_attribute");
            if let Some(name) = derived.or(item.name().filter(|_| is_macro)) {
                names += &format!("#[macro_export] macro_rules! {} {{}}\n", name.text);
            }
        }
        Ok((self.lex(root, names)?, Some(Fault::ProcMacro)))
    }
}

/// Rewrites `#[fastout] fn f() {..}` as `fn f() { fastout!($ {..}) }`, and
/// `#[derive_readable] struct ..` as `derive_readable! { struct .. }`. No line moves.
pub fn attributes_to_calls(tokens: &mut Vec<Token>) {
    for at in (0..tokens.len()).rev() {
        if !tokens.reads(at, &["#", "["]) {
            continue;
        }
        let (condition, path) = without_condition(tokens[at + 1].inner());
        let Some(name) = path.last() else { continue };
        let expected = match name.text.as_str() {
            "fastout" => ItemKind::Function,
            "derive_readable" if condition.is_empty() => ItemKind::Type,
            _ => continue,
        };
        let Some(item) = Item::parse(&tokens[at..]).filter(|item| item.kind == expected) else {
            continue;
        };
        let end = at + item.tokens.len() - 2;
        let mut call = path.to_vec();
        let attribute: Vec<Token> = tokens.drain(at..at + 2).collect();
        tokens[at].gap = format!("{}{}", attribute[0].gap, tokens[at].gap).into();
        call.push(Token::new(Kind::Punct, "!"));
        if expected == ItemKind::Function {
            let mut body = tokens.remove(end - 1);
            let inner_attributes = take_inner_attributes(body.inner_mut());
            call[0].gap = match body.inner_mut().first_mut() {
                Some(first) if !inner_attributes.is_empty() => {
                    std::mem::replace(&mut first.gap, " ".into())
                }
                _ => " ".into(),
            };
            let arguments = [vec![Token::new(Kind::Punct, "$")], condition, vec![body]];
            call.push(Token::group("(", arguments.concat()));
            tokens.insert(end - 1, Token::block([inner_attributes, call].concat()));
        } else {
            let start = attributes_before(tokens, at);
            let mut definition: Vec<Token> = tokens.drain(start..end).collect();
            call[0].gap = std::mem::replace(&mut definition[0].gap, " ".into());
            call.push(Token::group("{", definition).after(" "));
            tokens.splice(start..start, call);
        }
    }
}

/// Parts `cfg_attr(condition, path)` into `cfg_attr(condition)` and the path.
fn without_condition(attribute: &[Token]) -> (Vec<Token>, &[Token]) {
    if let [name, list] = attribute {
        let parts: Vec<&[Token]> = list.inner().split_commas().collect();
        if let ([condition, path], true) = (&parts[..], name.is("cfg_attr")) {
            return (vec![name.clone().after(" "), Token::group("(", condition.to_vec())], path);
        }
    }
    (Vec::new(), attribute)
}

/// Only a function's own braces may hold these.
fn take_inner_attributes(body: &mut Vec<Token>) -> Vec<Token> {
    let mut end = 0;
    loop {
        end += match &body[end..] {
            rest if rest.reads(0, &["#", "!", "["]) => 3,
            [doc, _, ..] if doc.kind == Kind::Doc && doc.text[2..].starts_with('!') => 1,
            _ => return body.drain(..end).collect(),
        };
    }
}
