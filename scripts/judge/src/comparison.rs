//! The ways to decide whether an output is right.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::{Allowances, Answers, Case, Program, Protocol};

/// `P` is a built program, or the source of one.
#[derive(Clone, Debug, PartialEq)]
pub enum Comparison<P = Program> {
    /// Whitespace at the end, and one space at a line's end, are ignored. Other spacing is `PE`.
    Boj,
    /// Any spacing passes.
    Tokens,
    /// Any spacing passes, and a number may be off by this much, absolutely or relatively.
    Tolerance(f64),
    Checker(P, Protocol),
    /// Once the interactor accepts, a checker may judge the file that the interactor wrote.
    Interactor(P, Protocol, Option<(P, Protocol)>),
    Package(Validation<P>),
}

/// How a Kattis problem package judges outputs.
#[derive(Clone, Debug, PartialEq)]
pub struct Validation<P> {
    /// All of them must accept. With none, the default validator's rules apply.
    pub validators: Vec<P>,
    /// The first validator talks with the solution.
    pub is_interactive: bool,
    /// The validators' further arguments, by case.
    pub flags: BTreeMap<String, Vec<String>>,
    pub allowances: Allowances,
}

impl<P> Comparison<P> {
    /// The same comparison, with each of its programs turned into something else.
    pub fn try_map<Q>(&self, turn: impl Fn(&P) -> Result<Q>) -> Result<Comparison<Q>> {
        Ok(match self {
            Self::Boj => Comparison::Boj,
            Self::Tokens => Comparison::Tokens,
            Self::Tolerance(error) => Comparison::Tolerance(*error),
            Self::Checker(checker, protocol) => Comparison::Checker(turn(checker)?, *protocol),
            Self::Interactor(interactor, protocol, checker) => {
                let checker = checker.as_ref().map(|(it, its)| turn(it).map(|it| (it, *its)));
                Comparison::Interactor(turn(interactor)?, *protocol, checker.transpose()?)
            }
            Self::Package(Validation { validators, is_interactive, flags, allowances }) => {
                Comparison::Package(Validation {
                    validators: validators.iter().map(&turn).collect::<Result<_>>()?,
                    is_interactive: *is_interactive,
                    flags: flags.clone(),
                    allowances: *allowances,
                })
            }
        })
    }

    /// Whether a case needs an expected file.
    pub fn answers(&self) -> Answers {
        match self {
            Self::Boj | Self::Tokens | Self::Tolerance(_) => Answers::Required,
            Self::Checker(_, Protocol::Archive) => Answers::Required,
            Self::Package(package) if package.validators.is_empty() => Answers::Required,
            _ => Answers::Optional,
        }
    }

    pub(crate) fn flags_of(&self, case: &Case) -> &[String] {
        let Self::Package(package) = self else { return &[] };
        package.flags.get(&case.name).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn allowances(&self) -> Allowances {
        match self {
            Self::Package(package) => package.allowances,
            _ => Allowances::default(),
        }
    }

    pub fn is_interactive(&self) -> bool {
        matches!(
            self,
            Self::Interactor(..) | Self::Package(Validation { is_interactive: true, .. })
        )
    }
}
