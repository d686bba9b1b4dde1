//! What the source of a failed check says about its cause. It only orders and narrows the search.

use std::collections::BTreeSet;

use crate::drawing::Failure;
use crate::literals::Literals;
use crate::model::{Id, Model, PARTS};
use crate::session::Session;

/// How many lines after a read its loop may be left.
const NEARBY: usize = 14;

pub struct Clue {
    /// A copy, as the attempts that follow change the session's.
    pub model: Model,
    /// In lower case, without comments, and with a quotation mark for each string.
    lines: Vec<String>,
    /// Up to its message.
    check: String,
    /// The check, and the lines that compute what it names.
    pub code: String,
    pub numbers: BTreeSet<i128>,
}

impl Clue {
    pub fn of(session: &Session, failure: Option<Failure>) -> Self {
        let (model, source) = (session.model.clone(), &session.source);
        let bare =
            |line: &str| Vec::from_iter(line.split('"').step_by(2)).join("\"").to_lowercase();
        let code_of = |line: &str| bare(line).split("//").next().unwrap_or("").replace("::", " ");
        let lines = Vec::from_iter(std::iter::once("").chain(source.lines()).map(code_of));
        let mut code = String::new();
        if let Some(Failure::Check(line @ 1..)) = failure {
            let (before, after) = lines.split_at(lines.len().min(line as usize));
            let start = before
                .rsplit(|it| it.contains([';', '}']) || it.contains("for "))
                .next()
                .unwrap_or_default();
            let end = after.split_inclusive(|it| it.contains(';')).next().unwrap_or_default();
            code = [start, end].concat().join("\n");
        }
        let check = code.split('"').next().unwrap_or_default().to_owned();
        let is_read = |at: usize| model.places.iter().any(|place| place.line as usize == at);
        for _ in 0..2 {
            let feeding = lines.iter().enumerate().filter(|&(at, line)| {
                let is_other =
                    ["ensure", "require", "if ", "if("].iter().any(|it| line.contains(it));
                let is_named = assigned(line).is_some_and(|it| names(&code).any(|name| name == it));
                is_named && !is_other && !is_read(at) && line.matches(';').count() < 2
            });
            code += &String::from_iter(feeding.map(|(_, line)| format!("\n{line}")));
        }
        Self { model, numbers: Literals::of(&code).numbers, lines, check, code }
    }

    /// Whether the check seems to be about this place.
    pub fn names(&self, id: Id) -> bool {
        self.is_in(id, &self.code)
    }

    pub fn names_directly(&self, id: Id) -> bool {
        self.is_in(id, &self.check)
    }

    /// Whether a loop is left if this place has some value.
    pub fn closes(&self, id: Id) -> bool {
        let after = self.lines.get(self.model.places[id].line as usize..).unwrap_or_default();
        after.windows(4).take(NEARBY).any(|lines| {
            let leaves = lines.iter().any(|it| it.contains("break"));
            leaves && lines[0].contains("==") && self.is_in(id, &lines[0])
        })
    }

    fn is_in(&self, id: Id, code: &str) -> bool {
        let place = &self.model.places[id - id % PARTS];
        let (line, name) = (self.lines.get(place.line as usize), place.name.to_lowercase());
        let own = [line.and_then(|it| assigned(it)), names(&name).next()];
        names(code).any(|it| own.contains(&Some(it))) || line.is_some_and(|it| code.contains(it))
    }
}

fn names(code: &str) -> impl Iterator<Item = &str> {
    let words = code.split(|it: char| !it.is_alphanumeric() && it != '_');
    words.filter(|word| word.starts_with(char::is_alphabetic))
}

/// The variable that a line sets or adds to.
fn assigned(line: &str) -> Option<&str> {
    names(line.split_once(['[', '.', '=', ':'])?.0).last()
}
