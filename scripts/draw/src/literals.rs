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
        for line in source.lines().map(|line| line.split("//").next().unwrap_or_default()) {
            // The strings in a call are names and messages.
            let is_list = !line.contains('(') && !line.starts_with('#');
            for parts in Vec::from_iter(line.split('"')).chunks(2) {
                let (code, word) = (parts[0], parts.get(1).filter(|it| !it.contains(['\\', '%'])));
                let word = word.filter(|_| is_list || code.trim_end().ends_with('='));
                found.words.extend(word.map(|it| it.to_string()));
                found
                    .letters
                    .extend(code.split('\'').skip(1).step_by(2).flat_map(str::parse::<char>));
                let tokens = code.split(|it: char| !it.is_alphanumeric() && !"_'".contains(it));
                found.numbers.extend(tokens.filter_map(number));
            }
        }
        found
    }
}

/// Such as `1e9`, `200'000` or `5LL`.
fn number(token: &str) -> Option<i128> {
    token.chars().next().filter(char::is_ascii_digit)?;
    let digits = token.trim_end_matches(char::is_alphabetic).replace(['_', '\''], "");
    let number = digits.parse().ok().or(digits.parse::<f64>().ok().map(|it| it as i128));
    number.filter(|&it| it <= u64::MAX.into())
}
