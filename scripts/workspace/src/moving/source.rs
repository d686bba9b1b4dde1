//! An old solution's text: what its header says, its modules and its edition.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use boj_files::{decode_text, numbered_tokens, read_manifest};
use encoding_rs::EUC_KR;

use super::Reason;
use super::path::NUMBERS;
use crate::id::ProblemId;

pub const LARGEST_FILE: u64 = 16 << 20;
pub const MOST_MODULES: usize = 200;
const HEADER_LINES: usize = 10;

/// How to read a file that is neither UTF-8 nor marked as UTF-16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legacy {
    Refuse,
    Cp949,
}

pub fn read(path: &Path, legacy: Legacy) -> Result<String, Reason> {
    let bytes = match fs::metadata(path).map_err(Reason::Unreadable)? {
        file if !file.is_file() => return Err(Reason::NoFile),
        file if file.len() > LARGEST_FILE => return Err(Reason::TooLarge),
        _ => fs::read(path).map_err(Reason::Unreadable)?,
    };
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

pub fn tokens(text: &str) -> Vec<&str> {
    numbered_tokens(text).into_iter().map(|(_, token)| token).collect()
}

/// A macro or an import may supply `main` too.
pub fn has_main(tokens: &[&str]) -> bool {
    tokens.iter().any(|token| matches!(*token, "main" | "no_main"))
}

/// The problem that the comments at the top name, by its address or as `9663번`, if they name one.
pub fn problem_in_header(text: &str) -> Option<ProblemId> {
    let code_starts = numbered_tokens(text).first().map_or(usize::MAX, |&(line, _)| line);
    let header = text.lines().take(HEADER_LINES.min(code_starts - 1));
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

/// The files that `mod NAME;` brings into the program at `path`, by their paths from its folder.
pub fn modules(
    path: &Path,
    tokens: &[&str],
    legacy: Legacy,
) -> Result<Vec<(PathBuf, String)>, Reason> {
    let declared = |tokens: &[&str], within: &Path| -> Vec<PathBuf> {
        let declarations = tokens.windows(3).filter(|three| matches!(three, ["mod", _, ";"]));
        declarations.map(|three| within.join(three[1].trim_start_matches("r#"))).collect()
    };
    let (folder, mut found) = (path.parent().unwrap_or(path), Vec::new());
    let mut wanted = declared(tokens, Path::new(""));
    while let Some(module) = wanted.pop() {
        let file = [module.with_extension("rs"), module.join("mod.rs")]
            .into_iter()
            .find(|file| folder.join(file).exists() && file != Path::new("main.rs"))
            .unwrap_or(module.with_extension("rs"));
        if found.len() == MOST_MODULES {
            return Err(Reason::TooManyModules);
        }
        if found.iter().all(|(known, _)| *known != file) {
            let text = read(&folder.join(&file), legacy)
                .map_err(|reason| Reason::Module(file.clone(), reason.into()))?;
            wanted.extend(declared(&self::tokens(&text), &module));
            found.push((file, text));
        }
    }
    Ok(found)
}

/// The edition of the package whose manifest is in `folder`, unless it inherits one.
pub fn edition_of_package(folder: &Path) -> Option<String> {
    let manifest: toml::Table = read_manifest(&folder.join("Cargo.toml")).ok()?;
    let year = manifest.get("package")?.get("edition").map_or(Some("2015"), toml::Value::as_str)?;
    ["2015", "2018", "2021", "2024"].contains(&year).then(|| year.to_owned())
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
        _ => None,
    };
    (0..tokens.len()).filter_map(needs).min()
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
