//! Finds what the solution can reach, and drops the rest.
//!
//! There is no type information, so every doubt keeps code: paths are resolved module by module,
//! methods go by name, and a trait's impl stays whole while its trait and types are live.

mod effects;
mod hit;
mod impls;
mod index;
mod live;
mod lookup;
mod macros;
mod passed;
mod resolve;
mod rules;
mod scan;
mod sweep;
mod traits;
mod widen;

use anyhow::{Result, bail};
use rustc_hash::FxHashMap;
use typed_arena::Arena;

use crate::cargo::Package;
use crate::load::{Program, SOLUTION};
use crate::options::Pruning;
use crate::syntax::item::ItemKind;
use crate::syntax::print::{Style, to_text};
use crate::syntax::{Token, TokenId};
use crate::words::Fault;
pub use hit::{Link, Passed};
pub use passed::imports_itself;
use {hit::NodeId, index::Index, live::Live};

/// A library's live `#[macro_export]` macro.
pub struct Export {
    pub home: usize,
    pub name: String,
    /// Its name's token, unless another macro defines it.
    pub definition: Option<TokenId>,
    /// The `cfg` attributes that it exists under.
    pub conditions: String,
    pub is_called_at_home: bool,
    /// If it comes out of a macro call, no path from the root may name it. Then these are the names
    /// of the modules down to it, through which it is passed up.
    pub detour: Option<Vec<Token>>,
}

/// What linking needs to know of the code that is left.
#[derive(Default)]
pub struct Findings {
    pub links: FxHashMap<TokenId, Link>,
    pub exports: Vec<Export>,
    pub passed: FxHashMap<TokenId, Passed>,
}

pub fn prune(program: &mut Program, pruning: Pruning) -> Result<Findings> {
    let expansions = Arena::new();
    let mut live = Live::from_solution(Index::of(&program.crates, &expansions));
    // Gentler levels keep more than is used, which is no reason to refuse a crate.
    for (at, library) in program.crates.iter().enumerate().filter(|(at, _)| live.has_crate(*at)) {
        if let Some(reason) = &library.refusal {
            let uses_it = |user: &usize| {
                program.crates[*user].package.dependencies.values().any(|&it| it == at)
            };
            let user = (0..program.crates.len()).filter(|&user| live.has_crate(user)).find(uses_it);
            let user = program.crates[user.unwrap_or(SOLUTION)].package.name.clone();
            let Package { name, version, .. } = library.package.clone();
            bail!(Fault::Refused(name, version, user, reason.clone()));
        }
    }
    live.widen(pruning);
    let kept: Vec<bool> = (0..program.crates.len()).map(|at| live.has_crate(at)).collect();
    let (dead, findings) = live.finish();
    for (library, is_kept) in program.crates.iter_mut().zip(kept).skip(1) {
        match &mut library.root {
            Some(root) if is_kept => sweep::sweep(root, &dead),
            root => *root = None,
        }
    }
    if pruning == Pruning::Items {
        rules::drop_unmatchable_rules(program);
    }
    Ok(findings)
}

impl Live<'_> {
    fn finish(self) -> (sweep::Dead, Findings) {
        let Self { index, is_live, called_at_home, .. } = self;
        let handles = |live: bool| {
            let nodes = index.nodes.iter().zip(&is_live);
            nodes.filter_map(move |(node, it)| node.handle.filter(|_| *it == live))
        };
        let mut dead: sweep::Dead = handles(false).collect();
        // A macro may put one written item in several places.
        for handle in handles(true) {
            dead.remove(&handle);
        }

        let is_export = |&node: &NodeId| {
            is_live[node] && index.is_exported(node) && index.home(node) != SOLUTION
        };
        let export = |node: NodeId| {
            let (name, home) = (index.nodes[node].item?.name()?, index.home(node));
            let holders = index.holders(node).filter_map(|it| index.nodes[it].item);
            let modules = holders.filter(|item| item.kind == ItemKind::Module);
            let mut modules = Vec::from_iter(modules.filter_map(|item| item.name()).cloned());
            modules.reverse();
            let attribute = |content: &[Token]| format!("#[{}] ", to_text(content, Style::Bare));
            Some(Export {
                detour: index.holders(node).any(|it| index.is_call(it)).then_some(modules),
                home,
                name: name.text.to_string(),
                definition: index.nodes[node].handle.map(|_| name.id),
                conditions: index.conditions(node).map(attribute).collect(),
                is_called_at_home: called_at_home.contains(&node),
            })
        };
        let exports = (0..index.nodes.len()).filter(is_export).filter_map(export).collect();
        (dead, Findings { exports, links: index.links, passed: index.passed })
    }
}
