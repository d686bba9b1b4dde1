//! A case: where it came from, and who vouches for its answer.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use boj_files::{Lease, cannot_write, length_of};
use boj_judge::{CaseResult, Check, Comparison, Verdict};
use serde::{Deserialize, Serialize};

use crate::source::Recipe;

#[derive(Clone, Debug)]
pub struct Case {
    /// Its name, its input and its answer.
    pub files: boj_judge::Case,
    pub origin: Origin,
    pub group: Group,
    pub trust: Trust,
    pub standing: Standing,
    /// How its source makes it, unless it was saved.
    pub recipe: Option<Recipe>,
    /// Takes the place of the problem's: a finding keeps the one that flags gave its stress test.
    pub comparison: Option<Comparison>,
    /// Keeps the files of a case that was made in the cache.
    pub(crate) _lease: Option<Arc<Lease>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// A fixture from the statement.
    Sample,
    /// Any other fixture.
    Own,
    /// From the user's generator.
    Generated,
    Archive,
    Package,
    /// Made from the validator.
    Limits,
    /// By an earlier stress test.
    Found,
}

/// The part of its source that a case belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Group {
    Samples,
    Folder(String),
    /// The many small cases that look for a wrong answer.
    Hunt,
    Rest,
}

/// Who vouches for a case's answer, and so what a different output means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trust {
    /// The user, or a package's authors, saved the answer. It is final.
    Person,
    /// The user's reference gave it. It is final.
    OwnReference,
    /// An archive has it in a file, or its references have voted on it already. Its tokens are
    /// final, and its spacing does not count.
    ArchiveFile,
    /// One of an archive's references gave it. Before a solution is blamed, the references vote,
    /// and one with undefined behaviour has no say. Its spacing does not count.
    ArchiveReference,
    /// The same, but another reference printed something else. So they vote even if a solution passes.
    Disputed,
    /// There is none, because a checker or an interactor judges without one.
    Checker,
    /// There is none. The case is run for time, memory and crashes alone.
    Nobody,
    /// The same, because the references ran out of time.
    TooSlow,
}

/// Whether a case's input may count against a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Standing {
    /// A person chose it, or a fixed case of a generator. It always counts.
    Firm,
    /// Nobody has looked at it, so the statement may rule it out. It counts if a reference passes
    /// it within the limits and without undefined behaviour, or if there is no reference at all.
    Tentative,
    /// The same, but it was drawn from a validator. That seldom knows that an input must have a
    /// solution, which a checker may assume. So a checker with no answer cannot make it count.
    Drawn,
    /// The same, but the validator guesses a bound, so only a reference can make it count.
    Guessed,
}

/// A failure that was not held against the solution, because of its case's [`Standing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excuse {
    NoReferencePasses(Verdict),
    GuessedBound(Verdict),
}

/// What the oracle says of an input.
#[derive(Clone, Debug)]
pub struct Answer {
    pub text: Option<Vec<u8>>,
    pub trust: Trust,
}

/// A case, and how a solution did on it.
#[derive(Clone, Debug)]
pub struct Judged {
    pub case: Case,
    pub result: CaseResult,
    pub excuse: Option<Excuse>,
}

impl Origin {
    /// What starts the name of each of its cases.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Sample | Self::Own | Self::Package => "",
            Self::Generated => "generated/",
            Self::Archive => "archive/",
            Self::Limits => "limits/",
            Self::Found => "found/",
        }
    }
}

impl Group {
    /// Of a case that a person saved under this name.
    pub(crate) fn of(name: &str) -> Self {
        match name.rsplit_once('/') {
            _ if name.to_lowercase().starts_with("sample") => Self::Samples,
            Some((folder, _)) => Self::Folder(folder.to_owned()),
            None => Self::Rest,
        }
    }
}

impl Excuse {
    pub fn verdict(self) -> Verdict {
        let (Self::NoReferencePasses(verdict) | Self::GuessedBound(verdict)) = self;
        verdict
    }
}

impl Trust {
    /// How much of an output counts.
    pub fn check(self) -> Check {
        match self {
            Self::Person | Self::OwnReference | Self::Checker => Check::Full,
            Self::ArchiveFile | Self::ArchiveReference | Self::Disputed => Check::AnySpacing,
            Self::Nobody | Self::TooSlow => Check::Unchecked,
        }
    }

    /// Whether a reference gave the answer.
    pub fn is_referenced(self) -> bool {
        self == Self::OwnReference || self.needs_vote()
    }

    pub(crate) fn needs_vote(self) -> bool {
        matches!(self, Self::ArchiveReference | Self::Disputed)
    }
}

impl Case {
    /// A case whose files a person saved.
    pub(crate) fn saved(files: &boj_judge::Case, origin: Origin, trust: Trust) -> Self {
        let (name, group) = (format!("{}{}", origin.prefix(), files.name), Group::of(&files.name));
        let files = boj_judge::Case { name, ..files.clone() };
        Self {
            files,
            origin,
            group,
            trust,
            standing: Standing::Firm,
            recipe: None,
            comparison: None,
            _lease: None,
        }
    }

    /// The case whose files are `NAME.in` and, if `trust` comes with an answer, `NAME.ans`.
    pub(crate) fn made(lease: &Arc<Lease>, name: &str, origin: Origin, trust: Trust) -> Self {
        let has_answer = !matches!(trust, Trust::Checker | Trust::Nobody | Trust::TooSlow);
        let files = boj_judge::Case {
            name: format!("{}{name}", origin.prefix()),
            input: lease.folder.join(format!("{name}.in")),
            expected: has_answer.then(|| lease.folder.join(format!("{name}.ans"))),
            check: trust.check(),
        };
        let (group, standing, _lease) = (Group::Rest, Standing::Firm, Some(Arc::clone(lease)));
        Self { files, origin, group, trust, standing, recipe: None, comparison: None, _lease }
    }

    /// Writes the files of a new case into the leased folder.
    pub fn write(
        lease: &Arc<Lease>,
        name: &str,
        origin: Origin,
        input: &[u8],
        answer: &Answer,
    ) -> Result<Self> {
        let case = Self::made(lease, name, origin, answer.trust);
        write(&case.files.input, input)?;
        case.write_answer(answer).map(|()| case)
    }

    pub(crate) fn write_answer(&self, answer: &Answer) -> Result<()> {
        let both = self.files.expected.as_ref().zip(answer.text.as_ref());
        both.map_or(Ok(()), |(path, text)| write(path, text))
    }

    /// Why a failure with this `verdict` is not held against a solution, if it is not.
    pub(crate) fn excuse(
        &self,
        verdict: Verdict,
        has_references: impl Fn() -> bool,
    ) -> Option<Excuse> {
        let rests_on_checker = self.trust == Trust::Checker && verdict.is_about_output();
        match self.standing {
            Standing::Firm => None,
            _ if self.trust.is_referenced() => None,
            _ if has_references() => Some(Excuse::NoReferencePasses(verdict)),
            Standing::Tentative => None,
            _ if rests_on_checker => Some(Excuse::NoReferencePasses(verdict)),
            Standing::Drawn => None,
            Standing::Guessed => Some(Excuse::GuessedBound(verdict)),
        }
    }

    pub fn name(&self) -> &str {
        &self.files.name
    }

    pub fn input_bytes(&self) -> u64 {
        length_of(&self.files.input)
    }
}

pub(crate) fn write(path: &Path, content: &[u8]) -> Result<()> {
    fs::write(path, content).with_context(|| cannot_write(path))
}
