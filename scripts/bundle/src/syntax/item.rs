//! Where items begin and end, and what they are called.

use super::{Kind, Token, Tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Module,
    Use,
    ExternCrate,
    ExternBlock,
    Function,
    /// A constant or a static.
    Value,
    /// A struct, an enum or a union.
    Type,
    Alias,
    Trait,
    Impl,
    MacroRules,
    MacroCall,
}

#[derive(Clone, Copy, Debug)]
pub struct Item<'t> {
    pub kind: ItemKind,
    /// All of it, from its first attribute on.
    pub tokens: &'t [Token],
    /// The position after its attributes.
    pub head: usize,
    /// The position of `fn`, `struct` and the like, or of a called macro's path.
    pub keyword: usize,
}

impl<'t> Item<'t> {
    /// The item that `tokens` starts with.
    pub fn parse(tokens: &'t [Token]) -> Option<Self> {
        let head = skip_attributes(tokens, 0);
        let keyword = skip_qualifiers(tokens, head);
        let named = tokens.is_kind(keyword + 1, Kind::Ident) || tokens.is(keyword + 1, "$");
        let kind = match tokens.get(keyword)?.text.as_str() {
            "mod" => ItemKind::Module,
            "use" if !tokens.is(keyword + 1, "<") => ItemKind::Use,
            "crate" if tokens.follows(keyword, &["extern"]) => ItemKind::ExternCrate,
            "{" if tokens[head..keyword].has(&["extern"]) => ItemKind::ExternBlock,
            "fn" if named => ItemKind::Function,
            "const" | "static" if named => ItemKind::Value,
            "struct" | "enum" | "union" if named => ItemKind::Type,
            "type" => ItemKind::Alias,
            "trait" => ItemKind::Trait,
            "impl" => ItemKind::Impl,
            "macro_rules" if tokens.is(keyword + 1, "!") => ItemKind::MacroRules,
            _ => ItemKind::MacroCall,
        };
        let last = match kind {
            ItemKind::Use | ItemKind::ExternCrate | ItemKind::Value | ItemKind::Alias => {
                tokens.seek(keyword, &[";"])?
            }
            ItemKind::MacroRules | ItemKind::MacroCall => {
                let in_path =
                    |token: &Token| token.kind == Kind::Ident || token.is_any(&["::", "$"]);
                let bang = (keyword..tokens.len()).find(|&at| !in_path(&tokens[at]))?;
                if kind == ItemKind::MacroCall && !tokens.is_macro_call(bang.checked_sub(1)?) {
                    return None;
                }
                let arguments = tokens.seek(bang, &["(", "[", "{"])?;
                arguments + usize::from(tokens.is(arguments + 1, ";"))
            }
            _ => tokens.seek_in_type(keyword, &[";", "{"])?,
        };
        Some(Self { kind, tokens: &tokens[..=last], head, keyword })
    }

    /// `vec![1]` starts an expression, unlike `define!(..);` and `define! { .. }`.
    pub fn is_whole(&self) -> bool {
        self.kind != ItemKind::MacroCall || self.tokens.is_after(self.tokens.len(), &[";", "{"])
    }

