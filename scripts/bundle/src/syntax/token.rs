//! Tokens, and the questions that every stage asks of a list of them.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Keywords too.
    Ident,
    Lifetime,
    Literal,
    /// One character, or `::`, `->` or `=>`.
    Punct,
    /// Delimiters and what is between them. The text is the opening one.
    Group,
    Doc,
    /// Finished text, which no stage looks into.
    Verbatim,
}

/// Unique among the tokens read from files. Those that the bundler makes have 0.
pub type TokenId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub file: u32,
    pub line: u32,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: SmolStr,
    /// The white space and comments before it.
    pub gap: SmolStr,
    pub id: TokenId,
    pub place: Option<Place>,
    /// The index of the crate that it was written in.
    pub home: u16,
    /// In an expansion: whether it cannot be cut out of the macro's arguments, because a rule
    /// supplied it or insists on it.
    pub is_fixed: bool,
    /// Shared, because expanding a macro copies its arguments again and again.
    group: Option<Rc<Group>>,
}

#[derive(Clone, Debug, Default)]
struct Group {
    tokens: Vec<Token>,
    last_gap: SmolStr,
}

impl Token {
    pub fn new(kind: Kind, text: impl AsRef<str>) -> Self {
        let (text, gap) = (SmolStr::new(text), SmolStr::default());
        Self { kind, text, gap, id: 0, place: None, home: 0, is_fixed: false, group: None }
    }

    pub fn verbatim(text: impl AsRef<str>) -> Self {
        Self::new(Kind::Verbatim, text)
    }

    /// With an empty `open` the delimiters are invisible, as around a file.
    pub fn group(open: &str, tokens: Vec<Token>) -> Self {
        let mut group = Self::new(Kind::Group, open);
        *group.inner_mut() = tokens;
        group
    }

    /// Braces that are set off by spaces.
    pub fn block(tokens: Vec<Token>) -> Self {
        let mut block = Self::group("{", tokens).after(" ");
        block.set_last_gap(" ");
        block
    }

    #[must_use]
    pub fn after(mut self, gap: &str) -> Self {
        self.gap = gap.into();
        self
    }

    /// A copy without a group's content.
    pub fn shell(&self) -> Self {
        Self { text: self.text.clone(), gap: self.gap.clone(), group: None, ..*self }
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text.as_str())
    }

    /// An identifier without its `r#`.
    pub fn name(&self) -> &str {
        self.text.strip_prefix("r#").unwrap_or(&self.text)
    }

    pub fn inner(&self) -> &[Token] {
        self.group.as_ref().map_or(&[], |group| &group.tokens)
    }

    pub fn inner_mut(&mut self) -> &mut Vec<Token> {
        &mut Rc::make_mut(self.group.get_or_insert_default()).tokens
    }

    /// The gap before a group's closing delimiter.
    pub fn last_gap(&self) -> &str {
        self.group.as_ref().map_or("", |group| &group.last_gap)
    }

    pub fn set_last_gap(&mut self, gap: &str) {
        Rc::make_mut(self.group.get_or_insert_default()).last_gap = gap.into();
    }

    pub fn closer(&self) -> &'static str {
        match self.text.as_str() {
            "(" => ")",
            "[" => "]",
            "{" => "}",
            _ => "",
        }
    }

    pub fn prepend(&mut self, text: &str) {
        self.text = format!("{text}{}", self.text).into();
    }

    pub fn append(&mut self, text: &str) {
        self.text = format!("{}{text}", self.text).into();
    }

    /// The value of a string literal.
    pub fn string(&self) -> Option<String> {
        let text = Some(self.text.as_str()).filter(|_| self.kind == Kind::Literal)?;
        if let Some(raw) = text.strip_prefix('r') {
            return Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.to_owned());
        }
        let mut value = Some(String::new());
        let escaped = text.strip_prefix('"')?.strip_suffix('"')?;
        rustc_lexer::unescape::unescape_str(escaped, &mut |_, read| match (&mut value, read) {
            (Some(value), Ok(character)) => value.push(character),
            _ => value = None,
        });
        value
    }
}

/// Positions out of range are allowed everywhere, and match nothing.
pub trait Tokens: AsRef<[Token]> {
    fn is(&self, at: usize, text: &str) -> bool {
        self.as_ref().get(at).is_some_and(|token| token.is(text))
    }

