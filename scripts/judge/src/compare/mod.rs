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

pub use excerpt::{Difference, Excerpt};
pub use kattis::DefaultValidator;
pub(crate) use scan::{Part, Rule};

use crate::words::{Fault, Reason, Remark};
use excerpt::Place;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LetterCase {
    #[default]
    Exact,
    Any,
}

/// The first thing that is wrong with an output.
pub(crate) struct Found {
    pub part: Part,
    pub reason: Reason,
    pub remark: Option<Remark>,
    pub difference: Difference,
}

pub(crate) fn compare(
    expected: &Path,
    output: &Path,
    rule: Rule,
    letter_case: LetterCase,
) -> Result<Option<Found>> {
    let failed = || Fault::CannotCompare(expected.into());
    let scan = |letter_case: LetterCase| {
        let (wanted, got) = (CleanText::open(expected)?, open_output(output)?);
        let mismatch = match letter_case {
            LetterCase::Exact => scan::first_mismatch(wanted, got, rule),
            LetterCase::Any => scan::first_mismatch(lowercase(wanted), lowercase(got), rule),
        };
        mismatch.with_context(failed)
    };
    let Some(mismatch) = scan(letter_case)? else { return Ok(None) };
    let wanted = Place::find(CleanText::open(expected)?, mismatch.expected).with_context(failed)?;
    let got = Place::find(open_output(output)?, mismatch.output).with_context(failed)?;
    let (reason, remark) = match mismatch.part {
        Part::Spacing => (excerpt::describe_spacing(&wanted, &got), None),
        Part::Token => excerpt::describe_tokens(&wanted, &got),
    };
    // A package's own flags decide on letter case.
    let may_be_case = mismatch.part == Part::Token && !matches!(rule, Rule::Kattis(_));
    let is_case = may_be_case && scan(LetterCase::Any)?.is_none();
    let remark = remark.or(is_case.then_some(Remark::LetterCase));
    let difference = Difference::between(&wanted, &got);
    Ok(Some(Found { part: mismatch.part, reason, remark, difference }))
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
