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
use crate::load::{Program, SOLUTION, Sources};
use crate::syntax::{Token, any_token, each_list_mut};
use crate::words::Warning;

pub use repair::{can_repair, repair};

/// One crate's move from its own edition to the bundle's.
struct Move<'a> {
    from: u16,
    to: u16,
    /// Items for the bundle's `editions` module.
    support: &'a mut BTreeSet<&'static str>,
    borrowing_types: &'a BTreeSet<String>,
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
        let chains = spelling::let_chains(library.tokens()).into_iter();
        program.warnings.extend(chains.map(|place| Warning::LetChain(program.sources.at(place))));
    }
    if program.crates.iter().all(|it| it.root.is_none() || it.package.edition == to) {
        return Ok(false);
    }
    let all: Vec<&[Token]> = program.crates.iter().map(|library| library.tokens()).collect();
    let guards = temporaries::Guards::of(&all);
    let has_boxes =
        all.iter().any(|tokens| any_token(tokens, &|it| it.is_any(&["Box", "into_boxed_slice"])));
    let mut given_new_expressions = BTreeSet::new();
    all.iter()
        .for_each(|tokens| spelling::find_new_expressions(tokens, &mut given_new_expressions));

    let borrowing_types = &opaque_types::borrowing_types(&all);
    let mut needs_repair = false;
    for (at, library) in program.crates.iter_mut().enumerate() {
        let from = library.package.edition;
        let Some(root) = library.root.as_mut().filter(|_| from != to) else { continue };
        let tokens = root.inner_mut();
        let (support, sources) = (&mut program.support, &program.sources);
        let warnings = &mut program.warnings;
        let mut step = Move { from, to, support, borrowing_types, sources, warnings };
        needs_repair |= from < to;
        spelling::adapt(tokens, &mut step, &given_new_expressions);
        into_iter::adapt(tokens, &mut step, has_boxes);
        if step.enters(2021) {
            each_list_mut(tokens, &mut |list| captures::capture_whole_variables(list));
        }
        if step.enters(2024) || step.leaves(2024) {
            tails::adapt(tokens, false, &mut step, &guards)?;
            temporaries::adapt(tokens, &step, &guards);
            opaque_types::adapt(tokens, &[], &mut step);
        }
        if step.enters(2024) {
            spelling::allow_static_references(tokens, at == SOLUTION);
        }
    }
    Ok(needs_repair)
}
