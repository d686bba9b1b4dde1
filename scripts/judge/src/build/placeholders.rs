//! Fills the `{name}`s in a language's commands.

use std::ffi::OsString;

#[derive(Clone, Debug, Default)]
pub(crate) struct Placeholders(Vec<(&'static str, OsString)>);

impl Placeholders {
    pub fn with(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.0.push((name, value.into()));
        self
    }

    /// A value is never searched again, so a path may hold braces.
    pub fn fill(&self, command: &[String]) -> Vec<OsString> {
        command.iter().map(|word| self.fill_word(word)).collect()
    }

    fn fill_word(&self, word: &str) -> OsString {
        let mut pieces = word.split('{');
        let mut filled = OsString::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let (name, rest) = piece.split_once('}').unwrap_or_default();
            let known = self.0.iter().find(|(known, _)| *known == name);
            let (value, rest) = known.map_or(("{".as_ref(), piece), |(_, value)| (&**value, rest));
            filled.push(value);
            filled.push(rest);
        }
        filled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_names_are_filled_and_only_once() {
        let placeholders = Placeholders::default().with("a", "{b}").with("b", "2");
        assert_eq!(placeholders.fill_word("-x{a}/{b}{c}{"), "-x{b}/2{c}{");
    }
}
