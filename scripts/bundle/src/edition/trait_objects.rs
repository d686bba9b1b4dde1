//! Before 2021 a trait's name alone is a type. Where that is plain to see, `dyn` is added here;
//! the other places are left to [`super::repair`].

use std::collections::BTreeSet;

use crate::syntax::{Kind, Token, Tokens, each_list, each_list_mut};

/// The standard traits that old code makes objects of. `Error` may as well be a struct.
const STANDARD: &[&str] = &[
    "Any",
    "BufRead",
    "Debug",
    "Display",
    "DoubleEndedIterator",
    "Error",
    "ExactSizeIterator",
    "Fn",
    "FnMut",
    "FnOnce",
    "Hasher",
    "Iterator",
    "Read",
    "ToString",
    "Write",
];

/// The names that follow one of `keywords`.
pub fn names_after(root: &[Token], keywords: &[&str]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    each_list(root, &mut |tokens| {
        let pairs = tokens.windows(2).filter(|it| it[0].is_any(keywords));
        names.extend(pairs.filter(|it| it[1].kind == Kind::Ident).map(|it| it[1].text.to_string()));
    });
    names
}

/// `anywhere` holds the traits of all crates. Says whether a `dyn` may still be missing.
pub fn add_dyn(root: &mut Vec<Token>, anywhere: &BTreeSet<String>) -> bool {
    let mut certain = names_after(root, &["trait"]);
    certain.extend(STANDARD.iter().map(|&name| name.to_owned()));
    let mut possible = &certain | anywhere;
    let mut aliases = Vec::new();
    each_list(root, &mut |tokens| {
        let renamed = |it: &&[Token]| it[1].is("as") && possible.contains(it[0].name());
        aliases.extend(tokens.windows(3).filter(renamed).map(|it| it[2].text.to_string()));
    });
    possible.extend(aliases);
    certain = &certain - &names_after(root, &["struct", "enum", "type"]);
    certain.remove("Error");

    let mut is_in_doubt = false;
    each_list_mut(root, &mut |tokens| {
        for at in 0..tokens.len() {
            let name = tokens[at].name();
            if !possible.contains(name) || tokens.is(at + 1, "::") || tokens.follows(at, &["$"]) {
                continue;
            }
            let (start, is_certain) = (path_start(tokens, at), certain.contains(name));
            if is_certain && is_pointed_to(tokens, start) {
                tokens[start - 1].append(" dyn ");
            } else {
                is_in_doubt |=
                    is_pointed_to(tokens, start) || is_certain && is_named_as_type(tokens, start);
            }
        }
    });
    is_in_doubt
}

fn path_start(tokens: &[Token], mut start: usize) -> usize {
    while tokens.follows(start, &["::"]) {
        let before = start.wrapping_sub(2);
        let is_segment = tokens.is_kind(before, Kind::Ident) && tokens[start - 1].gap.is_empty();
        start -= 1 + usize::from(is_segment);
    }
    start - usize::from(tokens.follows(start, &["$"]))
}

fn is_pointed_to(tokens: &[Token], start: usize) -> bool {
    tokens.is_any(start.wrapping_sub(1), &["&", "mut"])
        || tokens.follows(start, &["*", "const"])
        || tokens.is(start.wrapping_sub(2), "&") && tokens.is_kind(start - 1, Kind::Lifetime)
        || tokens.follows(start, &["<"])
            && tokens.is_any(start.wrapping_sub(2), &["Box", "Rc", "Arc"])
}

/// As in `type F = Fn()`, `RefCell<Shape>`, `&(Shape + Send)`, `impl Shape {` and `impl A for Shape`.
fn is_named_as_type(tokens: &[Token], start: usize) -> bool {
    let is_inherent_impl = || {
        tokens.follows(start, &["impl"])
            && (start == 1 || tokens.is_any(start - 2, &[";", "{", "["]))
            && tokens.seek_in_type(start, &["for", "{"]).is_some_and(|end| tokens.is(end, "{"))
    };
    tokens.is_any(start.wrapping_sub(1), &["=", "<", "for"])
        || start == 0 && tokens.seek_in_type(0, &["+"]).is_some()
        || is_inherent_impl()
}
