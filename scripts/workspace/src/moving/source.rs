//! An old file's text, and the problem that it names.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use boj_files::{decode_text, numbered_tokens};
use encoding_rs::EUC_KR;

use super::Reason;
use super::path::{NUMBERS, plain};
use crate::id::ProblemId;

pub const LARGEST_FILE: u64 = 16 << 20;
const HEADER_LINES: usize = 10;

/// How to read a file that is neither UTF-8 nor marked as UTF-16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legacy {
    Refuse,
    Cp949,
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Reason> {
    match fs::metadata(path).map_err(Reason::Unreadable)? {
        file if !file.is_file() => Err(Reason::NoFile),
        file if file.len() > LARGEST_FILE => Err(Reason::TooLarge),
        _ => fs::read(path).map_err(Reason::Unreadable),
    }
}

pub fn read(path: &Path, legacy: Legacy) -> Result<String, Reason> {
    let bytes = read_bytes(path)?;
    decode_text(&bytes, "").or_else(|_| {
        let korean = EUC_KR.decode_without_bom_handling_and_without_replacement(&bytes);
        let korean = korean.and_then(|text| decode_text(text.as_bytes(), "").ok());
        match korean.filter(|text| !text.contains('\0')) {
            Some(text) if legacy == Legacy::Cp949 => Ok(text),
            Some(_) => Err(Reason::MaybeCp949),
            None => Err(Reason::UnknownEncoding),
        }
    })
}

/// A macro or an import may supply `main` too.
pub fn has_main(tokens: &[&str]) -> bool {
    tokens.iter().any(|token| matches!(*token, "main" | "no_main"))
}

/// The problem that the comments at the top name, by its address or as `9663번`, if they name one.
pub fn problem_in_header(text: &str) -> Option<ProblemId> {
    let code_starts = numbered_tokens(text).first().map_or(usize::MAX, |&(line, _)| line);
    problem_in(text.lines().take(HEADER_LINES.min(code_starts - 1)))
}

/// The problem that the top of `folder`'s README names, and its heading, as BaekjoonHub writes them.
pub fn problem_in_readme(folder: &Path) -> Option<(u32, String)> {
    let text = read(&folder.join("README.md"), Legacy::Cp949).ok()?;
    let number = problem_in(text.lines().take(HEADER_LINES))?.number()?;
    Some((number, plain(text.lines().next()?.trim_end())))
}

fn problem_in<'a>(header: impl Iterator<Item = &'a str>) -> Option<ProblemId> {
    let is_gap = |character: char| character.is_whitespace() || "<>()[],\"".contains(character);
    let names_one = |word: &&str| word.ends_with('번') || word.contains('.') && word.contains('/');
    let words = header.flat_map(|line| line.split(is_gap));
    let words = words.map(|word| word.trim_matches(['/', '*', '!', '.', ':'])).filter(names_one);
    let is_problem = |id: &ProblemId| match id.number() {
        Some(number) => NUMBERS.contains(&number),
        None => id.is_on_known_site(),
    };
    let mut ids = BTreeSet::from_iter(words.filter_map(|it| it.parse().ok()).filter(is_problem));
    ids.pop_first().filter(|_| ids.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_counts_if_it_names_one_problem() {
        for (text, name) in [
            ("// 27323번, 직사각형\nfn main() {}", Some("27323")),
            ("/*\n * <https://www.acmicpc.net/problem/1000>\n */ use a;", Some("1000")),
            ("//boj.kr/1000 1000번, see https://blog.example/a/1\n", Some("1000")),
            ("// https://codeforces.com/contest/4/problem/A\n", Some("codeforces_4a")),
            ("// 1000번과 비슷한 1001번, 1002번\n", None),
            ("// 3번 틀림\nuse a;\n// verified: boj.kr/1000\n", None),
        ] {
            assert_eq!(problem_in_header(text).map(|id| id.to_string()).as_deref(), name, "{text}");
        }
    }
}
