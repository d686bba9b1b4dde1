//! What goes wrong with a problem's own programs. It is never the solution's fault.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Error, Result};
use boj_files::read_start;
use boj_judge::Input;
use boj_workspace::Role;

use crate::words::{Label, Note};

/// More of an input than a message quotes.
const KEPT_BYTES: usize = 48 << 10;

/// What a helper's failure means, from the most to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OnFailure {
    /// The command ends, because the user can mend the program.
    Stop,
    /// The work goes on without the program.
    Note,
    /// The same, and it is to be expected.
    Ignore,
}

/// The start of an input, and where it came from.
#[derive(Clone, Debug)]
pub struct Quoted {
    pub(crate) label: Label,
    pub(crate) start: String,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub(crate) program: String,
    pub(crate) trouble: Trouble,
    pub(crate) on_failure: OnFailure,
    /// The input that it was to make.
    pub(crate) making: Option<Label>,
    /// The input that it was given.
    pub(crate) reading: Option<Quoted>,
}

#[derive(Clone, Debug)]
pub(crate) enum Trouble {
    /// It cannot be built or read, for this reason.
    Unusable(String),
    Failed {
        role: Role,
        message: String,
        stderr: String,
    },

    TooSlow(Duration),
    PrintedNothing,
    QuitEarly,
    PrintsByItself,
}

impl Quoted {
    pub(crate) fn new(label: Label, input: Input<'_>) -> Self {
        let start = match input {
            Input::Bytes(bytes) => bytes[..bytes.len().min(KEPT_BYTES)].to_vec(),
            Input::File(path) | Input::Output(path) => {
                read_start(path, KEPT_BYTES as u64).unwrap_or_default()
            }
        };
        Self { label, start: String::from_utf8_lossy(&start).into_owned() }
    }
}

impl Fault {
    pub(crate) fn new(program: &str, trouble: Trouble, on_failure: OnFailure) -> Self {
        Self { program: program.to_owned(), trouble, on_failure, making: None, reading: None }
    }

    /// If `error` is a fault, adds the input that was to be made.
    pub(crate) fn making(error: Error, label: Label) -> Error {
        Self::amend(error, |fault| fault.making = Some(label))
    }

    /// If `error` is a fault, adds the input that it is about.
    pub(crate) fn reading(error: Error, label: &Label, input: Input<'_>) -> Error {
        Self::amend(error, |fault| fault.reading = Some(Quoted::new(label.clone(), input)))
    }

    /// If `error` is a fault, makes it mean no more than `at_most`.
    pub(crate) fn lessened(error: Error, at_most: OnFailure) -> Error {
        Self::amend(error, |fault| fault.on_failure = fault.on_failure.max(at_most))
    }

    pub(crate) fn is_ignored(error: &Error) -> bool {
        error.downcast_ref().is_some_and(|fault: &Self| fault.on_failure == OnFailure::Ignore)
    }

    pub(crate) fn is_time_out(error: &Error) -> bool {
        error
            .downcast_ref()
            .is_some_and(|fault: &Self| matches!(fault.trouble, Trouble::TooSlow(_)))
    }

    fn amend(mut error: Error, change: impl FnOnce(&mut Self)) -> Error {
        error.downcast_mut().map(change);
        error
    }
}

impl std::error::Error for Fault {}

/// The first note about each program.
#[derive(Clone, Debug, Default)]
pub struct Notes(Arc<Mutex<BTreeMap<String, Note>>>);

impl Notes {
    pub fn add(&self, note: Note) {
        let subject = match &note {
            Note::Fault(fault) => &fault.program,
            Note::UndefinedBehaviour(name, ..)
            | Note::Unsteady(name, _)
            | Note::OverLimits(name) => name,
            Note::NoInputs(..) => "inputs",
            Note::OneInput(_) | Note::FewInputs(..) => "repeats",
            Note::CheckerFailed(..) | Note::NoChecker => "checker",
            Note::Disagreement(..) => "disagreement",
        };
        self.0.lock().unwrap().entry(subject.to_owned()).or_insert(note);
    }

    pub fn take(&self) -> Vec<Note> {
        std::mem::take(&mut *self.0.lock().unwrap()).into_values().collect()
    }

    /// Turns a fault that stops nothing into a note, and `None`.
    pub fn absorb<T>(&self, result: Result<T>) -> Result<Option<T>> {
        result.map(Some).or_else(|error| match error.downcast_ref::<Fault>() {
            Some(fault) if fault.on_failure == OnFailure::Note => {
                self.add(Note::Fault(fault.clone()));
                Ok(None)
            }
            Some(fault) if fault.on_failure == OnFailure::Ignore => Ok(None),
            _ => Err(error),
        })
    }
}
