//! A new pair of files in a fixture folder.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use boj_files::{CleanText, create_new, create_together, files_under, read_text};
use boj_judge::{Case, Check, find_cases, is_case_name_taken};

use crate::Fault;

#[derive(Clone, Copy, Debug)]
pub enum FixtureName<'a> {
    Exactly(&'a str),
    /// The first free name of `STEM_1`, `STEM_2` and so on.
    Numbered(&'a str),
}

/// The texts of a fixture that is to be written.
#[derive(Clone, Debug)]
pub struct Sample {
    pub input: String,
    pub expected: Option<String>,
    pub check: Check,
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
                ensure!(is_free(&name), Fault::CaseExists(folder.to_owned(), name));
                Ok(name)
            }
            Self::Numbered(stem) => Ok(free_names(folder, stem).next().unwrap_or_default()),
        }
    }
}

/// `STEM_1` and so on, but for each number that a file of that stem has in any layout.
fn free_names(folder: &Path, stem: &str) -> impl Iterator<Item = String> {
    let mut taken = BTreeSet::new();
    for file in files_under(folder) {
        let name = file.strip_prefix(folder).unwrap_or(&file).to_string_lossy().to_lowercase();
        let numbers = name.split(|it: char| !it.is_ascii_digit()).flat_map(str::parse::<u64>);
        taken.extend(numbers.filter(|_| name.contains(stem)));
    }
    (1..).filter(move |number| !taken.contains(number)).map(move |it| format!("{stem}_{it}"))
}

/// Writes `NAME.in`, with its `NAME.out` and its marker if it has them. Returns the first's path.
pub fn add_fixture(folder: &Path, name: FixtureName<'_>, sample: &Sample) -> Result<PathBuf> {
    write(folder, &name.resolve(folder)?, sample)
}

fn write(folder: &Path, name: &str, Sample { input, expected, check }: &Sample) -> Result<PathBuf> {
    let path = folder.join(format!("{name}.in"));
    let mut files = Vec::from_iter(check.marker(&path).map(|marker| (marker, Vec::new())));
    files.push((path.clone(), clean(input)?));
    files.extend(
        expected.as_deref().map(clean).transpose()?.map(|text| (path.with_extension("out"), text)),
    );
    create_together(&files).map(|()| path)
}

fn clean(text: &str) -> Result<Vec<u8>> {
    Ok(CleanText::new(text.as_bytes()).into_bytes()?)
}

/// Text that was copied from a web page has no-break spaces where the judge's data has plain ones.
pub fn plain_spaces(text: &str) -> String {
    text.replace('\u{a0}', " ")
}

/// The input file of the fixture that holds exactly `input` already.
pub fn fixture_with_input(folder: &Path, input: &str) -> Option<PathBuf> {
    let mut inputs = find_cases(folder).found.into_iter().map(|case| case.input);
    inputs.find(|path| read(path, input.len()).is_some_and(|it| it.lines().eq(input.lines())))
}

/// Adds each sample that no fixture holds yet. No fixture stands for two samples. Returns how many
/// were added.
pub(crate) fn add_samples(folder: &Path, samples: &[Sample]) -> Result<usize> {
    let Some(longest) = samples.iter().map(|it| it.input.len()).max() else { return Ok(0) };
    let mut stored: HashMap<String, Vec<(String, Case)>> = HashMap::new();
    for case in find_cases(folder).found {
        let Some(input) = read(&case.input, longest) else { continue };
        stored.entry(trimmed(&input)).or_default().push((input, case));
    }
    let (mut missing, mut halves) = (Vec::from_iter(samples), Vec::new());
    // Editors trim the ends of lines, but a fixture that is the very same has the first claim.
    for must_be_same in [true, false] {
        missing.retain(|sample| {
            let is_it = |(input, case): &(String, Case)| {
                (!must_be_same || input.lines().eq(sample.input.lines())) && sample.agrees(case)
            };
            let Some(alike) = stored.get_mut(&trimmed(&sample.input)) else { return true };
            let Some(at) = alike.iter().position(is_it) else { return true };
            let (_, case) = alike.remove(at);
            // A command that was stopped may have left the input alone.
            let is_half = case.name.starts_with("sample_") && case.expected.is_none();
            let answer = sample.expected.as_ref().filter(|_| is_half && case.check == Check::Full);
            halves.extend(answer.map(|answer| (case.input.with_extension("out"), answer)));
            false
        });
    }
    for (path, answer) in &halves {
        create_new(path, clean(answer)?)?;
    }
    for (sample, name) in missing.iter().zip(free_names(folder, "sample")) {
        write(folder, &name, sample)?;
    }
    Ok(missing.len() + halves.len())
}

impl Sample {
    pub fn answered(input: &str, expected: &str) -> Self {
        Self { input: input.to_owned(), expected: Some(expected.to_owned()), check: Check::Full }
    }

    /// An answer that is not sure to the letter gives way to the one that is stored.
    fn agrees(&self, case: &Case) -> bool {
        match (&self.expected, &case.expected, self.check) {
            (Some(answer), Some(path), Check::Full) => {
                read(path, answer.len()).is_some_and(|stored| trimmed(&stored) == trimmed(answer))
            }
            _ => true,
        }
    }
}

/// The text of a file, unless it is too long to be one of `length` bytes.
fn read(path: &Path, length: usize) -> Option<String> {
    // UTF-16 and CRLF can make a file four times as long as its text.
    fs::metadata(path).ok().filter(|file| file.len() <= 4 * length as u64 + 1024)?;
    read_text(path).ok()
}

fn trimmed(text: &str) -> String {
    Vec::from_iter(text.trim_end().lines().map(str::trim_end)).join("\n")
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
        let samples = samples.map(|(input, output)| Sample::answered(input, output));
        assert_eq!(add_samples(folder.path(), &samples[1..2]).unwrap(), 1);
        assert_eq!(add_samples(folder.path(), &samples).unwrap(), 4);
        assert_eq!(add_samples(folder.path(), &samples).unwrap(), 0);

        fs::remove_file(folder.path().join("sample_4.out")).unwrap();
        assert_eq!(add_samples(folder.path(), &samples).unwrap(), 1);
        assert_eq!(fs::read_to_string(folder.path().join("sample_4.out")).unwrap(), "0\n");
    }

    #[test]
    fn thousands_of_samples_each_get_a_name() {
        let folder = tempfile::tempdir().unwrap();
        let samples = Vec::from_iter((1..=2000).map(|it| Sample::answered("1", &it.to_string())));
        assert_eq!(add_samples(folder.path(), &samples).unwrap(), 2000);
        assert_eq!(fs::read_to_string(folder.path().join("sample_2000.out")).unwrap(), "2000\n");
    }

    #[test]
    fn numbering_skips_half_a_pair() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("case_1.ans"), "").unwrap();
        let sample = Sample::answered("1", "2\r\n");
        let path = add_fixture(folder.path(), FixtureName::Numbered("case"), &sample);
        assert_eq!(fs::read_to_string(path.unwrap()).unwrap(), "1\n");
        assert_eq!(fs::read_to_string(folder.path().join("case_2.out")).unwrap(), "2\n");
    }
}
