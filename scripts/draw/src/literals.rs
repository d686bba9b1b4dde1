//! The constants in a validator's source, which often are the bounds and words that it checks for.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Literals {
    pub numbers: BTreeSet<i128>,
    pub letters: BTreeSet<char>,
    pub words: BTreeSet<String>,
}

impl Literals {
    pub fn of(source: &str) -> Self {
        let mut found = Self::default();
        for line in source.lines() {
            let mut rest = line.trim();
            let mut before = ' ';
            while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with("//")) {
                let end_of = |ends: &dyn Fn(char) -> bool| rest[1..].find(ends).map(|at| at + 1);
                let length = match first {
                    '"' | '\'' => end_of(&|it| it == first).map_or(1, |end| end + 1),
                    _ if first.is_ascii_alphanumeric() => {
                        end_of(&|it| !it.is_ascii_alphanumeric() && !"_'".contains(it))
                            .unwrap_or(rest.len())
                    }
                    _ => first.len_utf8(),
                };
                let token = &rest[..length];
                let inner = token.get(1..length - 1).filter(|it| !it.contains(['\\', '%']));
                match (first, inner) {
                    ('\'', Some(inner)) if inner.len() == 1 => found.letters.extend(inner.chars()),
                    // Those in a call are names and messages.
                    ('"', Some(inner))
                        if before == '=' || !line.contains('(') && !line.starts_with('#') =>
                    {
                        found.words.insert(inner.to_owned());
                    }
                    ('0'..='9', _) => {
                        let digits = token.replace(['_', '\''], "");
                        let digits = digits.trim_end_matches(char::is_alphabetic);
                        let number =
                            digits.parse().ok().or(digits.parse::<f64>().ok().map(|it| it as i128));
                        found.numbers.extend(number.filter(|&it: &i128| it <= u64::MAX.into()));
                    }
                    _ => {}
                }
                (before, rest) = (first, rest[length..].trim_start());
            }
        }
        found
    }
}
