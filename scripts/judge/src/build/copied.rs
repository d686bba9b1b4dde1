//! A checker that was copied out of an archive. Its last line says so, and with that it builds and
//! judges as it did there, wherever the file goes and whatever the settings are.

use std::fs;
use std::path::Path;

use super::BuildOptions;

/// Users have stored this line, so its words stay. The year of the C++ standard follows.
const MARK: &str = "// boj: keep this line; it has the file judge as an archive's checker, in C++";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CopiedChecker {
    /// As in [`BuildOptions::standard`].
    pub standard: u8,
}

impl CopiedChecker {
    /// `None` for any other program.
    pub fn at(path: &Path) -> Option<Self> {
        path.extension().filter(|extension| extension.eq_ignore_ascii_case("cpp"))?;
        let source = fs::read(path).ok()?;
        let source = String::from_utf8_lossy(&source);
        let year = source.lines().rev().find_map(|line| line.trim().strip_prefix(MARK))?;
        Some(Self { standard: year.parse().ok()? })
    }

    /// The text of a copy of `source`. No line changes its number.
    pub fn mark(self, source: &[u8]) -> Vec<u8> {
        [source, format!("\n{MARK}{:02}\n", self.standard).as_bytes()].concat()
    }

    /// Its `testlib.h` lies beside it.
    pub(super) fn options_at(path: &Path) -> Option<BuildOptions> {
        let standard = Some(Self::at(path)?.standard);
        let include_folders = vec![path.with_file_name(".")];
        Some(BuildOptions { standard, include_folders, ..BuildOptions::default() })
    }
}