    pub fn name(&self) -> Option<&'t Token> {
        let offset = match self.kind {
            ItemKind::Use | ItemKind::ExternBlock | ItemKind::Impl | ItemKind::MacroCall => {
                return None;
            }
            ItemKind::MacroRules => 2,
            _ => 1 + usize::from(self.tokens.is(self.keyword + 1, "mut")),
        };
        self.tokens.get(self.keyword + offset).filter(|name| name.kind == Kind::Ident)
    }

    /// The content of its braces, or of a macro's delimiters.
    pub fn body(&self) -> Option<&'t [Token]> {
        let body = match self.kind {
            ItemKind::MacroRules | ItemKind::MacroCall => {
                self.tokens.iter().rfind(|token| token.kind == Kind::Group)
            }
            _ => self.tokens.last().filter(|last| last.is("{")),
        };
        body.map(Token::inner)
    }

    /// What stands between the brackets of each attribute.
    pub fn attributes(&self) -> impl Iterator<Item = &'t [Token]> + use<'t> {
        self.tokens[..self.head].iter().filter(|token| token.is("[")).map(Token::inner)
    }

    pub fn has_attribute(&self, name: &str) -> bool {
        self.attributes().any(|attribute| attribute.is(0, name))
    }

    /// Whether a module's macros stay in scope after it.
    pub fn lends_macros(&self) -> bool {
        let body = self.body().unwrap_or_default();
        let is_inner =
            |at: usize| body.follows(at, &["#", "!"]) && body[at].inner().is(0, "macro_use");
        self.has_attribute("macro_use") || (0..body.len()).any(is_inner)
    }

    /// What stands between the `<` and `>` of its generics, and the position after them.
    pub fn generics(&self) -> (&'t [Token], usize) {
        let open = self.keyword + if self.kind == ItemKind::Impl { 1 } else { 2 };
        match self.tokens.seek_in_type(open + 1, &[">"]).filter(|_| self.tokens.is(open, "<")) {
            Some(close) => (&self.tokens[open + 1..close], close + 1),
            None => (&[], open),
        }
    }

    /// The names of its generic parameters, lifetimes included.
    pub fn parameters(&self) -> Vec<&'t Token> {
        let (generics, _) = self.generics();
        let starts =
            std::iter::successors(Some(0), |&at| Some(generics.seek_in_type(at, &[","])? + 1));
        starts.filter_map(|at| generics.get(at + usize::from(generics.is(at, "const")))).collect()
    }

    /// Whether a method has parameters after `self`, if that is plain to see.
    pub fn takes_arguments(&self) -> Option<bool> {
        let inputs = self.tokens.get(self.generics().1).filter(|list| list.is("("))?.inner();
        let end = inputs.seek_in_type(0, &[","]).unwrap_or(inputs.len());
        inputs.seek(0, &["#", "$"]).is_none().then_some(end + 1 < inputs.len())
    }

    pub fn impl_header(&self) -> ImplHeader<'t> {
        let (_, start) = self.generics();
        let end = self.tokens.seek_in_type(start, &["where", "{"]).unwrap_or(start);
        let tokens = self.tokens.get(start..end).unwrap_or_default();
        ImplHeader { tokens, is_for_trait: tokens.seek_in_type(1, &["for"]).is_some() }
    }
}

#[derive(Clone, Copy)]
pub struct ImplHeader<'t> {
    /// `Trait for Type`, or just `Type`.
    pub tokens: &'t [Token],
    pub is_for_trait: bool,
}

/// The items of a module, trait or impl, with their positions. Other tokens are passed over.
pub fn items(tokens: &[Token]) -> impl Iterator<Item = (usize, Item<'_>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while at < tokens.len() {
            let start = at;
            if tokens.reads(at, &["#", "!", "["]) {
                at += 3;
            } else if let Some(item) = Item::parse(&tokens[at..]) {
                at += item.tokens.len();
                return Some((start, item));
            } else {
                at += 1;
            }
        }
        None
    })
}

fn is_outer_doc(token: &Token) -> bool {
    token.kind == Kind::Doc && !token.text[2..].starts_with('!')
}

pub fn skip_attributes(tokens: &[Token], mut at: usize) -> usize {
    while tokens.get(at).is_some_and(is_outer_doc) || tokens.reads(at, &["#", "["]) {
        at += 1 + usize::from(tokens.is(at, "#"));
    }
    at
}

/// The start of the attributes that end just before `at`.
pub fn attributes_before(tokens: &[Token], mut at: usize) -> usize {
    while tokens[..at].last().is_some_and(is_outer_doc) || tokens.follows(at, &["#", "["]) {
        at -= 1 + usize::from(tokens.is(at - 1, "["));
    }
    at
}

fn skip_qualifiers(tokens: &[Token], mut at: usize) -> usize {
    if tokens.is(at, "pub") {
        at += 1 + usize::from(tokens.is(at + 1, "("));
    }
    loop {
        let is_before_word = tokens.is_kind(at + 1, Kind::Ident);
        at += match tokens.get(at).map(|token| token.text.as_str()) {
            Some("const") if tokens.is_any(at + 1, &["fn", "unsafe", "async", "extern"]) => 1,
            Some("async" | "unsafe" | "safe" | "default") if is_before_word => 1,
            Some("extern") => 1 + usize::from(tokens.is_kind(at + 1, Kind::Literal)),
            _ => return at,
        };
    }
}
