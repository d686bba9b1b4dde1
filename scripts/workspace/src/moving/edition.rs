//! The edition that an old solution is written in.

use std::path::Path;

use boj_files::read_manifest;
use toml::Value;

/// In tokens. It keeps a file of unclosed conditions from taking quadratic time.
const LONGEST_CONDITION: usize = 500;

/// What the manifest in `folder` says for its package, or else for its members.
pub fn edition_of_package(folder: &Path) -> Option<&'static str> {
    let manifest: Value = read_manifest(&folder.join("Cargo.toml")).ok()?;
    let own = manifest
        .get("package")
        .and_then(|it| it.get("edition").map_or(Some("2015"), Value::as_str));
    let year =
        own.or_else(|| manifest.get("workspace")?.get("package")?.get("edition")?.as_str())?;
    ["2015", "2018", "2021", "2024"].into_iter().find(|known| *known == year)
}

/// The edition that some phrase calls for, because the later ones or the earlier ones reject it.
pub fn edition_of_style(tokens: &[&str]) -> Option<&'static str> {
    let is_literal = |token: &str| token.starts_with(|c: char| c.is_ascii_digit() || c == '\'');
    let is_trait = |name: &str| ["Fn", "FnMut", "BufRead", "Iterator", "Write"].contains(&name);
    let defines_error =
        tokens.windows(2).any(|two| matches!(two, ["enum" | "struct" | "type", "Error"]));
    let needs = |at: usize| match tokens[at..] {
        ["try", "!", ..]
        | ["let" | "mut" | "fn", "async" | "await" | "dyn" | "try", ":" | "=" | "(", ..] => {
            Some("2015")
        }
        [".", ".", ".", end, ..] if is_literal(end) || end.starts_with("b'") => Some("2018"),
        ["Box", "<", "std", ":", ":", "error", ..] => Some("2018"),
        ["Box", "<", "Error", ">", ..] if !defines_error => Some("2018"),
        ["Box", "<", name, ..] | ["&", "mut", name, ..] | ["&", name, ..] if is_trait(name) => {
            Some("2018")
        }
        ["let" | "mut" | "fn" | "for" | "." | "(" | ",", "gen", ..] => Some("2021"),
        ["&", "&", "let", ..] => Some("2024"),
        ["if" | "while", "let", ref rest @ ..] if is_chain(rest) => Some("2024"),
        _ => None,
    };
    (0..tokens.len()).filter_map(needs).min()
}

/// Whether `&&` follows the value in the tokens after `if let`.
fn is_chain(tokens: &[&str]) -> bool {
    let (mut depth, mut is_value) = (0, false);
    for window in tokens.windows(3).take(LONGEST_CONDITION) {
        match window {
            ["{" | ";", ..] if depth == 0 && is_value => return false,
            ["(" | "[" | "{", ..] => depth += 1,
            [")" | "]" | "}", ..] => depth -= 1,
            // The value itself may start with `&&`.
            ["=", ..] if depth == 0 => is_value = true,
            _ => {}
        }
        if depth == 0 && is_value && window[0] != "=" && window[1..] == ["&", "&"] {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_chain_needs_2024() {
        for (code, is_chain) in [
            ("if let Some(y) = f(a) && y > 0 {}", true),
            ("while let P { a: 1..=2 } = v[0] && b {}", true),
            ("if a && let Some(_) = b {}", true),
            ("if let Some(&&y) = &&x { a && b }", false),
            ("if let Some(y) = f(a && b) { y && c }", false),
        ] {
            assert_eq!(edition_of_style(&boj_files::tokens(code)), is_chain.then_some("2024"));
        }
    }
}
