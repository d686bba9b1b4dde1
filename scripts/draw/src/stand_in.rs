//! Builds a validator as a library whose reads the tool answers.

use std::path::{Path, PathBuf};
use std::{env, fs};

use boj_files::{Fingerprint, decode_text, read_bytes, write_atomic};
use boj_judge::{BuildError, BuildOptions, Builder, Priority, Program, Source};

use crate::host::FLAG;
use crate::words::Error;

const HEADERS: [(&str, &str); 2] = [
    ("testlib.h", include_str!("../include/testlib.h")),
    ("assert.h", include_str!("../include/assert.h")),
];

const KIT_ENTRY: &str = "
#[unsafe(no_mangle)]
unsafe extern \"C\" fn boj_validate(answer: self::kit::host::Answer, host: *mut ::std::ffi::c_void) {
    unsafe { self::kit::host::run(answer, host, main) }
}
";

/// A validator on testlib or the kit, built so that it can run in both directions.
#[derive(Clone, Debug)]
pub struct StandIn {
    pub(crate) program: Program,
    pub(crate) source: String,
    /// Its entry in the cache.
    pub(crate) folder: PathBuf,
}

impl StandIn {
    /// `source` is a C++ file, or the Rust text in which the kit is a module. All that is made for
    /// it goes into one folder in `shelf`.
    pub fn build(builder: &Builder, shelf: &Path, source: &Source) -> Result<Self, Error> {
        let entry = |key: Fingerprint| {
            let folder = std::path::absolute(shelf.join(format!("{key:.16}")))?;
            builder.used_entries().note(&folder);
            anyhow::Ok(folder)
        };
        let (library, source, folder) = match source {
            Source::Rust { text, .. } if !text.contains("mod kit;") => return Err(Error::Foreign),
            Source::Rust { name, text, edition } => {
                let (name, whole) = (format!("{name}-library"), format!("{text}{KIT_ENTRY}"));
                // The kit's path differs from machine to machine.
                let own = text.rsplit_once("#[path").map_or(&**text, |it| it.0).to_owned();
                let folder = entry(Fingerprint::of(&name))?;
                (Source::Rust { name, text: whole, edition: *edition }, own, folder)
            }
            Source::File(path) | Source::FileWith(path, _) => {
                let bytes = read_bytes(path)?;
                let text = decode_text(&bytes, "")
                    .unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
                if !text.contains("registerValidation") {
                    return Err(Error::Foreign);
                }
                let headers =
                    entry(HEADERS.iter().fold(Fingerprint::default(), |sum, it| sum.and(it.1)))?;
                HEADERS.iter().try_for_each(|(name, text)| keep(&headers.join(name), text))?;
                // A copy, because a `testlib.h` beside the file would be found first.
                let whole = std::path::absolute(path).map_err(anyhow::Error::from)?;
                let folder = entry(Fingerprint::of(whole.as_os_str().as_encoded_bytes()))?;
                let copy = folder.join("validator.cpp");
                keep(&copy, &numbered(&text))?;
                let is_neighbour =
                    |it: &str| it.contains("#include \"") && !it.contains("testlib.h");
                let has_neighbours = text.lines().any(is_neighbour);
                let beside = whole.parent().filter(|_| has_neighbours).map(Path::to_owned);
                let include_folders = [headers].into_iter().chain(beside).collect();
                let (standard, priority) = (Some(23), Priority::BuildTime);
                let options = BuildOptions { standard, include_folders, priority };
                (Source::FileWith(copy, options), text, folder)
            }
        };
        let host = env::current_exe().map_err(anyhow::Error::from)?;
        match builder.build_library(&library, &host, FLAG) {
            Ok(program) => Ok(Self { program, source, folder }),
            Err(BuildError::Rejected { diagnostics }) => Err(Error::Rejected(diagnostics)),
            Err(BuildError::Other(error)) => Err(error.into()),
        }
    }

    /// An ordinary, strict validator: it reads stdin, and objects with status 1 and a message.
    pub fn program(&self) -> &Program {
        &self.program
    }
}

/// Gives each read a number, which tells apart those on one line. The header is included first and
/// only once, as GCC takes a precompiled one in no other way.
fn numbered(source: &str) -> String {
    let is_header = |line: &str| line.contains("include") && line.contains("testlib.h");
    let lines = source.split_inclusive('\n').map(|line| if is_header(line) { "\n" } else { line });
    let source = String::from_iter(lines);
    let mut text = "#include \"testlib.h\"\n#line 1\n".to_owned();
    for (number, part) in source.split("inf.").enumerate() {
        let is_whole_word = !text.ends_with(|it: char| it.is_alphanumeric() || it == '_');
        match number {
            0 => {}
            _ if is_whole_word && part.starts_with("read") => text += &format!("inf.at({number})."),
            _ => text += "inf.",
        }
        text += part;
    }
    text
}

/// Leaves a file alone that is right already, as a new date would make its builds stale.
fn keep(path: &Path, text: &str) -> anyhow::Result<()> {
    let is_right = fs::read(path).is_ok_and(|stored| stored == text.as_bytes());
    if is_right { Ok(()) } else { write_atomic(path, text) }
}
