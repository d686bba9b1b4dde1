//! Builds token trees with rustc's own lexer.

use rustc_lexer::{LiteralKind, TokenKind};

use super::{Kind, Place, Token, TokenId};

/// Every stage recurses into groups, so deeper nesting is refused.
const MAX_DEPTH: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Docs {
    Keep,
    /// Each run of doc comments becomes one token that holds only its opening marks.
    Abridge,
}

/// The file has no tree: a delimiter, string or comment is left open.
#[derive(Debug)]
pub struct Unbalanced {
    pub line: u32,
}

#[derive(Default)]
pub struct Lexer {
    last_id: TokenId,
}

impl Lexer {
    /// Reads a file into a group with invisible delimiters. A shebang becomes a comment.
    pub fn file(
        &mut self,
        text: &str,
        file: u32,
        home: u16,
        docs: Docs,
    ) -> Result<Token, Unbalanced> {
        let is_shebang = text.strip_prefix("#!").is_some_and(|rest| {
            let rest = rest.trim_start();
            !rest.starts_with('[') && !rest.starts_with("//") && !rest.starts_with("/*")
        });
        let commented = is_shebang.then(|| format!("// {text}"));
        tree(commented.as_deref().unwrap_or(text), docs, &mut |token, line| {
            self.last_id += 1;
            (token.id, token.place, token.home) = (self.last_id, Some(Place { file, line }), home);
        })
    }
}

/// The tokens of a short text that comes from no file. There are none if it is unbalanced.
pub fn fragment(text: &str) -> Vec<Token> {
    let file = tree(text, Docs::Keep, &mut |_, _| {});
    file.map(|mut file| std::mem::take(file.inner_mut())).unwrap_or_default()
}

fn tree(
    text: &str,
    docs: Docs,
    stamp: &mut dyn FnMut(&mut Token, u32),
) -> Result<Token, Unbalanced> {
    let mut enclosing: Vec<(Token, Vec<Token>)> = Vec::new();
    let mut tokens: Vec<Token> = Vec::new();
    let (mut gap_start, mut end, mut next_line) = (0, 0, 1);
    while end < text.len() {
        let (start, line) = (end, next_line);
        let (kind, length) = next_token(&text[start..]).ok_or(Unbalanced { line })?;
        end += length;
        let mut written = &text[start..end];
        if matches!(kind, None | Some(Kind::Literal | Kind::Doc)) {
            next_line += written.bytes().filter(|&byte| byte == b'\n').count() as u32;
        }
        let Some(kind) = kind else { continue };
        let gap = &text[gap_start..start];
        gap_start = end;
        if kind == Kind::Doc && docs == Docs::Abridge {
            written = if written[2..].starts_with('!') { "//!" } else { "///" };
            if tokens.last().is_some_and(|last| last.is(written)) {
                continue;
            }
        }
        if matches!(written, ")" | "]" | "}") {
            let opened = enclosing.pop().filter(|(group, _)| group.closer() == written);
            let (mut group, outer) = opened.ok_or(Unbalanced { line })?;
            *group.inner_mut() = std::mem::replace(&mut tokens, outer);
            group.set_last_gap(gap);
            tokens.push(group);
            continue;
        }
        let mut token = Token::new(kind, written).after(gap);
        stamp(&mut token, line);
        if kind != Kind::Group {
            tokens.push(token);
        } else if enclosing.len() < MAX_DEPTH {
            enclosing.push((token, std::mem::take(&mut tokens)));
        } else {
            return Err(Unbalanced { line });
        }
    }
    if !enclosing.is_empty() {
        return Err(Unbalanced { line: next_line });
    }
    let mut file = Token::group("", tokens);
    file.set_last_gap(&text[gap_start..]);
    Ok(file)
}

/// The kind (`None` for a gap) and length of the first token, unless it is left open.
fn next_token(text: &str) -> Option<(Option<Kind>, usize)> {
    if text.starts_with("//") {
        // Most of a library is comments, and this is several times as fast as the lexer.
        let is_doc =
            text.starts_with("//!") || text.starts_with("///") && !text.starts_with("////");
        return Some((is_doc.then_some(Kind::Doc), text.find('\n').unwrap_or(text.len())));
    }
    if matches!(text.as_bytes(), [b':', b':', ..] | [b'-' | b'=', b'>', ..]) {
        return Some((Some(Kind::Punct), 2));
    }
    // The lexer predates C strings, which end where the same string without the `c` would.
    let prefix =
        usize::from(matches!(text.as_bytes(), [b'c', b'"', ..] | [b'c', b'r', b'"' | b'#', ..]));
    let token = rustc_lexer::first_token(&text[prefix..]);
    let kind = match token.kind {
        TokenKind::Whitespace => None,
        TokenKind::BlockComment { terminated: false }
        | TokenKind::Literal {
            kind:
                LiteralKind::Str { terminated: false }
                | LiteralKind::ByteStr { terminated: false }
                | LiteralKind::RawStr { terminated: false, .. }
                | LiteralKind::RawByteStr { terminated: false, .. },
            ..
        } => return None,
        TokenKind::BlockComment { .. } => match &text.as_bytes()[2..] {
            [b'*', b'*' | b'/', ..] => None,
            [b'*' | b'!', ..] => Some(Kind::Doc),
            _ => None,
        },
        TokenKind::Ident | TokenKind::RawIdent => Some(Kind::Ident),
        TokenKind::Lifetime { .. } => Some(Kind::Lifetime),
        TokenKind::Literal { .. } => Some(Kind::Literal),
        TokenKind::OpenParen | TokenKind::OpenBracket | TokenKind::OpenBrace => Some(Kind::Group),
        _ => Some(Kind::Punct),
    };
    Some((kind, prefix + token.len))
}
