//! Draws a word: one form of its pattern, a length, and then each letter.

use std::ops::Range;
use std::rc::Rc;

use kit::host::Verb;

use super::numbers::REMEMBERED;
use super::styles::Span;
use super::{Drawing, Failure};
use crate::model::{Id, LENGTH, LETTER, Law, OPEN};
use crate::pattern::{Pattern, Run};

/// How often a word is drawn before it is taken although it breaks its law.
const TRIES: usize = 40;

/// A pattern, with the letters that each run of each form is drawn from.
pub(super) struct Forms {
    source: Vec<u8>,
    pattern: Pattern,
    alphabets: Vec<Vec<Vec<char>>>,
}

impl Drawing<'_> {
    /// Writes it, and says where.
    pub(super) fn word(&mut self, id: Id, verb: Verb, source: &[u8]) -> Option<Range<usize>> {
        self.model.places[id].is_word = true;
        let (forms, start, rule) =
            (self.forms(id, verb, source), self.made.text.len(), &self.plan[id]);
        let mut needs_check = true;
        if let Some(closing) = self.closing(id) {
            self.write(closing.as_bytes())?;
        } else {
            for tries in 0..TRIES {
                self.made.text.truncate(start);
                needs_check =
                    self.copy_word(id, &forms)? || self.spell(id, verb, &forms, tries > 0)?;
                let (word, block) = (&self.made.text[start..], &mut self.made.tracks[id].block);
                let is_closing = rule.closing.as_ref().is_some_and(|it| it.as_bytes() == word);
                if !is_closing && (rule.law != Law::Distinct || block.seen.insert(word.to_vec())) {
                    let place = start..self.made.text.len();
                    block.words.extend((block.words.len() < REMEMBERED).then_some(place));
                    break;
                }
            }
        }
        let word = &self.made.text[start..];
        let is_split = verb == Verb::Token && (word.is_empty() || word.contains(&b' '));
        if is_split || needs_check && !forms.pattern.matches(&String::from_utf8_lossy(word)) {
            return self.fail(Failure::Check(0));
        }
        Some(start..self.made.text.len())
    }

    fn forms(&mut self, id: Id, verb: Verb, source: &[u8]) -> Rc<Forms> {
        if let Some(forms) = self.made.tracks[id].forms.as_ref().filter(|it| it.source == source) {
            return Rc::clone(forms);
        }
        let (chosen, seen) =
            (&self.plan[id + LETTER].alphabet, &self.model.places[id + LETTER].letters);
        let alphabet = |run: &Run| {
            let fits = |&it: &char| {
                run.has(it) && (!it.is_whitespace() || it == ' ' && verb != Verb::Token)
            };
            let own =
                if run.is_negated { seen.clone() } else { run.letters.iter().copied().collect() };
            let choices =
                chosen.iter().cloned().chain([own, ('a'..='z').collect(), ('!'..='~').collect()]);
            let mut letters = choices.map(|it| Vec::from_iter(it.into_iter().filter(fits)));
            let mut letters = letters.find(|it| !it.is_empty()).unwrap_or(vec![' ']);
            // The lowest letter is the one that leaves a grid open.
            letters.sort_by_key(|&it| (it != '.', it == ' '));
            letters
        };
        let pattern = Pattern::parse(source);
        let alphabets =
            pattern.forms.iter().map(|form| form.iter().map(alphabet).collect()).collect();
        let forms = Rc::new(Forms { source: source.to_vec(), pattern, alphabets });
        Rc::clone(self.made.tracks[id].forms.insert(forms))
    }

    /// Writes a whole word, if the law names some to choose from.
    fn copy_word(&mut self, id: Id, forms: &Forms) -> Option<bool> {
        let law = self.plan[id].law;
        let mut literals = Vec::new();
        if law == Law::Literal {
            let words = self.model.literals.words.iter();
            literals.extend(words.filter(|it| forms.pattern.matches(it)).take(64).cloned());
        }
        let count = match law {
            Law::Example | Law::Seen => self.model.places[id].words.len(),
            Law::Among(other) => self.made.tracks[other].block.words.len(),
            _ => literals.len(),
        };
        if count == 0 {
            return Some(false);
        }
        let next = self.made.tracks[id].count as usize;
        let index = self.pick(id, 0, count as i128 - 1)? as usize;
        let word = match law {
            Law::Example => self.model.places[id].words[next % count].as_bytes(),
            Law::Seen => self.model.places[id].words[index].as_bytes(),
            Law::Among(other) => {
                &self.made.text[self.made.tracks[other].block.words[index].clone()]
            }
            _ => literals[index].as_bytes(),
        };
        let word = word.to_vec();
        self.write(&word).map(|()| true)
    }

    /// Returns whether the pattern may refuse the word, which only one of several runs can.
    fn spell(&mut self, id: Id, verb: Verb, forms: &Forms, is_again: bool) -> Option<bool> {
        let form = self.pick(id, 0, forms.alphabets.len() as i128 - 1)? as usize;
        let (runs, alphabets) = (&forms.pattern.forms[form], &forms.alphabets[form]);
        let (fewest, most) =
            runs.iter().fold((0, 0), |sum, run| (sum.0 + run.fewest, sum.1 + run.most));
        // Validators allow an empty line far more often than statements do.
        let has_empty_example = || self.model.places[id].words.iter().any(String::is_empty);
        let may_be_empty = verb == Verb::Line && (most == 0 || fewest == 0 && has_empty_example());
        let length = self.pick(id + LENGTH, fewest.max((!may_be_empty).into()), most.min(OPEN))?;
        if length > self.setup.room as i128 {
            return self.fail(Failure::TooLong);
        }
        let (column, mut spare, mut position, mut previous) =
            (self.column, length - fewest, 0, ' ');
        let mut later = most - fewest;
        for (run, alphabet) in runs.iter().zip(alphabets) {
            later -= run.most - run.fewest;
            let choices = Span { low: 0, high: spare.min(run.most - run.fewest) };
            let extra =
                choices.within(spare - later, spare).random(self.noises(id + LETTER).0.and(1));
            spare -= extra;
            for _ in 0..run.fewest + extra {
                self.column = if length > 1 { position } else { column };
                position += 1;
                let mut letter =
                    alphabet[self.pick(id + LETTER, 0, alphabet.len() as i128 - 1)? as usize];
                if is_again {
                    letter = *self.noises(id + LETTER).0.pick(alphabet);
                }
                // Judges trim lines, and solutions split them at spaces.
                if letter == ' ' && (previous == ' ' || position == length) {
                    letter = alphabet[0];
                }
                self.made.text.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
                previous = letter;
            }
        }
        self.column = column;
        Some(runs.len() > 1)
    }
}
