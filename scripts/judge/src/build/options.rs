//! What a caller may choose about the build of a C or C++ file.

use std::path::{self, Path, PathBuf};

use super::Language;

/// Each standard, newest first, with the name that compilers gave it while it was a draft. New
/// compilers still take those names.
const CPP_DRAFTS: [(&str, &str); 4] = [("26", "2c"), ("23", "2b"), ("20", "2a"), ("17", "1z")];
const C_DRAFTS: [(&str, &str); 3] = [("23", "2x"), ("17", "17"), ("11", "11")];

/// Other languages than C and C++ ignore these.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BuildOptions {
    /// The last two digits of the standard's year: 23 for C++23, 99 for C99. A compiler that is
    /// too old for it gets the newest that it knows.
    pub standard: Option<u8>,
    /// They hold libraries of one header, such as `testlib.h`. A program that has any is an
    /// archive's, and also gets a stand-in for Boost.
    pub include_folders: Vec<PathBuf>,
    pub priority: Priority,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Priority {
    /// Optimised as the judge does it.
    #[default]
    RunTime,
    /// For a program that does little work, such as a generator or a validator.
    BuildTime,
}

/// The ways in which a compiler may be able to check for undefined behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checks {
    /// Addresses too. It needs the sanitizers' libraries, which name the fault.
    Sanitizers,
    /// The compiler's own checks, which end in an illegal instruction.
    Traps,
}

impl Checks {
    /// Older compilers lack these. Local variables start as rubbish with the first.
    pub(super) const RECENT_FLAGS: [&str; 2] =
        ["-ftrivial-auto-var-init=pattern", "-fsanitize=shift-exponent"];

    /// MinGW has no library for a sanitizer.
    pub(crate) const BEST_FIRST: &[Self] =
        if cfg!(windows) { &[Self::Traps] } else { &[Self::Sanitizers, Self::Traps] };

    /// What all compilers give the expected result for is left out, such as `1 << 31`.
    pub(super) fn flags(self) -> Vec<&'static str> {
        let own: &[&str] = match self {
            Self::Sanitizers => &["-fsanitize=address", "-fno-sanitize-recover=all"],
            Self::Traps => &["-fsanitize-undefined-trap-on-error"],
        };
        let common = [
            "-fsanitize=signed-integer-overflow,integer-divide-by-zero,float-cast-overflow,bounds,return",
            "-D_GLIBCXX_ASSERTIONS",
            "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
            "-Og",
        ];
        [own, &common].concat()
    }
}

impl BuildOptions {
    pub(super) fn is_library(&self, header: &Path) -> bool {
        let mut folders = self.include_folders.iter().flat_map(path::absolute);
        folders.any(|folder| header.parent() == Some(&folder))
    }

    /// C++17 builds in about half the time of the later standards, and few programs need more.
    pub(super) fn quicker_standard(&self, language: &Language) -> Option<&'static str> {
        let is_recent = language.is_cpp() && matches!(self.standard, Some(20..90));
        (is_recent && self.priority == Priority::BuildTime).then_some("-std=gnu++17")
    }

    /// The flag for the standard that was asked for, then those for older ones.
    pub(super) fn standard_flags(&self, language: &Language) -> Vec<String> {
        let Some(year) = self.standard.map(|year| format!("{year:02}")) else { return Vec::new() };
        let (dialect, drafts) =
            if language.is_cpp() { ("gnu++", &CPP_DRAFTS[..]) } else { ("gnu", &C_DRAFTS[..]) };
        let names = match drafts.iter().position(|(known, _)| *known == year) {
            Some(at) => drafts[at..].iter().map(|(_, draft)| *draft).collect(),
            None => vec![year.as_str()],
        };
        names.into_iter().map(|name| format!("-std={dialect}{name}")).collect()
    }
}
