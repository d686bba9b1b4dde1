//! Says whether an input is valid, and what its answer is.

use std::time::Duration;

use anyhow::Result;
use boj_files::Fingerprint;
use boj_judge::{Answers, Input};

use crate::case::{Answer, Trust};
use crate::notes::{Fault, Label, Notes, OnFailure};
use crate::program::{Author, Helper};

#[derive(Clone)]
pub struct Oracle {
    /// The user's comes first. The first that gives an answer counts.
    pub references: Vec<Helper>,
    pub validator: Option<Helper>,
    /// Whether a checker or an interactor can judge where there is no reference.
    pub answers: Answers,
    pub notes: Notes,
}

impl Oracle {
    /// The programs that nearly every input needs.
    pub fn programs(&self) -> Vec<&Helper> {
        self.validator.iter().chain(self.references.first()).collect()
    }

    /// Changes with what [`Oracle::programs`] leaves out.
    pub(crate) fn version(&self) -> Fingerprint {
        let start = Fingerprint::of(format!("{:?}", self.answers));
        self.references.iter().fold(start, |version, reference| version.join(reference.version))
    }

    /// For inputs that are only tried on the way: it gives up after `time`, and its notes are lost.
    #[must_use]
    pub fn hurried(&self, time: Duration) -> Self {
        let hurried = |helper: &Helper| helper.within(Some(time));
        Self {
            references: self.references.iter().map(hurried).collect(),
            validator: self.validator.as_ref().map(hurried),
            answers: self.answers,
            notes: Notes::default(),
        }
    }

    /// One that does not build is as good as none.
    pub fn working_validator(&self) -> Result<Option<&Helper>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        Ok(self.notes.absorb(validator.program())?.map(|_| validator))
    }

    /// An invalid input is an error only if the user wrote both the validator and its generator.
    pub fn is_valid(&self, input: Input<'_>, label: &Label, on_invalid: OnFailure) -> Result<bool> {
        let Some(validator) = self.working_validator()? else { return Ok(true) };
        let checked = validator.validate(input).map_err(|error| match on_invalid {
            OnFailure::Stop => Fault::reading(error, label, input),
            OnFailure::Note => Fault::tolerated(Fault::reading(error, label, input)),
        });
        Ok(self.notes.absorb(checked)?.is_some())
    }

    pub fn answer(&self, input: Input<'_>, label: &Label) -> Result<Answer> {
        for reference in &self.references {
            if let text @ Some(_) = self.ask(reference, input, label)? {
                let trust = match reference.author {
                    Author::User => Trust::OwnReference,
                    Author::Archive => Trust::ArchiveReference,
                };
                return Ok(Answer { text, trust });
            }
        }
        let needs_none = self.references.is_empty() && self.answers == Answers::Optional;
        Ok(Answer { text: None, trust: if needs_none { Trust::Checker } else { Trust::Nobody } })
    }

    /// `None`, with a note, if it has no answer.
    pub(crate) fn ask(
        &self,
        reference: &Helper,
        input: Input<'_>,
        label: &Label,
    ) -> Result<Option<Vec<u8>>> {
        if self.notes.absorb(reference.program())?.is_none() {
            return Ok(None);
        }
        self.notes.absorb(reference.answer(input).map_err(|it| Fault::reading(it, label, input)))
    }
}
