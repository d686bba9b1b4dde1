//! testlib's patterns: alternatives, each a row of letter sets with counts.

/// A bound this high says only that the validator names none.
pub const OPEN: i128 = i32::MAX as i128;

pub struct Pattern {
    pub forms: Vec<Vec<Run>>,
}

#[derive(Clone)]
pub struct Run {
    /// Sorted.
    pub letters: Vec<char>,
    /// It takes all letters but those.
    pub is_negated: bool,
    pub fewest: i128,
    pub most: i128,
}

/// A letter, and whether a backslash came before it.
type Sign = (char, bool);

impl Pattern {
    pub fn parse(text: &[u8]) -> Self {
        let text = String::from_utf8_lossy(text);
        let (mut letters, mut signs) = (text.chars(), Vec::new());
        while let Some(letter) = letters.next() {
            match letter {
                '\\' => signs.extend(letters.next().map(|it| (it, true))),
                ' ' => {}
                _ => signs.push((letter, false)),
            }
        }
        Self { forms: forms_of(&signs) }
    }

    /// As in testlib, each run takes all that it can, and gives nothing back.
    pub fn matches(&self, word: &str) -> bool {
        self.forms.iter().any(|form| {
            let mut rest = word.chars().peekable();
            let mut takes = |run: &Run| {
                let taken = (0..run.most).take_while(|_| rest.next_if(|&it| run.has(it)).is_some());
                taken.count() as i128 >= run.fewest
            };
            form.iter().all(&mut takes) && rest.next().is_none()
        })
    }
}

impl Run {
    pub fn has(&self, letter: char) -> bool {
        self.letters.binary_search(&letter).is_ok() != self.is_negated
    }
}

fn forms_of(signs: &[Sign]) -> Vec<Vec<Run>> {
    let mut depth = 0;
    let alternatives = signs.split(|&sign| {
        depth += i32::from(sign == ('(', false)) - i32::from(sign == (')', false));
        sign == ('|', false) && depth == 0
    });
    let mut forms = Vec::new();
    for mut rest in alternatives {
        let mut runs = Vec::new();
        let tails = loop {
            match rest {
                [] => break vec![Vec::new()],
                // A group can only be the last part.
                [('(', false), inner @ .., (')', false)] => break forms_of(inner),
                _ => runs.push(take_run(&mut rest)),
            }
        };
        forms.extend(tails.iter().map(|tail| [&runs[..], tail].concat()));
    }
    forms
}

fn take_run(rest: &mut &[Sign]) -> Run {
    let set = take_part(rest, '[', ']');
    let (is_negated, mut set) = match set {
        [('[', false), ('^', false), inner @ .., _] => (true, inner),
        [('[', false), inner @ .., _] => (false, inner),
        _ => (false, set),
    };
    let mut letters = Vec::new();
    while let [(first, _), later @ ..] = set {
        let last;
        (last, set) = match later {
            [('-', false), (last, _), later @ ..] => (last, later),
            _ => (first, later),
        };
        letters.extend(*first..=*last);
    }
    letters.sort_unstable();
    letters.dedup();
    let has_count = matches!(rest, [('{' | '?' | '*' | '+', false), ..]);
    let count = if has_count { take_part(rest, '{', '}') } else { &[] };
    let number = |text: &str| text.trim_matches(['{', '}']).parse().unwrap_or(OPEN).min(OPEN);
    let (fewest, most) = match &*String::from_iter(count.iter().map(|sign| sign.0)) {
        "" => (1, 1),
        "?" => (0, 1),
        "*" => (0, OPEN),
        "+" => (1, OPEN),
        text => text
            .split_once(',')
            .map_or((number(text), number(text)), |(a, b)| (number(a), number(b))),
    };
    Run { letters, is_negated, fewest, most }
}

/// One sign, or all from `open` to `close`.
fn take_part<'a>(rest: &mut &'a [Sign], open: char, close: char) -> &'a [Sign] {
    let end = rest.iter().position(|&it| it == (close, false)).filter(|_| rest[0] == (open, false));
    let part;
    (part, *rest) = rest.split_at(end.unwrap_or(0) + 1);
    part
}
