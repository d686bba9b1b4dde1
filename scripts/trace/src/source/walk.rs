//! Helpers for walking a syntax tree.

use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Block, Expr, Pat, PatIdent, Token};

/// Where `node` stands in the source, in bytes.
pub fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// The line on which `node` begins.
pub fn line_of(node: &impl Spanned) -> usize {
    node.span().start().line
}

/// The text between a block's braces, after any inner attributes.
pub fn inside(block: &Block) -> Range<usize> {
    let end = block.brace_token.span.close().byte_range().start;
    block.stmts.first().map_or(end, |first| range(first).start)..end
}

/// Visits whatever in a macro's arguments reads as Rust.
pub fn visit_tokens(visitor: &mut impl for<'ast> Visit<'ast>, tokens: &TokenStream) {
    if let Ok(list) = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(tokens.clone()) {
        list.iter().for_each(|expression| visitor.visit_expr(expression));
    } else if let Ok(statements) = Block::parse_within.parse2(tokens.clone()) {
        statements.iter().for_each(|statement| visitor.visit_stmt(statement));
    } else {
        for token in tokens.clone() {
            if let TokenTree::Group(group) = token {
                visit_tokens(visitor, &group.stream());
            }
        }
    }
}

/// Shows each token, however deep, together with those after it in its group.
pub fn each_token(tokens: TokenStream, look: &mut impl FnMut(&[TokenTree])) {
    let tokens = Vec::from_iter(tokens);
    for (index, token) in tokens.iter().enumerate() {
        look(&tokens[index..]);
        if let TokenTree::Group(group) = token {
            each_token(group.stream(), look);
        }
    }
}

/// The variables that `pattern` binds.
pub fn bindings(pattern: &Pat) -> Vec<String> {
    struct Names(Vec<String>);
    impl Visit<'_> for Names {
        fn visit_pat_ident(&mut self, pattern: &PatIdent) {
            let name = pattern.ident.to_string();
            // A capital marks a constant or a variant, such as `None`.
            if !name.starts_with(char::is_uppercase) {
                self.0.push(name);
            }
        }
    }
    let mut names = Names(Vec::new());
    names.visit_pat(pattern);
    names.0
}

/// The variable at the start of a chain of fields, indices and method calls.
pub fn root(expression: &Expr) -> &Expr {
    match expression {
        Expr::Field(inner) => root(&inner.base),
        Expr::Index(inner) => root(&inner.expr),
        Expr::MethodCall(inner) => root(&inner.receiver),
        Expr::Paren(inner) => root(&inner.expr),
        Expr::Try(inner) => root(&inner.expr),
        _ => expression,
    }
}

pub fn name_of(expression: &Expr) -> Option<String> {
    let Expr::Path(path) = expression else { return None };
    path.path.get_ident().map(ToString::to_string)
}

/// The `c` of `a::b::c`.
pub fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}

/// Whether `word` is among the words of `list`.
pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}
