//! `use` trees, flattened to one path for each name that they bring in.

use super::{Kind, Token, Tokens};

#[derive(Clone, Debug, Default)]
pub struct Path<'t> {
    pub segments: Vec<&'t Token>,
    /// It starts with `::`.
    pub is_absolute: bool,
    /// It starts with `$crate`.
    pub is_from_macro: bool,
}

impl<'t> Path<'t> {
    /// The path whose first name is at `at`, up to any generic arguments, and the position after it.
    pub fn parse(tokens: &'t [Token], at: usize) -> (Self, usize) {
        let mut path = Self { is_from_macro: tokens.follows(at, &["$"]), ..Self::default() };
        let mut end = at + 1;
        path.segments.push(&tokens[at]);
        while tokens.is(end, "::") && tokens.is_kind(end + 1, Kind::Ident) {
            path.segments.push(&tokens[end + 1]);
            end += 2;
        }
        (path, end)
    }
}

#[derive(Clone, Debug)]
pub struct Import<'t> {
    pub path: Path<'t>,
    /// `None` for a glob.
    pub name: Option<&'t str>,
    /// Its last token, which identifies it in the tree.
    pub last: &'t Token,
}

/// The imports in what stands between `use` and `;`. `None` if a macro's variable is among them.
pub fn imports(tree: &[Token]) -> Option<Vec<Import<'_>>> {
    let mut all = Vec::new();
    flatten(tree, Path::default(), &mut all)?;
    Some(all)
}

fn flatten<'t>(tree: &'t [Token], mut path: Path<'t>, all: &mut Vec<Import<'t>>) -> Option<()> {
    let last = tree.last()?;
    for (at, token) in tree.iter().enumerate() {
        match token.text.as_str() {
            "::" => path.is_absolute |= path.segments.is_empty(),
            "$" if tree.is(at + 1, "crate") => path.is_from_macro = true,
            "{" => {
                return token
                    .inner()
                    .split_commas()
                    .try_for_each(|it| flatten(it, path.clone(), all));
            }
            "*" | "as" => break,
            "self" if !path.segments.is_empty() => {}
            _ if token.kind == Kind::Ident => path.segments.push(token),
            _ => return None,
        }
    }
    let named = if last.is("self") { path.segments.last()? } else { last };
    all.push(Import { name: (!last.is("*")).then(|| named.name()), path, last });
    Some(())
}
