//! Users' text: decoded as their editors saved it, and shown without steering the terminal.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs::{EUC_KR, Encoding, UTF_8};

/// Reads a source file or manifest, which must be UTF-8. Drops a byte-order mark and turns CRLF
/// into LF, as rustc does. Any other encoding is an error that names it.
pub fn read_source(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    if Encoding::for_bom(&bytes).is_some_and(|(encoding, _)| encoding != UTF_8) {
        bail!("{} is saved as UTF-16; save it as UTF-8", path.display());
    }
    decode_text(&bytes, &path.display().to_string())
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, to text with LF line ends and no mark.
/// `origin` names the text in errors.
pub fn decode_text(bytes: &[u8], origin: &str) -> Result<String> {
    let (text, encoding, malformed) = UTF_8.decode(bytes);
    if !malformed {
        return Ok(text.replace("\r\n", "\n"));
    }
    let readable = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
    let line = readable.matches('\n').count() + 1;
    if encoding == UTF_8 && !EUC_KR.decode_without_bom_handling(bytes).1 {
        bail!("{origin}:{line}: this is saved as CP949 (EUC-KR); save it as UTF-8");
    }
    bail!("{origin}:{line}: this is not valid {}; save it as UTF-8", encoding.name())
}

/// Whether Rust source may use the crate `name`: it has `name::`, `use name` or `crate name`.
pub fn mentions_crate(source: &str, name: &str) -> bool {
    let name = name.replace('-', "_");
    let in_word = |character: char| character.is_alphanumeric() || character == '_';
    source.match_indices(&name).any(|(at, _)| {
        let (before, after) = (&source[..at], &source[at + name.len()..]);
        let imported = ["use", "crate"].iter().any(|word| before.trim_end().ends_with(word));
        !before.ends_with(in_word)
            && !after.starts_with(in_word)
            && (imported || after.trim_start().starts_with("::"))
    })
}

/// Escapes every character that a terminal would obey or hide, line breaks included.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let invisible = matches!(
            character,
            '\u{a0}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}' | '\u{3000}' | '\u{feff}'
        );
        if character.is_control() || invisible {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_carriage_returns_go() {
        assert_eq!(decode_text(b"\xef\xbb\xbfa\r\nb", "x").unwrap(), "a\nb");
        assert_eq!(decode_text(b"\xff\xfea\0\r\0\n\0", "x").unwrap(), "a\n");
    }

    #[test]
    fn cp949_is_named_with_its_line() {
        let error = decode_text(&EUC_KR.encode("fn main() {}\n// 풀이").0, "a.rs").unwrap_err();
        assert!(error.to_string().starts_with("a.rs:2: this is saved as CP949"), "{error}");
    }

    #[test]
    fn escapes_spare_korean() {
        assert_eq!(printable("스도쿠\x1b[2J\n\u{202e}"), "스도쿠\\u{1b}[2J\\n\\u{202e}");
    }
}
