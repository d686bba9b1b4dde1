//! A package's validators, and what it demands of a solution's source.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use boj_files::{entries_in, files_under};

use super::Asked;
use super::metadata::{Metadata, Trait};
use super::words::{Note, Refusal};

/// The format's codes for the language of an extension, where they differ from it.
const LANGUAGES: [(&[&str], &[&str]); 7] = [
    (&["rs"], &["rust"]),
    (&["c"], &["c", "cgmp"]),
    (&["cpp", "cc", "cxx"], &["cpp", "cppgmp"]),
    (&["py"], &["python3", "python3numpy"]),
    (&["js", "mjs"], &["javascript"]),
    (&["ts"], &["typescript"]),
    (&["kt"], &["kotlin"]),
];

/// None stands for the default validator.
pub(super) fn validators(
    metadata: &Metadata,
    asked: &Asked<'_>,
    notes: &mut Vec<Note>,
) -> Result<Vec<PathBuf>> {
    let (root, is_interactive) = (asked.root, metadata.is(Trait::Interactive));
    let validators = validators_in(root, |path: &Path| asked.builder.knows(path));
    let is_needed = is_interactive || metadata.is(Trait::OwnValidator);
    let is_unasked = metadata.is(Trait::DefaultValidator)
        || metadata.is_legacy && !root.join("output_validator").exists();
    if !is_needed && is_unasked {
        notes.extend((!validators.is_empty()).then_some(Note::UnaskedValidator));
        return Ok(Vec::new());
    }
    let is_promised = is_needed || root.join("output_validator").symlink_metadata().is_ok();
    ensure!(!is_promised || !validators.is_empty(), Refusal::NoValidator.at(root));
    ensure!(!is_interactive || validators.len() == 1, Refusal::SeveralInteractors.at(root));
    if let Some(file) = validators.iter().find_map(|it| python_2_file(it)) {
        return Err(Refusal::Python2.at(&file));
    }
    validators.iter().map(|it| metadata.constants.fill_program(it, asked.cache)).collect()
}

/// The solution as it is to be built: one of the package's own may use its constants.
pub(super) fn solution(
    source: &Path,
    metadata: &Metadata,
    asked: &Asked<'_>,
    notes: &mut Vec<Note>,
) -> Result<PathBuf> {
    let files = files_of(source);
    let codes = Vec::from_iter(files.iter().flat_map(|file| codes_of(file)));
    // A language's folder takes the place of `default`.
    let folders = codes.iter().map(String::as_str).chain(["default"]);
    let included = folders.map(|code| asked.root.join("include").join(code));
    if let Some(folder) = included.into_iter().find(|it| !entries_in(it).is_empty()) {
        return Err(Refusal::Included.at(&folder));
    }
    let bytes: u64 = files.iter().flat_map(fs::metadata).map(|file| file.len()).sum();
    if let Some(kilobytes) = metadata.limits.code_kb.filter(|most| bytes as f64 > most * 1024.0) {
        return Err(Refusal::TooMuchCode(kilobytes).at(source));
    }
    if !metadata.languages.is_empty() && !codes.iter().any(|it| metadata.languages.contains(it)) {
        notes.push(Note::Languages(metadata.languages.clone()));
    }
    let own = asked.root.join("submissions").canonicalize();
    if !own.is_ok_and(|own| source.canonicalize().is_ok_and(|it| it.starts_with(own))) {
        return Ok(source.to_owned());
    }
    ensure!(python_2_file(source).is_none(), Refusal::Python2.at(source));
    metadata.constants.fill_program(source, asked.cache)
}

/// The file that makes `program` one in Python 2. A script would name its own interpreter.
pub(super) fn python_2_file(program: &Path) -> Option<PathBuf> {
    let is_python_2 = |path: &PathBuf| {
        let text = fs::read(path).unwrap_or_default();
        let first =
            String::from_utf8_lossy(text.split(|&it| it == b'\n').next().unwrap_or_default());
        let says_so = first.trim_start_matches('\u{feff}').starts_with("#!")
            && (first.contains("python2") || first.contains("pypy2"));
        path.extension().is_some_and(|it| it == "py2" || it == "py" && says_so)
    };
    let files = files_of(program);
    files
        .iter()
        .find(|it| is_python_2(it))
        .filter(|_| !files.iter().any(|it| is_script(it)))
        .cloned()
}

fn files_of(program: &Path) -> Vec<PathBuf> {
    if program.is_dir() { files_under(program) } else { vec![program.to_owned()] }
}

fn codes_of(file: &Path) -> Vec<String> {
    let Some(extension) = file.extension() else { return Vec::new() };
    let extension = extension.to_string_lossy().to_lowercase();
    match LANGUAGES.iter().find(|(extensions, _)| extensions.contains(&&*extension)) {
        Some((_, codes)) => codes.iter().map(ToString::to_string).collect(),
        None => vec![extension],
    }
}

fn is_script(path: &Path) -> bool {
    path.ends_with("build") || path.ends_with("run")
}

/// `output_validator/` is one program. In the legacy `output_validators/`, each entry is one.
fn validators_in(root: &Path, is_source: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let programs_in = |name: &str| {
        let folder = root.join(name);
        let entries = entries_in(&folder);
        let has_code = |path: &PathBuf| path.is_file() && (is_source(path) || is_script(path));
        if name == "output_validator" && entries.iter().any(has_code) {
            return vec![folder];
        }
        // A folder of headers, or a compiled copy, may lie beside a validator.
        let is_program = |path: &&PathBuf| has_code(path) || entries_in(path).iter().any(has_code);
        let known = Vec::from_iter(entries.iter().filter(is_program).cloned());
        // One in an unknown language is an error when it is built.
        if known.is_empty() { entries } else { known }
    };
    let mut found = ["output_validator", "output_validators"].into_iter().map(programs_in);
    found.find(|programs| !programs.is_empty()).unwrap_or_default()
}
