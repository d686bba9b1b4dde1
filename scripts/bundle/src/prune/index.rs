//! Every item of every crate as a node, and the names in each module.

use rustc_hash::FxHashMap;
use typed_arena::Arena;

use super::effects::has_effect;
use super::hit::{Hits, Link, NodeId, Passed};
use crate::load::{Crate, SOLUTION};
use crate::platform;
use crate::syntax::imports::{Import, Path, imports};
use crate::syntax::item::{Item, ItemKind, items};
use crate::syntax::{Token, TokenId, Tokens};

/// A crate's root module has the crate's own position, and so has its node.
pub type ModuleId = usize;

#[derive(Clone, Debug, Default)]
pub enum Role<'t> {
    Module(ModuleId),
    Import(Import<'t>),
    ExternCrate(&'t Token),
    /// What only holds other nodes: a `use` declaration or an `extern` block.
    Holder,
    TraitImpl,
    InherentImpl,
    /// A method or constant that stays only if something names it.
    Member,
    Macro,
    /// A macro call, with what defines and imports the macro. If it is expanded, the items that
    /// it defines are its children.
    Call {
        needs: Vec<NodeId>,
        is_expanded: bool,
    },
    /// Code that has an effect without being named.
    Unnamed,
    /// Code that a `cfg` switches off.
    Off,
    #[default]
    Plain,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Visibility {
    Private,
    Crate,
    #[default]
    Public,
}

/// Where code stands.
#[derive(Clone, Copy, Default)]
pub struct Site {
    pub module: ModuleId,
    /// Its rank in the text, which decides what macros it sees.
    pub order: NodeId,
}

#[derive(Default)]
pub struct Node<'t> {
    pub role: Role<'t>,
    pub item: Option<Item<'t>>,
    pub site: Site,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    pub visibility: Visibility,
    /// The token by which it is dropped. Without one it cannot be cut out of its parent.
    pub handle: Option<TokenId>,
}

#[derive(Default)]
pub struct Module<'t> {
    pub node: NodeId,
    pub home: usize,
    pub parent: Option<ModuleId>,
    pub names: FxHashMap<&'t str, Vec<NodeId>>,
    pub globs: Vec<NodeId>,
    /// Its traits and named imports: whatever may put a trait in scope.
    pub trait_sources: Vec<NodeId>,
    pub lends_macros: bool,
}

#[derive(Default)]
pub struct Index<'t> {
    pub crates: &'t [Crate],
    expansions: Option<&'t Arena<Vec<Token>>>,
    pub nodes: Vec<Node<'t>>,
    pub modules: Vec<Module<'t>>,
    /// Each crate's `macro_rules!` by name.
    pub macros: FxHashMap<(usize, &'t str), Vec<NodeId>>,
    /// The calls not yet expanded, and how deep in other expansions each is.
    pub calls: Vec<(NodeId, usize)>,
    pub expanded_tokens: usize,
    pub links: FxHashMap<TokenId, Link>,
    pub passed: FxHashMap<TokenId, Passed>,
    pub resolved_imports: FxHashMap<NodeId, Hits>,
    pub resolved_globs: FxHashMap<NodeId, Hits>,
}

impl<'t> Index<'t> {
    pub fn of(crates: &'t [Crate], expansions: &'t Arena<Vec<Token>>) -> Self {
        let mut index = Self { crates, expansions: Some(expansions), ..Self::default() };
        for at in 0..crates.len() {
            let site = Site { module: at, order: at };
            index.nodes.push(Node { role: Role::Module(at), site, ..Node::default() });
            index.modules.push(Module { node: at, home: at, ..Module::default() });
        }
        for (at, library) in crates.iter().enumerate() {
            index.add_items(library.tokens(), at, 0);
        }
        index.expand_calls();
        index
    }

