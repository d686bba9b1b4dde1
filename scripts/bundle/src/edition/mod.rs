//! Keeps the meaning of code whose edition is not the bundle's.
//!
//! Each difference between editions is rewritten away, refused, or left to stop the compiler.

mod captures;
mod into_iter;
mod opaque_types;
mod repair;
mod spelling;
mod tails;
mod temporaries;

use std::collections::BTreeSet;

use anyhow::Result;

use crate::Edition;
use crate::load::{Crate, Program, SOLUTION, Sources};
use crate::syntax::{Token, Tokens, each_list_mut, find_all, mentions};
use crate::words::Warning;
use temporaries::Guards;

pub use repair::{can_repair, repair};

/// One crate's move from its own edition to the bundle's.
struct Move<'a> {
    from: u16,
    to: u16,
    /// Items for the bundle's `editions` module.
    support: &'a mut BTreeSet<&'static str>,
    /// The crate, or for the user's own crates any of them, implements `Drop`. Such a value may come
    /// out of any call, as in `stack.pop()`.
    has_drops: bool,
    is_own: bool,
    borrowing_types: &'a BTreeSet<String>,
    guards: &'a Guards,
    sources: &'a Sources,
    warnings: &'a mut BTreeSet<Warning>,
}

impl Move<'_> {
    /// Whether the code was written before `year`'s rules and will be read by them.
    fn enters(&self, year: u16) -> bool {
        self.from < year && year <= self.to
    }

    fn leaves(&self, year: u16) -> bool {
        self.to < year && year <= self.from
    }
}

/// Says whether the finished file may need [`repair`] too.
pub fn adapt(program: &mut Program, edition: Edition) -> Result<bool> {
    let to = edition.year();
    for library in program.crates.iter().filter(|it| to < 2024 && it.package.edition >= 2021) {
        let chains = find_all(library.tokens(), spelling::is_chained_let).into_iter();
        program.warnings.extend(chains.map(|it| Warning::LetChain(program.sources.at(it.place))));
    }
    if program.crates.iter().all(|it| it.root.is_none() || it.package.edition == to) {
        return Ok(false);
    }
    let guards = &Guards::of(program);
    let has_boxes =
        !program.find_all(|it, at| it.is_any(at, &["Box", "into_boxed_slice"])).is_empty();
    let calls = program.find_all(spelling::passes_new_expression).into_iter();
    let given_new_expressions = calls.map(|name| name.text.to_string()).collect();
    let borrowing_types = &opaque_types::borrowing_types(program);
    let defines_drop = |library: &Crate| mentions(library.tokens(), &["Drop", "for"]);
    let has_own_drops = program.crates.iter().any(|it| it.package.is_own() && defines_drop(it));

    let mut needs_repair = false;
    for (at, library) in program.crates.iter_mut().enumerate() {
        let (from, is_own) = (library.package.edition, library.package.is_own());
        let has_drops = if is_own { has_own_drops } else { defines_drop(library) };
        let Some(root) = library.root.as_mut().filter(|_| from != to) else { continue };
        let tokens = root.inner_mut();
        let (support, sources) = (&mut program.support, &program.sources);
        let warnings = &mut program.warnings;
        let mut step = Move {
            from,
            to,
            support,
            has_drops,
            is_own,
            borrowing_types,
            guards,
            sources,
            warnings,
        };
        needs_repair |= from < to;
        spelling::adapt(tokens, &mut step, &given_new_expressions);
        into_iter::adapt(tokens, &mut step, has_boxes);
        if step.enters(2021) {
            each_list_mut(tokens, &mut |list| captures::capture_whole_variables(list));
        }
        if step.enters(2024) || step.leaves(2024) {
            tails::adapt(tokens, false, &mut step)?;
            temporaries::adapt(tokens, &step);
            opaque_types::adapt(tokens, &[], &mut step);
        }
        // A reference to a `static mut` is an error by default since 2024.
        if step.enters(2024) && mentions(tokens, &["static", "mut"]) {
            let level = if at == SOLUTION { "warn" } else { "allow" };
            tokens.insert(0, Token::verbatim(format!("#![{level}(static_mut_refs)] ")));
        }
    }
    Ok(needs_repair)
}
