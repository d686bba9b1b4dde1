//! The one input that a program is watched on.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use boj_files::{CleanText, cannot_read, display_path, printable, tr};
use boj_pipeline::CaseSupply;

use crate::terminal;

const LARGEST_INPUT: u64 = 512 << 20;

pub struct ChosenInput {
    pub name: String,
    pub text: Vec<u8>,
    pub expected: Option<PathBuf>,
}

impl ChosenInput {
    /// What is on stdin, if that is asked for with `-`, or if nothing is named and something is piped in.
    pub fn piped(named: Option<&Path>) -> Result<Option<Self>> {
        let stdin = Path::new("-");
        if named.map_or(io::stdin().is_terminal(), |named| named != stdin) {
            return Ok(None);
        }
        let (bytes, name) = terminal::read_limited(stdin, LARGEST_INPUT)?;
        let text = CleanText::new(&bytes[..]).into_bytes()?;
        Ok((named.is_some() || !bytes.is_empty()).then_some(Self { name, text, expected: None }))
    }

    /// A file, a case by its name, or else the first sample.
    pub fn stored(cases: &CaseSupply<'_>, named: Option<&Path>) -> Result<Self> {
        let case = match named {
            Some(path) if path.exists() && !path.is_dir() => {
                return Self::read(display_path(path), path, None);
            }
            Some(name) => Some(cases.named(&name.to_string_lossy())?),
            None => cases.fixtures()?.into_iter().min_by_key(|it| !it.name.starts_with("sample")),
        };
        let case = case.context(tr!(
            "there is no input; name a file, or pipe one in",
            "입력이 없습니다. 파일을 지정하거나 파이프로 넣으세요"
        ))?;
        Self::read(printable(&case.name), &case.input, case.expected)
    }

    fn read(name: String, path: &Path, expected: Option<PathBuf>) -> Result<Self> {
        let text = CleanText::open(path)?.into_bytes().with_context(|| cannot_read(path))?;
        Ok(Self { name, text, expected })
    }
}