    /// Keeps an expansion for as long as the crates live.
    pub fn keep(&self, expansion: Vec<Token>) -> &'t [Token] {
        self.expansions.expect("`of` sets it").alloc(expansion)
    }

    /// A node, and then all that holds it.
    pub fn holders(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&inner| self.nodes[inner].parent)
    }

    /// The module that a node's children lie in.
    fn module_in(&self, node: NodeId) -> ModuleId {
        let Node { role, site, .. } = &self.nodes[node];
        if let Role::Module(inner) = role { *inner } else { site.module }
    }

    pub fn home(&self, node: NodeId) -> usize {
        self.modules[self.nodes[node].site.module].home
    }

    pub fn kind(&self, node: NodeId) -> Option<ItemKind> {
        self.nodes[node].item.map(|item| item.kind)
    }

    pub fn is_within(&self, module: ModuleId, outer: ModuleId) -> bool {
        std::iter::successors(Some(module), |&inner| self.modules[inner].parent)
            .any(|it| it == outer)
    }

    /// `depth` counts the macro expansions that `tokens` lies in.
    pub fn add_items(&mut self, tokens: &'t [Token], parent: NodeId, depth: usize) {
        for (_, item) in items(tokens) {
            let node = self.add_node(item, parent, depth);
            if !matches!(self.nodes[node].role, Role::Off) {
                self.nodes[node].role = self.add_content(item, node, depth);
            }
        }
    }

    fn add_node(&mut self, item: Item<'t>, parent: NodeId, depth: usize) -> NodeId {
        let (node, module) = (self.nodes.len(), self.module_in(parent));
        let order = if depth == 0 { node } else { self.nodes[parent].site.order };
        let own_text = &item.tokens[item.head..];
        let is_written = depth == 0 || own_text.iter().all(|token| !token.is_fixed);
        let is_local = self.crates[self.modules[module].home].package.is_local;
        let is_off = item.attributes().any(|attribute| match attribute {
            [cfg, _] if !cfg.is("cfg") => false,
            [_, list] if is_local => platform::evaluate(list.inner(), &|_, _| None) == Some(false),
            [_, list] => !platform::is_possible(list.inner()),
            _ => false,
        });
        self.nodes.push(Node {
            role: if is_off { Role::Off } else { Role::Plain },
            item: Some(item),
            site: Site { module, order },
            parent: Some(parent),
            children: Vec::new(),
            visibility: match own_text {
                [public, limit, ..] if public.is("pub") && limit.is("(") => Visibility::Crate,
                [public, ..] if public.is("pub") => Visibility::Public,
                _ => Visibility::Private,
            },
            handle: Some(own_text[0].id).filter(|&id| is_written && id != 0),
        });
        self.nodes[parent].children.push(node);
        node
    }

    pub fn define(&mut self, module: ModuleId, name: &'t str, node: NodeId) {
        self.modules[module].names.entry(name).or_default().push(node);
    }

    /// Registers an item's name and parts, and says what it is.
    fn add_content(&mut self, item: Item<'t>, node: NodeId, depth: usize) -> Role<'t> {
        let module = self.nodes[node].site.module;
        let home = self.modules[module].home;
        let (name, body) = (item.name().map(Token::name), item.body().unwrap_or_default());
        if let Some(name) =
            name.filter(|_| !matches!(item.kind, ItemKind::MacroRules | ItemKind::ExternCrate))
        {
            self.define(module, name, node);
        }
        match item.kind {
            ItemKind::Module => {
                let (inner, parent, lends_macros) =
                    (self.modules.len(), Some(module), item.lends_macros());
                self.modules.push(Module { node, home, parent, lends_macros, ..Module::default() });
                self.nodes[node].role = Role::Module(inner);
                self.add_items(body, node, depth);
                Role::Module(inner)
            }
            ItemKind::Use => self.add_imports(item, node, depth),
            ItemKind::ExternCrate => {
                self.define(module, item.tokens[item.tokens.len() - 2].name(), node);
                Role::ExternCrate(&item.tokens[item.keyword + 1])
            }
            ItemKind::ExternBlock => {
                self.add_items(body, node, depth);
                Role::Holder
            }
            ItemKind::Trait => {
                self.modules[module].trait_sources.push(node);
                self.add_members(item, node, depth);
                Role::Plain
            }
            ItemKind::Impl if item.impl_header().is_for_trait => Role::TraitImpl,
            ItemKind::Impl => {
                self.add_members(item, node, depth);
                Role::InherentImpl
            }
            ItemKind::MacroRules => {
                let name = name.unwrap_or_default();
                self.macros.entry((home, name)).or_default().push(node);
                if item.has_attribute("macro_export") {
                    self.nodes[node].visibility = Visibility::Public;
                    self.define(home, name, node);
                }
                Role::Macro
            }
            ItemKind::MacroCall => {
                // The solution's calls all stay, so they matter only if they import from a crate.
                let matters =
                    home != SOLUTION || !self.bare_crate_names(body, module, false).is_empty();
                self.calls.extend(matters.then_some((node, depth)));
                Role::Call { needs: Vec::new(), is_expanded: false }
            }
            _ if name == Some("_") || has_effect(item) => Role::Unnamed,
            _ => Role::Plain,
        }
    }

    fn add_imports(&mut self, item: Item<'t>, holder: NodeId, depth: usize) -> Role<'t> {
        let Some(imports) = imports(&item.tokens[item.keyword + 1..item.tokens.len() - 1]) else {
            return Role::Unnamed;
        };
        let module = self.nodes[holder].site.module;
        for import in imports {
            let node = self.add_node(item, holder, depth);
            self.nodes[node].handle = self.nodes[holder].handle.map(|_| import.last.id);
            match import.name {
                Some(name) => {
                    self.define(module, name, node);
                    self.modules[module].trait_sources.push(node);
                }
                None => {
                    self.modules[module].globs.push(node);
                    self.resolved_globs.insert(node, Hits::from([]));
                }
            }
            self.nodes[node].role = Role::Import(import);
        }
        Role::Holder
    }

    fn add_members(&mut self, owner: Item<'t>, parent: NodeId, depth: usize) {
        for (_, item) in items(owner.body().unwrap_or_default()) {
            let node = self.add_node(item, parent, depth);
            let is_optional = match item.kind {
                ItemKind::Function => item.body().is_some(),
                ItemKind::Value => item.tokens.seek(item.keyword, &["="]).is_some(),
                _ => false,
            };
            if matches!(self.nodes[node].role, Role::Off) {
                continue;
            } else if is_optional && !has_effect(item) {
                self.nodes[node].role = Role::Member;
            } else {
                self.nodes[node].handle = None;
            }
        }
    }

    /// The path of the macro that a call names.
    pub fn called_path(item: Item<'t>) -> Path<'t> {
        let first = item.keyword + usize::from(item.tokens.is_any(item.keyword, &["$", "::"]));
        Path {
            is_absolute: item.tokens.is(item.keyword, "::"),
            ..Path::parse(item.tokens, first).0
        }
    }
}
