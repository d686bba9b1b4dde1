//! Rewrites rustc's and a panic's places in `Main.rs` as places in the user's own files.

use std::path::Path;

use boj_bundle::Bundle;
use boj_files::display_path;

/// The name that a bundle is built under.
pub(crate) const BUNDLE_NAME: &str = "Main.rs";

pub(crate) fn relocate(text: &str, bundle: &Bundle) -> String {
    relocate_with(text, |line| bundle.origin(line))
}

fn relocate_with<'a>(text: &str, origin: impl Fn(usize) -> Option<(&'a Path, usize)>) -> String {
    let mut quotes_bundle = false;
    let mut result = String::new();
    for line in text.split_inclusive('\n') {
        if ["--> ", "::: "].iter().any(|arrow| line.trim_start().starts_with(arrow)) {
            quotes_bundle = line.contains(BUNDLE_NAME);
        }
        let rewritten = match rewrite_place(line, &origin) {
            None if quotes_bundle => rewrite_gutter(line, &origin),
            rewritten => rewritten,
        };
        result += rewritten.as_deref().unwrap_or(line);
    }
    result
}

/// `Main.rs:12:5` anywhere in the line.
fn rewrite_place<'a>(
    line: &str,
    origin: impl Fn(usize) -> Option<(&'a Path, usize)>,
) -> Option<String> {
    let (before, after) = line.split_once(BUNDLE_NAME)?;
    let (number, rest) = leading_number(after.strip_prefix(':')?)?;
    let (path, number) = origin(number)?;
    // A backtrace gives the folder that it was built in, too.
    let before = match before.find("at ").filter(|_| before.ends_with(['/', '\\'])) {
        Some(at) => &before[..at + "at ".len()],
        None => before,
    };
    Some(format!("{before}{}:{number}{rest}", display_path(path)))
}

/// The `12 |` before a quoted line, or the `12 +` of a suggestion.
fn rewrite_gutter<'a>(
    line: &str,
    origin: impl Fn(usize) -> Option<(&'a Path, usize)>,
) -> Option<String> {
    let (number, rest) = leading_number(line.trim_start())?;
    let width = line.len() - rest.len();
    let (_, number) = origin(number)?;
    let is_gutter = [" |", " +", " -", " ~"].iter().any(|mark| rest.starts_with(mark));
    is_gutter.then(|| format!("{number:>width$}{rest}"))
}

pub(crate) fn leading_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_gets_its_own_path_and_numbers() {
        let origin =
            |line: usize| (100..200).contains(&line).then(|| (Path::new("a.rs"), line - 99));
        let before =
            "  --> Main.rs:102:5\n102 | x\n  --> std.rs:102:1\n102 | y\nat Main.rs:300:1\n";
        let after = "  --> a.rs:3:5\n  3 | x\n  --> std.rs:102:1\n102 | y\nat Main.rs:300:1\n";
        assert_eq!(relocate_with(before, origin), after);
    }
}
