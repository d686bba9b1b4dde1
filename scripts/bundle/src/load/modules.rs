//! Walks a crate's files, putting each module's content where it is declared.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Loader;
use crate::platform;
use crate::syntax::item::{Item, attributes_before};
use crate::syntax::print::{Style, to_text};
use crate::syntax::{Kind, Token, Tokens, each_list_mut, expand, fragment, mentions};
use crate::words::Flaw;

/// What kind of text a list of tokens is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    Code,
    /// A macro's arguments, where nothing may go, because a rule may match on it.
    Arguments,
    /// What a macro's rule expands to.
    Rule,
}

#[derive(Clone)]
pub struct Scope {
    pub context: Context,
    /// In an exported macro, where conditions are those of the crate that calls it.
    pub is_exported: bool,
    /// Inside a rule's `$(..)*`, which must keep its variables.
    pub is_repeated: bool,
    /// Where `mod name;` looks.
    folder: PathBuf,
    /// Where `#[path]` starts.
    path_base: PathBuf,
}

impl Scope {
    fn in_folder(&self, folder: PathBuf) -> Self {
        Self { path_base: folder.clone(), folder, ..*self }
    }

    fn with(&self, context: Context) -> Self {
        Self { context, ..self.clone() }
    }
}

impl Loader<'_> {
    pub(super) fn root(&mut self) -> Result<Token> {
        self.walk_module(&self.package.root, None)
    }

    /// `subfolder` is the name of a module that is not in a `mod.rs`.
    fn walk_module(&mut self, path: &Path, subfolder: Option<&str>) -> Result<Token> {
        let path_base = path.parent().unwrap_or(path).to_owned();
        let folder = path_base.join(subfolder.unwrap_or_default());
        let context = Context::Code;
        let scope = Scope { context, is_exported: false, is_repeated: false, folder, path_base };
        self.walk_file(path, &scope)
    }

    pub(super) fn walk_file(&mut self, path: &Path, scope: &Scope) -> Result<Token> {
        let mut file = self.read(path)?;
        self.open.push(path.to_owned());
        self.walk(file.inner_mut(), scope)?;
        self.open.pop();
        Ok(file)
    }

    pub(super) fn walk(&mut self, tokens: &mut Vec<Token>, scope: &Scope) -> Result<()> {
        if tokens.iter().any(|token| token.kind == Kind::Doc || token.is("#")) {
            self.apply_attributes(tokens, scope);
            super::proc_macros::attributes_to_calls(tokens);
        }
        if scope.context == Context::Arguments && !scope.is_exported {
            self.settle_arguments(tokens);
        }
        let mut at = 0;
        while at < tokens.len() {
            at = match tokens[at].kind {
                Kind::Group if scope.context == Context::Arguments && is_ruled_out(tokens, at) => {
                    at + 1
                }
                Kind::Group if tokens.follows(at, &["$"]) => {
                    let scope = Scope { is_repeated: true, ..scope.clone() };
                    self.walk(tokens[at].inner_mut(), &scope).map(|()| at + 1)?
                }
                Kind::Group => self.walk(tokens[at].inner_mut(), scope).map(|()| at + 1)?,
                Kind::Ident if tokens.is_macro_call(at) => self.macro_call(tokens, at, scope)?,
                Kind::Ident if tokens.reads(at, &["macro_rules", "!"]) => {
                    self.macro_rules(tokens, at, scope)?
                }
                Kind::Ident if tokens.is(at, "mod") && tokens.is_kind(at + 1, Kind::Ident) => {
                    self.module(tokens, at, scope)?
                }
                _ => at + 1,
            };
        }
        Ok(())
    }

    /// Like the two below, this returns the position to go on from.
    fn macro_call(&mut self, tokens: &mut Vec<Token>, at: usize, scope: &Scope) -> Result<usize> {
        if let Some(next) = self.builtin_macro(tokens, at, scope)? {
            return Ok(next);
        }
        self.walk(tokens[at + 2].inner_mut(), &scope.with(Context::Arguments))?;
        Ok(at + 3)
    }

    fn macro_rules(&mut self, tokens: &mut [Token], at: usize, scope: &Scope) -> Result<usize> {
        let Some(body) = tokens.seek(at, &["{", "(", "["]) else { return Ok(at + 1) };
        let item = Item::parse(&tokens[attributes_before(tokens, at)..]);
        // A module in a rule lies beside the caller, which is most often the crate's root.
        let root_folder = self.package.root.parent().unwrap_or(Path::new("")).to_owned();
        let mut scope = scope.in_folder(root_folder).with(Context::Rule);
        scope.is_exported |=
            !self.is_solution() && item.is_some_and(|it| it.has_attribute("macro_export"));
        let rules = tokens[body].inner_mut();
        if !self.is_solution() {
            rules.retain(|token| token.kind != Kind::Doc);
        }
        self.has_rule_for_feature |=
            expand::rules(rules).any(|it| mentions(it.0, &["feature", "="]));
        for at in 0..rules.len() {
            if rules[at].kind == Kind::Group && rules.follows(at, &["=>"]) {
                self.walk(rules[at].inner_mut(), &scope)?;
            } else if rules[at].kind == Kind::Group && !self.is_solution() {
                // Doc comments in a pattern match nothing.
                each_list_mut(rules[at].inner_mut(), &mut |pattern| {
                    pattern.retain(|token| token.kind != Kind::Doc);
                });
            }
        }
        Ok(body + 1)
    }

    fn module(&mut self, tokens: &mut Vec<Token>, at: usize, scope: &Scope) -> Result<usize> {
        let visibility =
            if tokens.follows(at, &["pub", "("]) { 2 } else { tokens.follows(at, &["pub"]).into() };
        let start = attributes_before(tokens, at - visibility);
        if split_conditional_path(tokens, start, at) {
            self.apply_attributes(tokens, scope);
            return Ok(start);
        }
        let name = tokens[at + 1].name().to_owned();
        let attribute = (start..at).find(|&at| tokens[at].inner().reads(0, &["path", "="]));
        let path = attribute.and_then(|at| tokens[at].inner().get(2)?.string());
        let path = path.map(|path| boj_files::tidy_path(scope.path_base.join(path)));
        if tokens.is(at + 2, "{") {
            let folder = path.unwrap_or_else(|| scope.folder.join(&name));
            self.walk(tokens[at + 2].inner_mut(), &scope.in_folder(folder))?;
            return Ok(at + 3);
        }
        let is_foreign = (start..at).any(|at| is_impossible(&tokens[at]));
        if !tokens.is(at + 2, ";") || is_foreign && !self.package.is_local {
            return Ok(at + 2);
        }
        let usual = [format!("{name}.rs").into(), Path::new(&name).join("mod.rs")];
        let candidates =
            path.clone().map_or(usual.map(|it| scope.folder.join(it)).into(), |it| vec![it]);
        let found: Vec<&PathBuf> = candidates.iter().filter(|path| self.exists(path)).collect();
        let is_conditional = (start..at).any(|at| tokens[at].inner().is(0, "cfg"));
        let problem = match found[..] {
            [file] if self.open.contains(file) => Flaw::ModuleInItself(name),
            [file] => {
                let subfolder = (path.is_none() && *file == candidates[0]).then_some(name.as_str());
                tokens[at + 2] = braced(self.walk_module(file, subfolder)?);
                if let Some(attribute) = attribute {
                    // It could hold a path of this machine.
                    *tokens[attribute].inner_mut() = fragment("allow(unused_attributes)");
                }
                return Ok(at + 3);
            }
            // If the compiler ever needs the file, it will say so.
            [] if is_conditional || scope.context != Context::Code => return Ok(at + 3),
            [] => Flaw::NoModuleFile(name, candidates[0].clone()),
            _ => Flaw::TwoModuleFiles(name),
        };
        Err(self.fault(&tokens[at], problem))
    }
}

