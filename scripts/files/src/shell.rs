//! Words for the commands that the tool prints, so that pasting one runs it and nothing else.

use std::env;
use std::ffi::OsStr;

use crate::printable::is_hidden;

/// How the user starts this tool. In a checkout, `boj` may not be installed.
pub fn tool() -> &'static str {
    let through_cargo = env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "boj-cli");
    if through_cargo { "cargo boj" } else { "boj" }
}

/// `word` as one argument for the user's shell. The result is printable as it is.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    // Git Bash sets `MSYSTEM`.
    if cfg!(windows) && env::var_os("MSYSTEM").is_none() { windows(&word) } else { posix(&word) }
}

/// `--NAME VALUE`, joined by `=` if the value would be taken for an option.
pub fn shell_option(name: &str, value: impl AsRef<OsStr>) -> String {
    let joint = if value.as_ref().as_encoded_bytes().starts_with(b"-") { '=' } else { ' ' };
    format!("--{name}{joint}{}", shell_word(value))
}

fn is_plain(word: &str, marks: &str) -> bool {
    !word.is_empty() && word.chars().all(|it: char| it.is_alphanumeric() || marks.contains(it))
}

fn posix(word: &str) -> String {
    if is_plain(word, "_-+./:") {
        return word.to_owned();
    }
    let escape = |character: char| match character {
        // The backslash stands outside the quotes for fish, which reads escapes inside them.
        '\'' | '\\' => format!("'\\{character}'"),
        _ if is_hidden(character) => {
            let bytes = character.to_string().into_bytes().into_iter();
            format!("'$'{}''", String::from_iter(bytes.map(|byte: u8| format!("\\x{byte:02x}"))))
        }
        _ => character.to_string(),
    };
    format!("'{}'", String::from_iter(word.chars().map(escape)))
}

/// Double quotes suit both cmd and PowerShell. The escapes in them are PowerShell's, and are inert in cmd.
fn windows(word: &str) -> String {
    if is_plain(word, "_-+./:\\") {
        return word.to_owned();
    }
    let escape = |character: char| match character {
        '"' => "\"\"".to_owned(),
        '$' | '`' | '“' | '”' | '„' => format!("`{character}"),
        _ if is_hidden(character) => format!("$([char]{})", u32::from(character)),
        _ => character.to_string(),
    };
    // A program reads backslashes before the closing quote in pairs.
    let last_backslashes = &word[word.trim_end_matches('\\').len()..];
    format!("\"{}{last_backslashes}\"", String::from_iter(word.chars().map(escape)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn bash_reads_back_every_word() {
        let words =
            ["풀이/a.rs", "", "a $(echo b) `c`", "it's \\", "~", "*", "a\nb\u{202e}1", "!x"];
        for word in words {
            let quoted = posix(word);
            assert_eq!(crate::printable(&quoted), quoted);
            let script = format!("printf '<%s>' {quoted}");
            let echo = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
            assert_eq!(String::from_utf8(echo.stdout).unwrap(), format!("<{word}>"));
        }
    }

    #[test]
    fn windows_paths_are_quoted_only_as_needed() {
        assert_eq!(windows(r"C:\풀이\a.cpp"), r"C:\풀이\a.cpp");
        assert_eq!(windows("a&b c.py"), "\"a&b c.py\"");
        assert_eq!(windows("$(it's) & b"), "\"`$(it's) & b\"");
        assert_eq!(windows(r"my cases\"), r#""my cases\\""#);
    }
}
