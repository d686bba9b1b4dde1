//! Reads live code for the paths, methods and macros that it names.

use super::hit::{Hit, NodeId};
use super::index::Site;
use super::live::{Live, Mention};
use super::macros::{MAX_TOKENS, STANDARD};
use super::resolve::{Local, Scope, Want};
use crate::syntax::expand::{MAX_DEPTH, expand, rules};
use crate::syntax::imports::{Path, imports};
use crate::syntax::item::{Item, ItemKind};
use crate::syntax::{Kind, Token, TokenId, Tokens, each_list};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Text {
    Code,
    Import,
    /// The arguments of a standard macro: code, whose strings may name variables.
    Format,
    /// The arguments of any other macro, where each word may end up anywhere.
    Arguments,
    /// The same, for a macro that starts paths with its variables.
    PathParts,
}

#[derive(Clone, Copy)]
struct Reading {
    site: Site,
    text: Text,
    block_modules: usize,
    /// The name of the item being read, which is no mention of its namesakes.
    own_name: TokenId,
    /// How many expansions it lies in.
    depth: usize,
}

impl<'t> Live<'t> {
    /// Scans an item up to `end`.
    pub fn scan_item(&mut self, item: Item<'t>, end: usize, site: Site) {
        self.keep_traits(site.module, |_, _| false);
        let own_name = item.name().map_or(0, |name| name.id);
        let reading = Reading { site, text: Text::Code, block_modules: 0, own_name, depth: 0 };
        self.scan(&item.tokens[..end], reading);
    }

