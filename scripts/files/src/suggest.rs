//! Help with a mistyped name.

use crate::{printable, words};

/// The end of an error message that offers the nearest of `known`, or nothing if none is near.
pub fn did_you_mean(typed: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let typed = typed.to_lowercase();
    let allowed = (typed.chars().count() / 3).max(1);
    known
        .into_iter()
        .filter_map(|name| {
            let name = name.as_ref();
            let distance = strsim::damerau_levenshtein(&typed, &name.to_lowercase());
            let extends = typed.len() >= 3 && (name.starts_with(&typed) || typed.starts_with(name));
            (distance <= allowed || extends).then(|| (distance, printable(name)))
        })
        .min()
        .map_or_else(String::new, |(_, name)| words::offer(&name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_name_is_offered() {
        assert_eq!(did_you_mean("9636", ["2580", "9663"]), "; did you mean `9663`?");
        assert_eq!(did_you_mean("time", ["title", "time-limit"]), "; did you mean `time-limit`?");
        assert_eq!(did_you_mean("1000", ["2580", "9663"]), "");
    }
}
