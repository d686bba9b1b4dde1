//! A new pair of files in a fixture folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use boj_files::{CleanText, create_new, decode_text};
use boj_judge::{Case, find_cases, is_case_name_taken};

use crate::Fault;

#[derive(Clone, Copy, Debug)]
pub enum FixtureName<'a> {
    Exactly(&'a str),
    /// The first free name of `STEM_1`, `STEM_2` and so on.
    Numbered(&'a str),
}

impl FixtureName<'_> {
    /// The name that a fixture would get in `folder`, if it can be had.
    pub fn resolve(self, folder: &Path) -> Result<String> {
        let is_free = |name: &str| {
            ["in", "out", "ans"].iter().all(|end| !folder.join(format!("{name}.{end}")).exists())
                && !is_case_name_taken(folder, name)
        };
        match self {
            Self::Exactly(name) => {
                let name = name.strip_suffix(".in").unwrap_or(name);
                check_portable(name)?;
                let name = name.to_owned();
                ensure!(is_free(&name), Fault::CaseExists { folder: folder.to_owned(), name });
                Ok(name)
            }
            Self::Numbered(stem) => {
                let mut names = (1..).map(|number: u64| format!("{stem}_{number}"));
                Ok(names.find(|name| is_free(name)).unwrap_or_default())
            }
        }
    }
}

/// Writes `NAME.in`, and `NAME.out` if there is an expected output. Returns the former's path.
pub fn add_fixture(
    folder: &Path,
    name: FixtureName<'_>,
    input: &str,
    expected: Option<&str>,
) -> Result<PathBuf> {
    let name = name.resolve(folder)?;
    let input_path = folder.join(format!("{name}.in"));
    let clean = |text: &str| CleanText::new(text.as_bytes()).into_bytes();
    create_new(&input_path, clean(input)?)?;
    if let Some(expected) = expected {
        create_new(&folder.join(format!("{name}.out")), clean(expected)?)
            .inspect_err(|_| drop(fs::remove_file(&input_path)))?;
    }
    Ok(input_path)
}

/// Text that was copied from a web page has no-break spaces where the judge's data has plain ones.
pub fn plain_spaces(text: &str) -> String {
    text.replace('\u{a0}', " ")
}

/// The input file of the fixture that holds exactly `input` already.
pub fn fixture_with_input(folder: &Path, input: &str) -> Option<PathBuf> {
    let mut inputs = find_cases(folder).found.into_iter().map(|case| case.input);
    inputs.find(|path| holds(path, input, Likeness::Exact))
}

/// Adds each input with its output, unless a fixture holds both already. No fixture stands for two
/// samples. Returns how many were added.
pub fn add_samples(folder: &Path, samples: &[(String, String)]) -> Result<usize> {
    let (mut fixtures, mut missing) = (find_cases(folder).found, Vec::from_iter(samples));
    for likeness in [Likeness::Exact, Likeness::Trimmed] {
        missing.retain(|(input, output)| {
            let is_it = |case: &Case| {
                let answers = |path: &Path| holds(path, output, Likeness::Trimmed);
                holds(&case.input, input, likeness) && case.expected.as_deref().is_none_or(answers)
            };
            fixtures.iter().position(is_it).map(|at| fixtures.remove(at)).is_none()
        });
    }
    for (input, output) in &missing {
        add_fixture(folder, FixtureName::Numbered("sample"), input, Some(output))?;
    }
    Ok(missing.len())
}

#[derive(Clone, Copy)]
enum Likeness {
    Exact,
    /// Editors trim the ends of lines.
    Trimmed,
}

fn holds(path: &Path, text: &str, likeness: Likeness) -> bool {
    // UTF-16 and CRLF can make a file four times as long as its text; longer ones are not read.
    let is_short = fs::metadata(path).is_ok_and(|file| file.len() <= 4 * text.len() as u64 + 1024);
    let bytes = is_short.then(|| fs::read(path).ok()).flatten();
    let saved = bytes.and_then(|bytes| decode_text(&bytes, "").ok());
    saved.is_some_and(|saved| match likeness {
        Likeness::Exact => saved.lines().eq(text.lines()),
        Likeness::Trimmed => trimmed_lines(&saved).eq(trimmed_lines(text)),
    })
}

fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end().lines().map(str::trim_end)
}

/// Fixtures are committed, so a name must be a file name on every system.
fn check_portable(name: &str) -> Result<()> {
    let device = name.split('.').next().unwrap_or_default().to_uppercase();
    let is_device = matches!(&*device, "CON" | "PRN" | "AUX" | "NUL")
        || matches!(
            device.as_bytes(),
            [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']
        );
    let is_reserved = |character: char| character.is_control() || "/\\:*?\"<>|".contains(character);
    let is_odd = device.is_empty() || is_device || name.contains(is_reserved) || name.len() > 200;
    ensure!(!is_odd, Fault::UnportableName(name.to_owned()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_inside_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["", "../x", "a/b", "a\\b", ".hidden", "nul", "com1.a", "a\nb", "a:b"] {
            assert!(FixtureName::Exactly(name).resolve(folder.path()).is_err(), "{name}");
        }
        assert_eq!(FixtureName::Exactly("반례 1").resolve(folder.path()).unwrap(), "반례 1");
    }

    #[test]
    fn no_sample_is_dropped_and_none_is_added_twice() {
        let folder = tempfile::tempdir().unwrap();
        let samples = [("a\n", "1"), ("a \n", "1"), ("a\n", "2"), ("", "0"), ("\n", "0")];
        let samples = samples.map(|(input, output)| (input.to_owned(), output.to_owned()));
        assert_eq!(add_samples(folder.path(), &samples[1..2]).unwrap(), 1);
        assert_eq!(add_samples(folder.path(), &samples).unwrap(), 4);
        assert_eq!(add_samples(folder.path(), &samples).unwrap(), 0);
    }

    #[test]
    fn numbering_skips_half_a_pair() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("case_1.ans"), "").unwrap();
        let path = add_fixture(folder.path(), FixtureName::Numbered("case"), "1", Some("2\r\n"));
        assert_eq!(fs::read_to_string(path.unwrap()).unwrap(), "1\n");
        assert_eq!(fs::read_to_string(folder.path().join("case_2.out")).unwrap(), "2\n");
    }
}