    fn scan(&mut self, tokens: &'t [Token], reading: Reading) {
        let outer_locals = self.locals.len();
        self.enter_block(tokens, reading);
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            at = match token.kind {
                Kind::Group => {
                    let block_modules = reading.block_modules + usize::from(tokens.is_module(at));
                    self.scan(token.inner(), Reading { block_modules, ..reading });
                    at + 1
                }
                Kind::Literal if reading.text != Text::Code => {
                    self.scan_format_string(token, reading);
                    at + 1
                }
                Kind::Ident if token.id != reading.own_name || token.id == 0 => {
                    self.scan_name(tokens, at, reading)
                }
                _ => at + 1,
            };
        }
        self.locals.truncate(outer_locals);
    }

    fn resolve(&mut self, path: &Path<'t>, reading: Reading, want: Want) -> Vec<Hit> {
        let (Reading { site, block_modules, .. }, in_import) =
            (reading, reading.text == Text::Import);
        let scope = Scope { site, locals: &self.locals, block_modules, in_import };
        let hits = match want {
            Want::Macro => self.index.resolve_macro(path, &scope),
            _ => self.index.resolve(path, &scope, want),
        };
        self.mark_hits(&hits);
        hits
    }

    /// Brings a block's own imports and modules into scope. Its imports all stay.
    fn enter_block(&mut self, tokens: &'t [Token], reading: Reading) {
        for at in (1..tokens.len()).filter(|&at| tokens.is_kind(at - 1, Kind::Ident)) {
            if tokens.is(at - 1, "mod") {
                self.locals
                    .push(Local { name: Some(tokens[at].name()), hits: vec![Hit::STANDARD] });
            } else if tokens.follows(at, &["extern", "crate"]) && tokens.is_kind(at, Kind::Ident) {
                let here = self.index.modules[reading.site.module].home;
                let hits = self.index.extern_crate(&tokens[at], here).unwrap_or_default();
                self.mark_hits(&hits);
                let name = tokens.seek(at, &[";"]).map(|end| tokens[end - 1].name());
                self.locals.extend(name.map(|name| Local { name: Some(name), hits }));
            }
        }
        for at in (0..tokens.len()).filter(|&at| tokens[at].is("use")) {
            for import in use_tree(tokens, at).and_then(imports).unwrap_or_default() {
                let want = if import.name.is_some() { Want::Imported } else { Want::Prefix };
                let hits =
                    self.resolve(&import.path, Reading { text: Text::Import, ..reading }, want);
                for hit in hits.iter().filter(|_| import.name.is_none()) {
                    if let Some(module) = self.index.module_of(hit) {
                        let traits =
                            self.index.traits_in(module, reading.site.module, &mut Vec::new());
                        self.mark_hits(&traits);
                    }
                }
                self.locals.push(Local { name: import.name, hits });
            }
        }
    }

    /// Returns the position after what it has read.
    fn scan_name(&mut self, tokens: &'t [Token], at: usize, reading: Reading) -> usize {
        let (token, module) = (&tokens[at], reading.site.module);
        let is_loose = matches!(reading.text, Text::Arguments | Text::PathParts);
        if let Some(tree) = use_tree(tokens, at).filter(|tree| imports(tree).is_some()) {
            return at + tree.len() + 1;
        }
        if tokens.follows(at, &["."]) && !tokens.follows(at, &[".", "."]) {
            let arguments = tokens.get(at + 1).filter(|list| list.is("(")).map(Token::inner);
            if let Some(arguments) = arguments.filter(|it| !is_loose && !it.has(&["$", "#"])) {
                let has_arguments = !arguments.is_empty();
                self.call_member(token.name(), module, Mention::Method { has_arguments });
            } else if is_loose || tokens.is_any(at + 1, &["(", "::", "$"]) {
                self.call_member(token.name(), module, Mention::Other);
            }
            return at + 1;
        }
        if tokens.is_after(at, &["fn", "const"]) && tokens.is_any(at + 1, &["(", "<", ":"]) {
            // It may override a member of a trait, which must then still declare it.
            self.name_member(token.name(), module, Mention::Override);
            if !is_loose && !tokens.follows(at, &["*", "const"]) {
                return at + 1;
            }
        }
        let Some((path, end)) = self.index.path_at(tokens, at, reading.site) else {
            if tokens.follows(at, &["::"]) {
                self.call_member(token.name(), module, Mention::Other);
            }
            return at + 1;
        };
        if tokens.is_macro_call(end - 1) {
            self.scan_call(&path, tokens[end + 1].inner(), reading);
            return end + 2;
        }
        let is_alone = path.segments.len() == 1 && !path.is_absolute;
        let is_binding = tokens.is(end, ":") && token.text.starts_with(char::is_lowercase);
        if is_alone && is_binding && !is_loose {
            return end;
        }
        // `module::$name` and `module::{$name}` could lead anywhere in the module.
        let is_open = tokens.is(end, "::") && tokens.is_any(end + 1, &["$", "{", "*"]);
        if is_open || reading.text == Text::PathParts {
            let hits = self.resolve(&path, reading, Want::Prefix);
            for hit in hits.iter().filter(|_| is_open || !token.is_any(&["self", "crate"])) {
                self.index.module_of(hit).into_iter().for_each(|module| self.mark_whole(module));
            }
        }
        let hits = self.resolve(&path, reading, Want::TypeOrValue);
        if is_loose && is_alone {
            self.call_member(token.name(), module, Mention::Other);
            let macros = self.index.textual_macros(token.name(), reading.site);
            macros.into_iter().for_each(|definition| self.scan_macro(definition, reading));
        }
        let last = &path.segments[path.segments.len() - 1].text;
        let name_of = |hit: &Hit| Some(&self.index.nodes[hit.node()?].item?.name()?.text);
        if hits.is_empty() || hits.iter().any(|hit| name_of(hit) != Some(last)) {
            for segment in &path.segments[1..] {
                self.call_member(segment.name(), module, Mention::Other);
            }
        }
        end
    }

    fn scan_call(&mut self, path: &Path<'t>, arguments: &'t [Token], reading: Reading) {
        let definitions: Vec<NodeId> =
            self.resolve(path, reading, Want::Macro).iter().filter_map(Hit::node).collect();
        let is_standard = definitions.is_empty()
            && path.segments.last().is_some_and(|name| name.is_any(STANDARD));
        let mut text = if is_standard { Text::Format } else { Text::Arguments };
        if path.segments.last().is_some_and(|name| name.is_any(&["write", "writeln"])) {
            self.call_member("write_fmt", reading.site.module, Mention::Other);
        }
        for definition in definitions {
            self.scan_macro(definition, reading);
            if self.index.note_passed(definition, arguments, reading.site.module) {
                self.scan_expansion(definition, arguments, reading);
            }
            each_list(self.body_of(definition), &mut |tokens| {
                let starts_path =
                    |it: &[Token]| it[0].is("$") && !it[1].is("crate") && it[2].is("::");
                text = if tokens.windows(3).any(starts_path) { Text::PathParts } else { text };
            });
        }
        self.scan(arguments, Reading { text, ..reading });
    }

    /// Only the expansion shows where the paths lead that start with a passed crate.
    fn scan_expansion(&mut self, definition: NodeId, arguments: &'t [Token], reading: Reading) {
        if reading.depth < MAX_DEPTH && self.index.expanded_tokens <= MAX_TOKENS {
            let expansion = expand(self.body_of(definition), arguments).unwrap_or_default();
            each_list(&expansion, &mut |tokens| self.index.expanded_tokens += 1 + tokens.len());
            let expansion = self.index.keep(expansion);
            self.scan(expansion, Reading { text: Text::Code, depth: reading.depth + 1, ..reading });
        }
    }

    fn body_of(&self, definition: NodeId) -> &'t [Token] {
        let item =
            self.index.nodes[definition].item.filter(|item| item.kind == ItemKind::MacroRules);
        item.and_then(|item| item.body()).unwrap_or_default()
    }

    /// The names in a macro's rules mean what they mean where it is called.
    fn scan_macro(&mut self, definition: NodeId, reading: Reading) {
        self.mark(definition);
        self.note_call(definition, reading.site.module);
        if self.macro_calls.insert((definition, reading.site.module)) {
            for (_, template) in rules(self.body_of(definition)) {
                self.scan(template, Reading { text: Text::Code, ..reading });
            }
        }
    }

    /// `"{NAME}"` and `"{:WIDTH$}"` name constants.
    fn scan_format_string(&mut self, literal: &'t Token, reading: Reading) {
        for placeholder in literal.text.split('{').skip(1) {
            let inside = placeholder.split('}').next().unwrap_or_default();
            for name in inside.split(|it: char| !it.is_alphanumeric() && it != '_') {
                let scope = Scope { locals: &self.locals, ..Scope::at(reading.site) };
                let name = name.trim_start_matches(|it: char| it.is_ascii_digit());
                let mut hits = self.index.lookup_in_blocks(name, &scope, Want::TypeOrValue);
                hits.extend(self.index.lookup(reading.site.module, name, Want::TypeOrValue));
                self.mark_hits(&hits);
            }
        }
    }
}

/// What stands between the `use` at `at` and its `;`.
fn use_tree(tokens: &[Token], at: usize) -> Option<&[Token]> {
    let is_use = tokens[at].is("use") && !tokens.is(at + 1, "<");
    Some(&tokens[at + 1..is_use.then(|| tokens.seek(at, &[";"]))??])
}
