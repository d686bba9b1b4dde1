//! The pairs of files that make a folder's cases.

mod find;
mod layout;
mod packed;
#[cfg(test)]
mod tests;
mod words;

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use boj_files::entries_in;
use serde::{Deserialize, Serialize};

pub use find::{find_cases, is_case_name_taken};
pub use layout::is_not_for_solutions;
pub use words::Flaw;

use crate::Comparison;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
    pub check: Check,
}

/// How much of a case's output counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Check {
    #[default]
    Full,
    /// The answer is right, but its spacing may not be, so what would be `PE` passes.
    AnySpacing,
    /// The answer is not known. The case is run for time, memory and crashes.
    Unchecked,
}

impl Check {
    /// The empty file beside a case's `input` that asks for this.
    pub fn marker(self, input: &Path) -> Option<PathBuf> {
        match self {
            Self::Full => None,
            Self::AnySpacing => Some(input.with_extension("any-spacing")),
            Self::Unchecked => Some(input.with_extension("unchecked")),
        }
    }
}

impl Case {
    /// A case that a person saved, with what its marker asks for. An answer outranks `unchecked`.
    pub fn saved(name: String, input: PathBuf, expected: Option<PathBuf>) -> Self {
        let asked = if expected.is_some() { Check::AnySpacing } else { Check::Unchecked };
        let is_marked = asked.marker(&input).is_some_and(|marker| marker.exists());
        Self { name, input, expected, check: if is_marked { asked } else { Check::Full } }
    }

    /// A name for a file that belongs to this case alone, though the case's name may hold folders.
    pub fn file_name(&self, extension: &str) -> String {
        format!("{}.{extension}", self.name.replace(['/', '\\', ':'], "_"))
    }
}

/// Whether every input needs an expected file. A checker or an interactor may do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    Required,
    Optional,
}

/// What a folder holds. One broken case keeps no other from being listed, or run by its name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cases {
    /// In natural order.
    pub found: Vec<Case>,
    /// Why the folder cannot be judged as a whole.
    pub faults: Vec<Flaw>,
    /// Inputs with no answer, other than a plain `NAME.in`: see [`Cases::with_lone_inputs`].
    pub lone: Vec<Case>,
    /// The same, but named like somebody's scratch file, as `input.txt` is.
    pub scratch: Vec<Case>,
    /// What was left out because it is no test data.
    pub notes: Vec<Flaw>,
}

impl Cases {
    /// Whether there is nothing to judge, and nothing to refuse.
    pub fn is_empty(&self) -> bool {
        self.found.is_empty() && self.faults.is_empty()
    }

    /// Makes cases of the lone inputs where `comparison` does without answers, and faults of the rest.
    #[must_use]
    pub fn with_lone_inputs<P>(mut self, comparison: &Comparison<P>) -> Self {
        // A checker whose other cases have answers will want one for these too.
        let has_answers = self.found.iter().any(|case| case.expected.is_some());
        let needs_none = comparison.is_interactive()
            || comparison.answers() == Answers::Optional && !has_answers;
        if needs_none && self.found.is_empty() {
            self.lone.append(&mut self.scratch);
        }
        if !needs_none {
            let flaw = |case: Case| match case.input.extension().is_some_and(|it| it == "in") {
                true => Flaw::NoAnswer(case.input),
                false => Flaw::Misnamed(case.input),
            };
            self.faults.extend(self.lone.drain(..).map(flaw));
        } else if !self.lone.is_empty() {
            self.found.append(&mut self.lone);
            self.found.sort_by(|left, right| natural_order(&left.name, &right.name));
        }
        let inputs = Vec::from_iter(self.scratch.drain(..).map(|case| case.input));
        self.notes.extend((!inputs.is_empty()).then_some(Flaw::Strays(inputs)));
        self
    }

    /// People keep downloads, and subfolders of inputs alone, beside the fixtures that they chose.
    /// Makes notes of those.
    pub fn excuse_spare_files(&mut self, top: &Path) {
        let is_spare = |flaw: &Flaw| match flaw {
            Flaw::NoAnswer(input) => input.parent().filter(|&it| it != top).is_some_and(|folder| {
                entries_in(folder).iter().all(|path| path.extension() == input.extension())
            }),
            flaw => matches!(flaw, Flaw::Packed(_)),
        };
        let spare: Vec<Flaw>;
        (spare, self.faults) = self.faults.drain(..).partition(is_spare);
        self.notes.extend(spare);
    }

    /// Adds another folder's cases, with `prefix` before each name.
    pub fn append(&mut self, prefix: &str, other: Self) {
        let rename = |case: Case| Case { name: format!("{prefix}{}", case.name), ..case };
        self.found.extend(other.found.into_iter().map(rename));
        self.lone.extend(other.lone.into_iter().map(rename));
        self.scratch.extend(other.scratch.into_iter().map(rename));
        self.faults.extend(other.faults);
        self.notes.extend(other.notes);
    }

    /// All of them, or the first reason why some cannot be judged.
    pub fn whole(&self, answers: Answers) -> Result<&[Case]> {
        if let Some(fault) = self.faults.first() {
            bail!(fault.clone());
        }
        let unanswered = self
            .found
            .iter()
            .find(|case| case.expected.is_none() && case.check != Check::Unchecked);
        if let Some(case) = unanswered.filter(|_| answers == Answers::Required) {
            bail!(Flaw::NoAnswer(case.input.clone()));
        }
        Ok(&self.found)
    }
}

/// Orders names as people count: `n_2` comes before `n_10`.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    /// A number sorts where the digits do, then by its length and its digits.
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| {
            let digits = &piece[piece.iter().take_while(|&&byte| byte == b'0').count()..];
            (if piece[0].is_ascii_digit() { b'0' } else { piece[0] }, digits.len(), digits)
        })
    }
    pieces(left).cmp(pieces(right)).then_with(|| left.cmp(right))
}
