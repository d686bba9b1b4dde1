//! The one input that a program is run on.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use boj_cases::{Case, Group};
use boj_files::{CleanText, cannot_read, display_path, length_of, printable};
use boj_pipeline::{ArchiveChoice, CaseSupply, Environment};
use boj_workspace::ProblemId;

use crate::words::Fault;

const LARGEST_INPUT: u64 = 512 << 20;

pub struct ChosenInput {
    pub name: String,
    pub text: Vec<u8>,
    pub expected: Option<PathBuf>,
}

impl ChosenInput {
    /// What is on stdin, if that is asked for with `-`, or if nothing is named and something is piped in.
    pub fn piped(named: Option<&Path>) -> Result<Option<Self>> {
        if named.map_or(io::stdin().is_terminal(), |named| named != Path::new("-")) {
            return Ok(None);
        }
        let input = Self::read("stdin".to_owned(), CleanText::new(io::stdin()), None)?;
        Ok((named.is_some() || !input.text.is_empty()).then_some(input))
    }

    /// Whether this can only be the name of a case.
    pub fn is_case(named: &Path) -> bool {
        named != Path::new("-") && (!named.exists() || named.is_dir())
    }

    /// A file, a case by its name, or else the first sample.
    pub fn stored(cases: &CaseSupply<'_>, named: Option<&Path>) -> Result<Self> {
        let case = match named {
            Some(path) if !Self::is_case(path) => {
                return Self::open(display_path(path), path, None);
            }
            Some(name) => Some(cases.named(&name.to_string_lossy())?),
            None => cases.fixtures()?.into_iter().min_by_key(|it| it.group != Group::Samples),
        };
        Self::of_case(case)
    }

    pub fn of_case(case: Option<Case>) -> Result<Self> {
        let case = case.map(|case| case.files).context(Fault::NoInput)?;
        Self::open(printable(&case.name), &case.input, case.expected)
    }

    fn open(name: String, path: &Path, expected: Option<PathBuf>) -> Result<Self> {
        ensure!(length_of(path) <= LARGEST_INPUT, Fault::TooLarge(name, LARGEST_INPUT));
        Self::read(name, CleanText::open(path)?, expected)
    }

    /// A pipe or a device tells no size.
    fn read(name: String, source: impl Read, expected: Option<PathBuf>) -> Result<Self> {
        let mut text = Vec::new();
        let read = source.take(LARGEST_INPUT + 1).read_to_end(&mut text);
        let bytes = read.with_context(|| cannot_read(Path::new(&name)))? as u64;
        ensure!(bytes <= LARGEST_INPUT, Fault::TooLarge(name, LARGEST_INPUT));
        Ok(Self { name, text, expected })
    }
}

/// Inside a problem's folder, or with `--source`, a lone argument that names no problem is the input.
pub fn problem_and_input<'a>(
    env: &Environment,
    first: Option<&'a str>,
    second: Option<&'a Path>,
    has_source: bool,
) -> Result<(Option<ProblemId>, Option<&'a Path>)> {
    let Some(first) = first else { return Ok((None, None)) };
    let id = first.parse::<ProblemId>();
    let needs_none = has_source || env.current_problem().is_some();
    if !id.as_ref().is_ok_and(|id| env.has_folder(id)) && second.is_none() && needs_none {
        return Ok((None, Some(Path::new(first))));
    }
    Ok((Some(id?), second))
}

/// Only a case's name is looked up in the archive, so a missing one stops no other run.
pub fn archive_for(input: Option<&Path>) -> ArchiveChoice {
    match input.is_some_and(ChosenInput::is_case) {
        true => ArchiveChoice::Used(None),
        false => ArchiveChoice::Unused,
    }
}
