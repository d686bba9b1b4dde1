//! The ways to decide whether an output is right.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::{Allowances, Answers, Case, LetterCase, Program, Protocol};

/// `P` is a built program, or the source of one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Comparison<P = Program> {
    /// Whitespace at the end, and one space at a line's end, are ignored. Other spacing is `PE`.
    Boj,
    /// Any spacing passes.
    Tokens,
    /// Any spacing passes, and a number may be off by this much, absolutely or relatively.
    Tolerance(f64),
    /// One of those three, with the letters A to Z in any case.
    AnyCase(Box<Self>),
    Checker(P, Protocol),
    /// Once the interactor accepts, a checker may judge the file that the interactor wrote.
    Interactor(P, Protocol, Option<(P, Protocol)>),
    Package(Validation<P>),
}

/// How a Kattis problem package judges outputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
        let turn: &dyn Fn(&P) -> Result<Q> = &turn;
        Ok(match self {
            Self::Boj => Comparison::Boj,
            Self::Tokens => Comparison::Tokens,
            Self::Tolerance(error) => Comparison::Tolerance(*error),
            Self::AnyCase(inner) => Comparison::AnyCase(inner.try_map(turn)?.into()),
            Self::Checker(checker, protocol) => Comparison::Checker(turn(checker)?, *protocol),
            Self::Interactor(interactor, protocol, checker) => {
                let checker = checker.as_ref().map(|(it, its)| turn(it).map(|it| (it, *its)));
                Comparison::Interactor(turn(interactor)?, *protocol, checker.transpose()?)
            }
            Self::Package(Validation { validators, is_interactive, flags, allowances }) => {
                Comparison::Package(Validation {
                    validators: validators.iter().map(turn).collect::<Result<_>>()?,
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
            Self::Boj | Self::Tokens | Self::Tolerance(_) | Self::AnyCase(_) => Answers::Required,
            Self::Checker(_, Protocol::Archive) => Answers::Required,
            Self::Package(package) if package.validators.is_empty() => Answers::Required,
            _ => Answers::Optional,
        }
    }

    /// Itself without [`Self::AnyCase`], and whether it was that.
    pub(crate) fn split_letter_case(&self) -> (&Self, LetterCase) {
        match self {
            Self::AnyCase(inner) => (inner, LetterCase::Any),
            other => (other, LetterCase::Exact),
        }
    }

    /// Whether only the words of the expected output are right.
    pub fn has_one_answer(&self) -> bool {
        matches!(self.split_letter_case().0, Self::Boj | Self::Tokens)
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
