//! Which crates a Rust file uses, told from its tokens, so that comments and strings do not count.

use std::collections::BTreeSet;

use rustc_lexer::TokenKind;

const BUILT_IN: &str = "std core alloc crate self super clippy rustfmt char str bool f32 f64 \
                        u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize";

/// The names that start a path or an import, and that the file does not define or take from std.
pub fn crates_named(source: &str) -> BTreeSet<&str> {
    let tokens = tokens(source);
    let is_name =
        |token: &str| token.starts_with(|first: char| first.is_alphabetic() || first == '_');
    let (mut named, mut bound) = (BTreeSet::new(), BTreeSet::from_iter(BUILT_IN.split(' ')));
    for (at, &token) in tokens.iter().enumerate().filter(|(_, token)| is_name(token)) {
        match (&tokens[..at], &tokens[at + 1..]) {
            ([.., "use"], rest) if BUILT_IN.split(' ').any(|known| known == token) => {
                bound.extend(rest.iter().take_while(|&&token| token != ";" && token != "use"));
            }
            ([.., "use", ":", ":"] | [.., "use" | "crate"], _) => _ = named.insert(token),
            ([.., parent, ":", ":"], _) if is_name(parent) || *parent == ">" => {}
            ([.., "$"], _) | (_, [":", ":", "<", ..]) => {}
            (_, [":", ":", ..]) if token != "use" => _ = named.insert(token),
            ([.., "mod" | "as"], _) => _ = bound.insert(token),
            _ => {}
        }
    }
    named.retain(|name| !bound.contains(name) && !name.starts_with(char::is_uppercase));
    named
}

/// Whether it declares a module that lies in another file.
pub fn has_module_files(source: &str) -> bool {
    tokens(source).windows(3).any(|three| matches!(three, ["mod", _, ";"]))
}

/// The tokens of Rust code, without comments.
pub fn tokens(source: &str) -> Vec<&str> {
    numbered_tokens(source).into_iter().map(|(_, token)| token).collect()
}

/// The same, each with the number of its line.
pub fn numbered_tokens(source: &str) -> Vec<(usize, &str)> {
    let (mut rest, mut next_line) = (source, 1);
    let tokens = rustc_lexer::tokenize(source).filter_map(|token| {
        let text;
        (text, rest) = rest.split_at(token.len);
        let line = next_line;
        next_line += text.matches('\n').count();
        use TokenKind::{BlockComment, LineComment, Whitespace};
        (!matches!(token.kind, Whitespace | LineComment | BlockComment { .. }))
            .then_some((line, text))
    });
    tokens.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_names_a_crate() {
        for (source, names) in [
            ("use kit::line; extern crate a; use ::b::c; fn f() { 0..d::e::f() }", "a b d kit"),
            ("// because kit::x\nfn f() { \"use kit\"; /* kit::y */ let kit: u8; }", ""),
            ("mod kit {} use std::{io, fmt as f}; fn g() { kit::a(io::b, f::c, Vec::new()) }", ""),
            ("fn f() { a.sum::<u8>(); <u8>::x::y(); u8::MAX; $a::b }", ""),
        ] {
            assert_eq!(Vec::from_iter(crates_named(source)).join(" "), names, "{source}");
        }
    }
}
