//! Users' text, shown without steering the terminal.

/// Escapes every character that a terminal would obey or hide, line breaks included.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_hidden(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

pub(crate) fn is_hidden(character: char) -> bool {
    let is_invisible = matches!(
        character,
        '\u{a0}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{3000}' | '\u{feff}'
    );
    character.is_control() || is_invisible
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_spare_korean() {
        assert_eq!(printable("스도쿠\x1b[2J\n\u{202e}"), "스도쿠\\u{1b}[2J\\n\\u{202e}");
    }
}