/// A module's braces around its file.
fn braced(mut file: Token) -> Token {
    if let Some(first) = file.inner_mut().first_mut() {
        first.gap = format!("\n{}", first.gap).into();
    }
    if !file.last_gap().ends_with('\n') {
        file.set_last_gap(&format!("{}\n", file.last_gap()));
    }
    file.text = "{".into();
    file.after(" ")
}

/// Whether this is the `[..]` of a `cfg` that holds on none of the platforms.
fn is_impossible(attribute: &Token) -> bool {
    matches!(attribute.inner(), [cfg, predicate] if cfg.is("cfg") && !platform::is_possible(predicate.inner()))
}

/// Whether the group at `at` is the dead branch in something like `if #[cfg(..)] { .. }`.
fn is_ruled_out(tokens: &[Token], at: usize) -> bool {
    tokens.is(at, "{")
        && tokens.follows(at, &["#", "["])
        && is_impossible(&tokens[at - 1])
        && tokens[at].inner().has(&["mod"])
        && tokens[at].inner().iter().all(|token| token.kind != Kind::Doc)
}

/// Turns `#[cfg_attr(c, path = "p")] mod m;` into one declaration for `c` and one for the rest.
fn split_conditional_path(tokens: &mut Vec<Token>, start: usize, keyword: usize) -> bool {
    let found = (start..keyword).find_map(|at| {
        let [name, list] = tokens[at].inner() else { return None };
        let [predicate, path] = list.inner().split_commas().collect::<Vec<_>>()[..] else {
            return None;
        };
        (name.is("cfg_attr") && path.is(0, "path"))
            .then(|| (at, to_text(predicate, Style::Minified), to_text(path, Style::Minified)))
    });
    let Some((at, predicate, path)) = found.filter(|_| tokens.is(keyword + 2, ";")) else {
        return false;
    };
    let mut chosen = fragment(&format!(" #[cfg({predicate})] #[{path}] "));
    chosen.extend(tokens[start..at - 1].iter().chain(&tokens[at + 1..keyword + 3]).map(|token| {
        let mut copy = token.clone().after(" ");
        copy.id = token.id | 1 << 31;
        copy
    }));
    *tokens[at].inner_mut() = fragment(&format!("cfg(not({predicate}))"));
    tokens.splice(keyword + 3..keyword + 3, chosen);
    true
}
