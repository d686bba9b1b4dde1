//! Runs a validator forwards, as strictly as testlib does, and notes what each place reads.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;

use kit::host::Verb;

use crate::library::{Ask, Input, Reply};
use crate::model::{Id, LENGTH, LETTER, Model, ROUNDS};
use crate::pattern::Pattern;
use crate::words::Objection;

/// How many values of the examples each place keeps.
const KEPT: usize = 3000;

pub struct Reading<'a> {
    model: &'a mut Model,
    text: &'a [u8],
    at: usize,
    patterns: HashMap<Vec<u8>, Pattern>,
    rounds: BTreeMap<Id, i128>,
    pub most: BTreeMap<Id, i128>,
    pub objection: Option<Objection>,
}

impl<'a> Reading<'a> {
    pub fn new(model: &'a mut Model, text: &'a [u8]) -> Self {
        let (patterns, rounds, most) = Default::default();
        Self { model, text, at: 0, patterns, rounds, most, objection: None }
    }

    fn take_until(&mut self, ends: impl Fn(&u8) -> bool) -> &'a [u8] {
        let rest = &self.text[self.at..];
        let taken = &rest[..rest.iter().position(ends).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn take(&mut self, text: &[u8]) -> bool {
        let is_next = self.text[self.at..].starts_with(text);
        self.at += if is_next { text.len() } else { 0 };
        is_next
    }

    fn note(&mut self, id: Id, value: i128) -> Reply<'a> {
        let (most, numbers) =
            (self.most.entry(id).or_insert(value), &mut self.model.places[id].numbers);
        *most = value.max(*most);
        numbers.extend((numbers.len() < KEPT).then_some(value));
        Reply::Integer(value)
    }

    fn end_of_loop(&mut self, id: Id, is_over: bool) -> Reply<'a> {
        let rounds = self.rounds.remove(&id).unwrap_or(0);
        if is_over {
            self.note(id + ROUNDS, rounds);
        } else {
            self.rounds.insert(id, rounds + 1);
        }
        Reply::Integer(is_over.into())
    }

    fn word(&mut self, id: Id, verb: Verb, source: &[u8]) -> Result<Reply<'a>, Objection> {
        let start = self.at;
        let bytes = match verb {
            Verb::Token => self.take_until(u8::is_ascii_whitespace),
            Verb::Line => self.take_until(|&byte| byte == b'\n'),
            _ => {
                self.at = self.text.len().min(start + 1);
                &self.text[start..self.at]
            }
        };
        let word = String::from_utf8_lossy(bytes);
        let pattern =
            self.patterns.entry(source.to_vec()).or_insert_with(|| Pattern::parse(source));
        if !pattern.matches(&word)
            || if verb == Verb::Line { !self.take(b"\n") } else { word.is_empty() }
        {
            let name = self.model.places[id].name.clone();
            return Err(Objection::Pattern(name, String::from_utf8_lossy(source).into()));
        }
        self.note(id + LENGTH, word.chars().count() as i128);
        if self.model.places[id].words.len() < KEPT {
            self.model.places[id + LETTER].letters.extend(word.chars());
            self.model.places[id].words.push(word.into_owned());
        }
        Ok(Reply::Word(bytes))
    }

    fn read(&mut self, ask: Ask<'_>) -> Result<Reply<'a>, Objection> {
        let range = |model: &Model, id: Id, low: &dyn Display, high: &dyn Display| {
            Objection::Range(model.places[id].name.clone(), format!("{low}..={high}"))
        };
        Ok(match ask {
            Ask::Integer(id, low, high) => {
                let token = String::from_utf8_lossy(self.take_until(u8::is_ascii_whitespace));
                let value =
                    token.parse().ok().filter(|it| (low..=high).contains(it) && is_plain(&token));
                self.note(id, value.ok_or_else(|| range(self.model, id, &low, &high))?)
            }
            Ask::Real(id, real) => {
                let token = String::from_utf8_lossy(self.take_until(u8::is_ascii_whitespace));
                let digits = token.split_once('.').map_or(0, |(_, digits)| digits.len() as i64);
                let is_kept = (real.digits.0..=real.digits.1).contains(&digits)
                    && !token.contains(char::is_alphabetic);
                let value =
                    token.parse().ok().filter(|it| (real.low..=real.high).contains(it) && is_kept);
                let value: f64 =
                    value.ok_or_else(|| range(self.model, id, &real.low, &real.high))?;
                self.note(id, (value * 10_i64.pow(real.scaled().0) as f64).round() as i64 as i128);
                Reply::Real(value)
            }
            Ask::Word(id, verb, pattern) => self.word(id, verb, pattern)?,
            Ask::Exact(text) if self.take(text) => Reply::Done,
            Ask::Exact(text) => return Err(Objection::Text(String::from_utf8_lossy(text).into())),
            Ask::Take(id, text) => {
                let is_whole =
                    self.text.get(self.at + text.len()).is_none_or(u8::is_ascii_whitespace);
                let is_taken = is_whole && self.take(text);
                self.note(id, is_taken.into())
            }
            Ask::AtEnd(id) => self.end_of_loop(id, self.at == self.text.len()),
            Ask::AtLineEnd(id) => {
                self.end_of_loop(id, matches!(self.text.get(self.at), None | Some(b'\n')))
            }
            Ask::End if self.at < self.text.len() => return Err(Objection::Surplus),
            Ask::Failed(_, message) => {
                return Err(Objection::Check(String::from_utf8_lossy(message).into()));
            }
            Ask::End | Ask::Passed(_) | Ask::NextTest => Reply::Done,
        })
    }
}

fn is_plain(integer: &str) -> bool {
    !matches!(integer.as_bytes(), [b'+', ..] | [b'0', _, ..] | [b'-', b'0', ..])
}

impl Input for Reading<'_> {
    fn model(&mut self) -> &mut Model {
        self.model
    }

    fn answer(&mut self, ask: Ask<'_>) -> Option<Reply<'_>> {
        // A check comes after the line that it is about.
        let end = self.at.saturating_sub(matches!(ask, Ask::Failed(..)).into());
        let reply = self.read(ask).map_err(|objection| {
            let line = self.text[..end].iter().filter(|&&byte| byte == b'\n').count() + 1;
            self.objection.get_or_insert(Objection::OnLine(line, objection.into()));
        });
        reply.ok().filter(|_| self.objection.is_none())
    }
}