    fn is_any(&self, at: usize, texts: &[&str]) -> bool {
        self.as_ref().get(at).is_some_and(|token| token.is_any(texts))
    }

    fn is_kind(&self, at: usize, kind: Kind) -> bool {
        self.as_ref().get(at).is_some_and(|token| token.kind == kind)
    }

    /// Whether the tokens from `at` on start with these.
    fn reads(&self, at: usize, texts: &[&str]) -> bool {
        texts.iter().enumerate().all(|(offset, text)| self.is(at + offset, text))
    }

    /// Whether the tokens just before `at` are these.
    fn follows(&self, at: usize, texts: &[&str]) -> bool {
        at.checked_sub(texts.len()).is_some_and(|start| self.reads(start, texts))
    }

    /// Whether the token just before `at` is one of these.
    fn is_after(&self, at: usize, texts: &[&str]) -> bool {
        self.is_any(at.wrapping_sub(1), texts)
    }

    /// The first position from `at` on that holds one of `texts`.
    fn seek(&self, at: usize, texts: &[&str]) -> Option<usize> {
        (at..self.as_ref().len()).find(|&at| self.is_any(at, texts))
    }

    fn has(&self, texts: &[&str]) -> bool {
        self.seek(0, texts).is_some()
    }

    /// As `seek`, but passing over generic arguments.
    fn seek_in_type(&self, at: usize, texts: &[&str]) -> Option<usize> {
        let mut depth = 0_usize;
        (at..self.as_ref().len()).find(|&at| {
            let found = depth == 0 && self.is_any(at, texts);
            depth = (depth + usize::from(self.is(at, "<"))).saturating_sub(self.is(at, ">").into());
            found
        })
    }

    /// Whether `at` holds the name in `name!(..)`.
    fn is_macro_call(&self, at: usize) -> bool {
        const BEFORE_NEGATION: &[&str] = &["if", "while", "match", "return", "in", "break", "mut"];
        self.is(at + 1, "!")
            && self.is_kind(at, Kind::Ident)
            && self.is_kind(at + 2, Kind::Group)
            && !self.is_any(at, BEFORE_NEGATION)
    }

    /// Whether `at` holds the braces in `mod name {..}`.
    fn is_module(&self, at: usize) -> bool {
        self.is(at.wrapping_sub(2), "mod") && self.is(at, "{")
    }

    fn split_commas(&self) -> impl Iterator<Item = &[Token]> {
        self.as_ref().split(|token| token.is(",")).filter(|part| !part.is_empty())
    }
}

impl Tokens for [Token] {}

/// The tokens, at any depth, whose position in their list passes the test.
pub fn find_all(tokens: &[Token], test: impl Fn(&[Token], usize) -> bool) -> Vec<&Token> {
    let mut found = Vec::new();
    each_list(tokens, &mut |list| {
        found.extend((0..list.len()).filter(|&at| test(list, at)).map(|at| &list[at]));
    });
    found
}

/// Whether these tokens stand in a row anywhere.
pub fn mentions(tokens: &[Token], texts: &[&str]) -> bool {
    (0..tokens.len()).any(|at| tokens.reads(at, texts) || mentions(tokens[at].inner(), texts))
}

/// Whether any token, at any depth, passes the test.
pub fn any_token(tokens: &[Token], test: &impl Fn(&Token) -> bool) -> bool {
    tokens.iter().any(|token| test(token) || any_token(token.inner(), test))
}

/// Visits `tokens` and the content of every group in it.
pub fn each_list<'t>(tokens: &'t [Token], visit: &mut impl FnMut(&'t [Token])) {
    visit(tokens);
    for token in tokens.iter().filter(|token| token.kind == Kind::Group) {
        each_list(token.inner(), visit);
    }
}

/// As [`each_list`], but innermost first, so that groups which `visit` adds are not visited.
pub fn each_list_mut(tokens: &mut Vec<Token>, visit: &mut impl FnMut(&mut Vec<Token>)) {
    for token in tokens.iter_mut().filter(|token| token.kind == Kind::Group) {
        each_list_mut(token.inner_mut(), visit);
    }
    visit(tokens);
}
