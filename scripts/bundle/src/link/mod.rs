//! Points paths at the modules that the crates have become.
//!
//! Each crate is a module in the root. Exported macros all land in that root, so each gets a name
//! of its own there, and its crate's module imports it under the old one.

mod passed;

use std::collections::BTreeSet;

use crate::load::{Crate, Program, SOLUTION, settle_conditions};
use crate::prune::{Export, Findings, Link};
use crate::syntax::expand::is_definition;
use crate::syntax::item::attributes_before;
use crate::syntax::{Kind, Token, TokenId, Tokens, each_list, each_list_mut};

pub fn link(program: &mut Program, findings: &Findings) {
    name_modules(program, findings);
    let passed = passed::Imports::of(program, findings);
    for home in 0..program.crates.len() {
        let Some(mut root) = program.crates[home].root.take() else { continue };
        let linker = Linker { crates: &program.crates, findings, home };
        linker.link(root.inner_mut(), Position { depth: 0, text: Text::Code });
        linker.import_macros(None, root.inner_mut());
        passed.insert(home, root.inner_mut());
        program.crates[home].root = Some(root);
    }
}

/// A crate's module has the crate's name, unless the solution has another use for that word.
fn name_modules(program: &mut Program, findings: &Findings) {
    // Each word, with the crate whose name it is there.
    let mut uses =
        BTreeSet::from(["kit", "editions", "std", "core", "alloc"].map(|it| (it.to_owned(), None)));
    each_list(program.crates[SOLUTION].tokens(), &mut |tokens| {
        for (at, token) in tokens.iter().enumerate().filter(|(_, it)| it.kind == Kind::Ident) {
            let is_prefix = tokens.is(at + 1, "::") && own_import(tokens, at).is_none();
            let is_linked = is_prefix && !findings.passed.contains_key(&token.id);
            let library = match findings.links.get(&token.id) {
                Some(&Link::Crate(library)) if is_linked => Some(library),
                _ => None,
            };
            uses.insert((token.name().to_owned(), library));
        }
    });
    let libraries = program.crates.iter_mut().enumerate().skip(1);
    for (at, library) in libraries.filter(|(_, it)| it.root.is_some()) {
        let is_taken = |name: &String| uses.iter().any(|it| it.0 == *name && it.1 != Some(at));
        let base = library.package.crate_name.clone();
        let mut names = [base.clone(), format!("{base}_crate")]
            .into_iter()
            .chain((2..).map(|it| format!("{base}_{it}")));
        library.module = names.find(|name| !is_taken(name)).unwrap_or(base);
        uses.insert((library.module.clone(), None));
    }
}

/// The position of `self` in the braces of `name::{self, ..}`.
fn own_import(tokens: &[Token], at: usize) -> Option<usize> {
    let list = tokens.get(at + 2).filter(|_| tokens.reads(at + 1, &["::", "{"]))?.inner();
    (0..list.len()).find(|&at| list.is(at, "self") && !list.is_any(at + 1, &["::", "as"]))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Text {
    Code,
    /// A macro's rules or arguments, which may end up in any module of the crate.
    Macro,
    /// The rules of a macro that only other crates call.
    Exported,
}

#[derive(Clone, Copy)]
struct Position {
    /// How many modules lie between it and the crate's root.
    depth: usize,
    text: Text,
}

impl Position {
    /// One word for the crate's root, if there is one.
    fn near_root(self) -> Option<&'static str> {
        ["self", "super"].get(self.depth).copied().filter(|_| self.text == Text::Code)
    }
}

struct Linker<'a> {
    crates: &'a [Crate],
    findings: &'a Findings,
    home: usize,
}

