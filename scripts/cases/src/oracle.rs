//! Says whether an input is valid, and what its answer is.

use std::time::Duration;

use anyhow::Result;
use boj_files::{Fingerprint, length_of};
use boj_judge::{Answers, Input, Limits};

use crate::case::{Answer, Standing, Trust};
use crate::notes::{Fault, Notes, OnFailure};
use crate::program::{Author, Helper};
use crate::words::{Label, Note};

/// An input at the limits is hard even if it is short. It weighs as much as this many more bytes.
const LARGEST_WEIGHT: u64 = 1 << 20;

#[derive(Clone)]
pub struct Oracle {
    /// The user's comes first. The first that gives an answer counts.
    pub references: Vec<Helper>,
    pub validator: Option<Helper>,
    /// Whether a checker or an interactor can judge where there is no reference.
    pub answers: Answers,
    /// The problem's.
    pub limits: Limits,
    pub notes: Notes,
}

/// An input that an answer is wanted for.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub input: Input<'a>,
    pub label: &'a Label,
    /// Unless it is firm, a reference must keep the problem's limits.
    pub standing: Standing,
    /// How hard it looks. A reference that was too slow for such an input is not asked, unless this is 0.
    pub weight: u64,
}

impl<'a> Question<'a> {
    pub fn new(input: Input<'a>, label: &'a Label, standing: Standing) -> Self {
        Self { input, label, standing, weight: bytes_of(input) }
    }

    /// For an input that is meant to be as hard as the limits allow.
    #[must_use]
    pub fn largest_if(self, is_largest: bool) -> Self {
        Self { weight: self.weight + if is_largest { LARGEST_WEIGHT } else { 0 }, ..self }
    }
}

fn bytes_of(input: Input<'_>) -> u64 {
    match input {
        Input::Bytes(bytes) => bytes.len() as u64,
        Input::File(path) | Input::Output(path) => length_of(path),
    }
}

impl Oracle {
    /// The programs that nearly every input needs.
    pub fn programs(&self) -> Vec<&Helper> {
        let author = self.references.first().map(|first| first.author);
        let references = self.references.iter().filter(|it| Some(it.author) == author);
        self.validator.iter().chain(references).collect()
    }

    /// Changes with what [`Oracle::programs`] leaves out.
    pub(crate) fn version(&self) -> Fingerprint {
        let start = Fingerprint::of(format!("{:?} {:?}", self.answers, self.limits));
        self.references.iter().fold(start, |version, reference| version.join(reference.version))
    }

    /// For inputs that are only tried on the way: it gives up after `time`, and its notes are lost.
    #[must_use]
    pub fn hurried(&self, time: Duration) -> Self {
        let hurried = |helper: &Helper| helper.within(Some(time));
        Self {
            references: self.references.iter().map(hurried).collect(),
            validator: self.validator.as_ref().map(hurried),
            notes: Notes::default(),
            ..*self
        }
    }

    /// One that does not build is as good as none.
    pub fn working_validator(&self) -> Result<Option<&Helper>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        Ok(self.notes.absorb(validator.program())?.map(|_| validator))
    }

    /// An invalid input stops the work only if the user wrote both the validator and its generator.
    pub fn validate(&self, input: Input<'_>, label: &Label, on_invalid: OnFailure) -> Result<()> {
        let Some(validator) = self.working_validator()? else { return Ok(()) };
        let checked = match on_invalid {
            OnFailure::Ignore => validator.confirm(input, bytes_of(input)),
            _ => validator.validate_or(input, on_invalid),
        };
        checked.map_err(|error| Fault::reading(error, label, input))
    }

    pub fn answer(&self, question: Question<'_>) -> Result<Answer> {
        let mut trust = match (&self.references[..], self.answers) {
            ([], Answers::Optional) => Trust::Checker,
            ([], Answers::Required) => Trust::Nobody,
            _ => Trust::TooSlow,
        };
        for reference in &self.references {
            match (self.ask(reference, question)?, reference.author) {
                (Ok(text), Author::User) => {
                    return Ok(Answer { text: Some(text), trust: Trust::OwnReference });
                }
                (Ok(text), Author::Archive) => {
                    return Ok(Answer { text: Some(text), trust: Trust::ArchiveReference });
                }
                (Err(Trust::TooSlow), _) => {}
                (Err(lack), _) => trust = lack,
            }
        }
        Ok(Answer { text: None, trust })
    }

    /// Marks `answer` as disputed if a later reference of the archive prints other tokens.
    pub(crate) fn second_opinion(&self, question: Question<'_>, answer: Answer) -> Result<Answer> {
        let (Trust::ArchiveReference, Some(text)) = (answer.trust, &answer.text) else {
            return Ok(answer);
        };
        for reference in self.references.iter().filter(|it| it.author == Author::Archive).skip(1) {
            if self.ask(reference, question)?.is_ok_and(|other| !have_same_tokens(text, &other)) {
                return Ok(Answer { trust: Trust::Disputed, ..answer });
            }
        }
        Ok(answer)
    }

    /// If it has no answer, there is a note, and the inner error is the trust that is left.
    pub(crate) fn ask(
        &self,
        reference: &Helper,
        question: Question<'_>,
    ) -> Result<Result<Vec<u8>, Trust>> {
        let Question { input, label, standing, .. } = question;
        if self.notes.absorb(reference.program())?.is_none() {
            return Ok(Err(Trust::Nobody));
        }
        let answer = match standing {
            Standing::Firm => reference.answer(input),
            _ => reference.answer_within(input, question.weight, self.limits),
        };
        let Err(error) = answer else { return answer.map(Ok) };
        let lack = if Fault::is_time_out(&error) { Trust::TooSlow } else { Trust::Nobody };
        if standing != Standing::Firm && error.is::<Fault>() {
            self.notes.add(Note::OverLimits(reference.name.clone()));
        } else {
            self.notes.absorb::<()>(Err(Fault::reading(error, label, input)))?;
        }
        Ok(Err(lack))
    }
}

pub fn have_same_tokens(left: &[u8], right: &[u8]) -> bool {
    let [left, right] =
        [left, right].map(|it| it.split(u8::is_ascii_whitespace).filter(|it| !it.is_empty()));
    left.eq(right)
}
