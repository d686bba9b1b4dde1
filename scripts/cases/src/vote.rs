//! Asks the references whether a case's answer is sound.

use std::fs;

use anyhow::Result;
use boj_files::write_atomic;
use boj_judge::{Input, Soundness, Verdict};

use crate::case::Case;
use crate::notes::Quoted;
use crate::oracle::{Question, have_same_tokens};
use crate::program::{Author, Helper};
use crate::referee::{Authority, Referee};
use crate::words::{Label, Note};

/// References that agree.
struct Camp<'a> {
    first: &'a Helper,
    answer: Vec<u8>,
    votes: usize,
}

pub(crate) struct Vote<'a> {
    pub referee: Referee<'a>,
    pub case: &'a Case,
    pub label: &'a Label,
}

impl Vote<'_> {
    /// Whether some reference passes the input without undefined behaviour.
    pub fn has_sound_reference(&self) -> Result<bool> {
        for reference in self.voters() {
            if self.sound_answer(reference)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The answer that more references give than any other.
    pub fn majority(&self) -> Result<Option<Vec<u8>>> {
        let mut camps: Vec<Camp<'_>> = Vec::new();
        'voters: for reference in self.voters() {
            let Some(answer) = self.sound_answer(reference)? else { continue };
            for camp in &mut camps {
                if self.agree(&camp.answer, &answer)? {
                    camp.votes += 1;
                    continue 'voters;
                }
            }
            camps.push(Camp { first: reference, answer, votes: 1 });
        }
        camps.sort_by_key(|camp| std::cmp::Reverse(camp.votes));
        if let [first, second, ..] = &camps[..] {
            let [a, b] = [first, second].map(|camp| camp.first.name.clone());
            self.note(Note::Disagreement(a, b, self.quoted()));
            if first.votes == second.votes {
                return Ok(None);
            }
        }
        Ok(camps.into_iter().next().map(|camp| camp.answer))
    }

    fn voters(&self) -> impl Iterator<Item = &Helper> {
        self.referee.oracle.references.iter().filter(|it| it.author == Author::Archive)
    }

    fn sound_answer(&self, reference: &Helper) -> Result<Option<Vec<u8>>> {
        let (oracle, input) = (self.referee.oracle, Input::File(&self.case.files.input));
        let question =
            Question { weight: 0, ..Question::new(input, self.label, self.case.standing) };
        let Ok(answer) = oracle.ask(reference, question)? else { return Ok(None) };
        let name = reference.name.clone();
        self.note(match reference.examiner.as_ref().map(|examine| examine(input, oracle.limits)) {
            Some(Soundness::Tripped(reason)) => {
                Note::UndefinedBehaviour(name, reason, self.quoted())
            }
            // It prints a variable that it never set.
            Some(Soundness::Clean { stdout }) if !self.agree(&answer, &stdout)? => {
                Note::Unsteady(name, self.quoted())
            }
            _ => return Ok(Some(answer)),
        });
        Ok(None)
    }

    /// Whether `other` would pass where `answer` is expected.
    fn agree(&self, answer: &[u8], other: &[u8]) -> Result<bool> {
        let has_no_say =
            matches!(self.referee.authority, Authority::NoChecker | Authority::BrokenChecker);
        if has_no_say || have_same_tokens(answer, other) {
            return Ok(true);
        }
        let file =
            |extension: &str| self.referee.outputs.join(self.case.files.file_name(extension));
        let (expected, output) = (file("first"), file("second"));
        write_atomic(&expected, answer).and(write_atomic(&output, other))?;
        let files = boj_judge::Case { expected: Some(expected.clone()), ..self.case.files.clone() };
        let verdict = self.referee.judge().verdict_on(&files, &output);
        fs::remove_file(expected).and(fs::remove_file(output))?;
        Ok(verdict? == Verdict::Ac)
    }

    fn quoted(&self) -> Quoted {
        Quoted::new(self.label.clone(), Input::File(&self.case.files.input))
    }

    fn note(&self, note: Note) {
        self.referee.oracle.notes.add(note);
    }
}
