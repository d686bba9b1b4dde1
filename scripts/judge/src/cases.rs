//! Finds the pairs of files that make a folder's cases.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use boj_files::{Fingerprint, printable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
}

/// Whether every input needs an expected file. A checker or an interactor may do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    Required,
    Optional,
}

#[derive(Clone, Copy)]
enum Role {
    Input,
    Expected,
}

/// Pairs each `NAME.in` with `NAME.out` or `NAME.ans`, in natural order. A file that lacks its
/// partner is an error. An empty or missing folder has no cases.
pub fn find_cases(folder: &Path, answers: Answers) -> Result<Vec<Case>> {
    let unreadable = || format!("cannot read the cases in {}", shown(folder));
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(unreadable)?,
    };
    let mut pairs: BTreeMap<String, [Option<PathBuf>; 2]> = BTreeMap::new();
    for entry in entries {
        let entry = entry.with_context(unreadable)?;
        let Some((name, role)) = classify(&entry.file_name().to_string_lossy()) else { continue };
        let path = entry.path();
        if !entry.file_type().is_ok_and(|kind| kind.is_file()) && !path.is_file() {
            bail!("{} is named like a case, but is no file", shown(&path));
        }
        match &mut pairs.entry(name).or_default()[role as usize] {
            Some(rival) if Fingerprint::of_file(rival)? != Fingerprint::of_file(&path)? => {
                bail!("{} and {} differ; keep one of them", shown(rival), shown(&path))
            }
            place => *place = Some(path),
        }
    }
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_by(|(left, _), (right, _)| natural_order(left, right));
    pairs
        .into_iter()
        .map(|(name, [input, expected])| pair(name, input, expected, answers))
        .collect()
}

fn pair(
    name: String,
    input: Option<PathBuf>,
    expected: Option<PathBuf>,
    answers: Answers,
) -> Result<Case> {
    let stem = || printable(&name);
    let Some(input) = input else {
        bail!("{} has no input: {}.in is missing", shown(&expected.unwrap_or_default()), stem());
    };
    if expected.is_none() && answers == Answers::Required {
        bail!("{} has no expected output: add {1}.out or {1}.ans", shown(&input), stem());
    }
    Ok(Case { name, input, expected })
}

/// Hidden files are editors' and archivers' litter. Notepad appends `.txt` unasked.
fn classify(file_name: &str) -> Option<(String, Role)> {
    let (name, extension) = file_name.strip_suffix(".txt").unwrap_or(file_name).rsplit_once('.')?;
    let role = match extension.to_ascii_lowercase().as_str() {
        "in" => Role::Input,
        "out" | "ans" => Role::Expected,
        _ => return None,
    };
    (!file_name.starts_with('.')).then(|| (name.to_owned(), role))
}

pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Orders names as people count: `n_2` comes before `n_10`.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    /// A number sorts where the digits do, then by its length and its digits.
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| {
            let digits = &piece[piece.iter().take_while(|&&byte| byte == b'0').count()..];
            (if piece[0].is_ascii_digit() { b'0' } else { piece[0] }, digits.len(), digits)
        })
    }
    pieces(left).cmp(pieces(right)).then_with(|| left.cmp(right))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names_in(files: &[&str], answers: Answers) -> Result<Vec<String>> {
        let folder = tempfile::tempdir()?;
        files.iter().try_for_each(|file| fs::write(folder.path().join(file), file))?;
        Ok(find_cases(folder.path(), answers)?.into_iter().map(|case| case.name).collect())
    }

    #[test]
    fn numbers_are_ordered_by_value() {
        let names =
            ["", "01", "1", "1a", "2", "10", "99999999999999999999999", "a", "a2", "a10", "예"];
        for (at, left) in names.iter().enumerate() {
            assert!(
                names[at + 1..].iter().all(|right| natural_order(left, right).is_lt()),
                "{left}"
            );
        }
    }

    #[test]
    fn pairs_are_found_among_other_files() {
        let files = ["10.in", "10.ans", "2.a.IN", "2.a.out.txt", "._10.in", "notes.txt", "10.in~"];
        assert_eq!(names_in(&files, Answers::Required).unwrap(), ["2.a", "10"]);
        assert_eq!(names_in(&["a.in"], Answers::Optional).unwrap(), ["a"]);
    }

    #[test]
    fn two_different_answers_are_refused() {
        let error = names_in(&["a.in", "a.out", "a.ans"], Answers::Required).unwrap_err();
        assert!(error.to_string().ends_with("differ; keep one of them"), "{error}");
    }
}
