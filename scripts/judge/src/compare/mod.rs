//! Compares an output with the expected text, holding neither in memory.

mod excerpt;
mod kattis;
mod number;
mod scan;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result};
use boj_files::{CleanText, cannot_read};

pub use excerpt::{Difference, Excerpt};
pub use kattis::DefaultValidator;
pub(crate) use scan::{Part, Rule};

use crate::words::{Fault, Reason, Remark};
use excerpt::Place;

/// The first thing that is wrong with an output.
pub(crate) struct Found {
    pub part: Part,
    pub reason: Reason,
    pub remark: Option<Remark>,
    pub difference: Difference,
}

pub(crate) fn compare(expected: &Path, output: &Path, rule: Rule) -> Result<Option<Found>> {
    let failed = || Fault::CannotCompare(expected.into());
    let mismatch = scan::first_mismatch(CleanText::open(expected)?, open_output(output)?, rule);
    let Some(mismatch) = mismatch.with_context(failed)? else { return Ok(None) };
    let wanted = Place::find(CleanText::open(expected)?, mismatch.expected).with_context(failed)?;
    let got = Place::find(open_output(output)?, mismatch.output).with_context(failed)?;
    let (reason, remark) = match mismatch.part {
        Part::Spacing => (excerpt::describe_spacing(&wanted, &got), None),
        Part::Token => excerpt::describe_tokens(&wanted, &got),
    };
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