impl Linker<'_> {
    fn path_of(&self, library: usize) -> String {
        let module = &self.crates[library].module;
        if library == SOLUTION { "crate".to_owned() } else { format!("crate::{module}") }
    }

    fn root_name(&self, Export { home, name, definition, .. }: &Export) -> String {
        let own = format!("__{}_{}", self.crates[*home].module, name.trim_start_matches("r#"));
        if definition.is_some() { own } else { name.clone() }
    }

    /// Appends to a module (`None` for the crate's root) the imports that make macros its own again.
    fn import_macros(&self, module: Option<TokenId>, tokens: &mut Vec<Token>) {
        let mut imports = BTreeSet::new();
        for export in self.findings.exports.iter().filter(|it| it.home == self.home) {
            let (own, name) = (self.root_name(export), &export.name);
            let passed = format!("__passed_{own}");
            let (source, name) = match export.detour.as_deref() {
                None if module.is_none() => (format!("crate::{own}"), name),
                None => continue,
                Some(path) => {
                    let depth = module
                        .map_or(Some(0), |id| Some(path.iter().position(|it| it.id == id)? + 1));
                    let Some(depth) = depth else { continue };
                    let source = path
                        .get(depth)
                        .map_or(own, |inner| format!("self::{}::{passed}", inner.text));
                    (source, if depth == 0 { name } else { &passed })
                }
            };
            imports.insert(format!("{}pub use {source} as {name};", export.conditions));
        }
        tokens.extend(imports.iter().map(|import| Token::verbatim(import).after("\n")));
    }

    fn link(&self, tokens: &mut [Token], position: Position) {
        let mut at = 0;
        while at < tokens.len() {
            if tokens.reads(at, &["extern", "crate"]) {
                at = self.extern_crate(tokens, at);
            } else if tokens[at].kind == Kind::Group {
                self.group(tokens, at, position);
            } else if tokens[at].is("crate") && self.home != SOLUTION {
                // A bare `crate` in a macro is that of its caller.
                if let Some(near) = position.near_root().filter(|_| tokens.is(at + 1, "::")) {
                    tokens[at].text = near.into();
                } else if position.text != Text::Exported || tokens.follows(at, &["$"]) {
                    tokens[at].text = self.path_of(self.home).into();
                }
            } else if let Some(&link) =
                self.findings.links.get(&tokens[at].id).filter(|_| tokens[at].id != 0)
            {
                self.name(tokens, at, link, position);
            }
            at += 1;
        }
    }

    fn group(&self, tokens: &mut [Token], at: usize, mut position: Position) {
        if tokens.follows(at, &["pub"]) && matches!(tokens[at].inner(), [only] if only.is("crate"))
        {
            if self.home != SOLUTION && position.text != Text::Exported {
                tokens[at].inner_mut()[0].text = match position.near_root() {
                    Some(near) => near.into(),
                    None => format!("in {}", self.path_of(self.home)).into(),
                };
            }
            return;
        }
        let is_code = position.text == Text::Code;
        if tokens.is_module(at) {
            position.depth += 1;
        } else if is_definition(tokens, at) {
            let unexported = if is_code { Text::Macro } else { position.text };
            position.text = self.macro_rules(tokens, at - 3).unwrap_or(unexported);
        } else if is_code && self.home != SOLUTION && at >= 2 && tokens.follows(at, &["!"]) {
            position.text = Text::Macro;
        }
        self.link(tokens[at].inner_mut(), position);
        if tokens.is_module(at) {
            self.import_macros(Some(tokens[at - 1].id), tokens[at].inner_mut());
        }
    }

    /// Renames the macro at `at` if it is exported, and then says what its rules are.
    fn macro_rules(&self, tokens: &mut [Token], at: usize) -> Option<Text> {
        let export =
            self.findings.exports.iter().find(|it| it.definition == Some(tokens[at + 2].id))?;
        tokens[at + 2].text = self.root_name(export).into();
        let start = attributes_before(tokens, at);
        for attribute in tokens[start..at].iter_mut().filter(|it| it.inner().is(0, "macro_export"))
        {
            // Drops `local_inner_macros`, whose work the links do.
            attribute.inner_mut().truncate(1);
        }
        let caller = &self.crates[if export.is_called_at_home { self.home } else { SOLUTION }];
        each_list_mut(tokens[at + 3].inner_mut(), &mut |list| {
            settle_conditions(list, &caller.package, &caller.build)
        });
        Some(if export.is_called_at_home { Text::Macro } else { Text::Exported })
    }

    fn name(&self, tokens: &mut [Token], at: usize, link: Link, position: Position) {
        let name = tokens[at].text.clone();
        let is_absolute = tokens.follows(at, &["::"]);
        // A macro's rule may take it so.
        let may_be_one_word = position.text != Text::Code && !tokens.follows(at, &["use"]);
        let mut text = match link {
            Link::Crate(_) if self.findings.passed.contains_key(&tokens[at].id) => return,
            Link::Crate(library) => {
                let is_beside =
                    self.home == SOLUTION && position.depth == 0 && position.text == Text::Code;
                if is_beside && !is_absolute && self.crates[library].module == name {
                    return;
                }
                self.path_of(library)
            }
            Link::Standard(standard) => format!("::{standard}"),
            Link::InRoot(library) => format!("{}::{name}", self.path_of(library)),
            Link::NoCrate if tokens.is(at + 1, "::") && !may_be_one_word => format!("self::{name}"),
            Link::NoCrate => return,
            Link::Hidden(prefix) => format!("{prefix}{name}"),
        };
        // An import of the crate itself keeps the name that it bound.
        if matches!(link, Link::Crate(_) | Link::Standard(_)) {
            if let Some(own) = own_import(tokens, at) {
                tokens[at + 2].inner_mut()[own].append(&format!(" as {name}"));
            } else if !tokens.is_any(at + 1, &["::", "as"]) {
                text += &format!(" as {name}");
            }
        }
        if is_absolute {
            // The `::` gives its place to the path, which must not touch a keyword before it.
            let gap = &tokens[at - 1].gap;
            tokens[at - 1] =
                Token::verbatim(text).after(if gap.is_empty() && at > 1 { " " } else { gap });
            tokens[at].text = "".into();
        } else {
            tokens[at].text = text.into();
        }
    }

    /// Turns `extern crate` into `use`, and returns the position of its last token but one.
    fn extern_crate(&self, tokens: &mut [Token], at: usize) -> usize {
        let library = match tokens.get(at + 2).and_then(|name| self.findings.links.get(&name.id)) {
            Some(&Link::Crate(library)) => Some(library),
            _ => None,
        };
        if library.is_none() && self.home == SOLUTION {
            return at + 2;
        }
        let start = attributes_before(tokens, at - usize::from(tokens.follows(at, &["pub"])));
        for attribute in tokens[start..at].iter_mut().filter(|it| it.inner().is(0, "macro_use")) {
            *attribute.inner_mut() = vec![Token::verbatim("allow(unused_imports)")];
        }
        if let Some(library) = library {
            let allowance =
                if self.home == SOLUTION && start == at { "#[allow(unused_imports)] " } else { "" };
            tokens[at].text = format!("{allowance}use").into();
            tokens[at + 1].text = self.path_of(library).into();
            if tokens.is(at + 3, "as") {
                tokens[at + 2] = Token::verbatim("");
            } else {
                tokens[at + 2].prepend("as ");
            }
        }
        at + 2
    }
}
