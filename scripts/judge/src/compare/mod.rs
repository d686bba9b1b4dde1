//! Compares an output with the expected text, holding neither in memory.

mod excerpt;
mod kattis;
mod number;
mod scan;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use boj_files::{CleanText, cannot_read};

pub use kattis::DefaultValidator;
pub(crate) use scan::Rule;

use crate::Verdict;
use crate::ruling::Ruling;
use crate::words::{Fault, Remark};
use excerpt::Place;
use scan::Part;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LetterCase {
    #[default]
    Exact,
    Any,
}

pub(crate) fn compare(
    expected: &Path,
    output: &Path,
    rule: Rule,
    letter_case: LetterCase,
) -> Result<Ruling> {
    let failed = || Fault::CannotCompare(expected.into());
    let scan = |letter_case: LetterCase| {
        let (wanted, got) = (CleanText::open(expected)?, open_output(output)?);
        let mismatch = match letter_case {
            LetterCase::Exact => scan::first_mismatch(wanted, got, rule),
            LetterCase::Any => scan::first_mismatch(lowercase(wanted), lowercase(got), rule),
        };
        mismatch.with_context(failed)
    };
    let Some(mismatch) = scan(letter_case)? else { return Ok(Ruling::accepted()) };
    let wanted = Place::find(CleanText::open(expected)?, mismatch.expected).with_context(failed)?;
    let got = Place::find(open_output(output)?, mismatch.output).with_context(failed)?;
    let (reason, remark) = match mismatch.part {
        Part::Spacing => (excerpt::describe_spacing(&wanted, &got), None),
        Part::Token => excerpt::describe_tokens(&wanted, &got),
    };
    // Kattis has no presentation error, and a package's own flags decide on letter case.
    let (is_kattis, is_token) = (matches!(rule, Rule::Kattis(_)), mismatch.part == Part::Token);
    let verdict = if is_kattis || is_token { Verdict::Wa } else { Verdict::Pe };
    let is_case = is_token && !is_kattis && scan(LetterCase::Any)?.is_none();
    let remark = remark.or(is_case.then_some(Remark::LetterCase));
    let difference = Some(excerpt::difference(&wanted, &got));
    Ok(Ruling { remark, difference, ..Ruling::new(verdict, reason) })
}

/// On Windows most runtimes print CRLF where, on the judge, they would print LF.
fn open_output(path: &Path) -> Result<Box<dyn BufRead>> {
    let file = File::open(path).with_context(|| cannot_read(path))?;
    Ok(match cfg!(windows) {
        true => Box::new(CleanText::new(file)),
        false => Box::new(BufReader::with_capacity(1 << 16, file)),
    })
}

fn lowercase(text: impl Read) -> impl BufRead {
    struct Lowercase<R>(R);

    impl<R: Read> Read for Lowercase<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer).inspect(|&length| buffer[..length].make_ascii_lowercase())
        }
    }
    BufReader::new(Lowercase(text))
}
