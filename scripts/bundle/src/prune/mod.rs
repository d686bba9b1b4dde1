//! Finds what the solution can reach, and drops the rest.
//!
//! There is no type information, so every doubt keeps code: paths are resolved module by module,
//! methods go by name, and a trait's impl stays whole while its trait and types are live.

mod impls;
mod index;
mod live;
mod lookup;
mod macros;
mod resolve;
mod scan;
mod sweep;
mod traits;

use anyhow::{Result, bail};
use rustc_hash::{FxHashMap, FxHashSet};
use typed_arena::Arena;

use crate::Pruning;
use crate::load::Program;
use crate::syntax::TokenId;

/// What a name must become, now that all crates are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// It names this crate.
    Crate(usize),
    /// It names something in the root of this crate.
    InRoot(usize),
    /// It names this standard crate.
    Standard(&'static str),
    /// It names a macro that one of the solution's would hide, and that this prefix leads to.
    Hidden(&'static str),
}

/// A library's live `#[macro_export]` macro.
pub struct Export {
    pub home: usize,
    pub name: String,
    /// Its name's token, unless another macro defines it.
    pub definition: Option<TokenId>,
    /// The `cfg` attributes that it exists under.
    pub conditions: String,
    pub is_called_at_home: bool,
}

/// What linking needs to know of the code that is left.
#[derive(Default)]
pub struct Findings {
    pub links: FxHashMap<TokenId, Link>,
    pub exports: Vec<Export>,
}

/// The tokens that identify dropped items and imports.
type Dead = FxHashSet<TokenId>;

pub fn prune(program: &mut Program, pruning: Pruning) -> Result<Findings> {
    let expansions = Arena::new();
    let mut live = live::Live::from_solution(index::Index::of(&program.crates, &expansions));
    // Gentler levels keep more than is used, which is no reason to refuse a crate.
    for (at, library) in program.crates.iter().enumerate().filter(|(at, _)| live.has_crate(*at)) {
        if let Some(reason) = &library.refusal {
            let uses_it = |user: &usize| {
                program.crates[*user].package.dependencies.values().any(|&it| it == at)
            };
            let user = (0..program.crates.len()).filter(|&user| live.has_crate(user)).find(uses_it);
            let (package, user) = (&library.package, &program.crates[user.unwrap_or(0)].package);
            bail!(
                "cannot bundle {} {}, which {} uses: {reason}",
                package.name,
                package.version,
                user.name
            );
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
    Ok(findings)
}
