//! Finds the programs in a `judge/` folder that are never run, because their names give no role.

use std::fs;
use std::path::{Path, PathBuf};

use boj_files::entries_in;

use crate::{JudgeFolder, Misnamed, Role};

/// How the names that people give to each role start.
const ALIASES: [(Role, &[&str]); 5] = [
    (Role::Generator, &["gen", "rand"]),
    (Role::Reference, &["ref", "brute", "naive", "slow", "sol", "correct", "model"]),
    (Role::Validator, &["val", "verif"]),
    (Role::Checker, &["chec", "chk", "spj", "special", "judge", "grader", "scorer"]),
    (Role::Interactor, &["inter", "manager"]),
];

impl JudgeFolder {
    pub fn misnamed(&self, is_source: impl Fn(&Path) -> bool) -> Vec<Misnamed> {
        let run = Role::ALL.into_iter().flat_map(|role| {
            self.programs(role, &is_source).into_iter().chain(self.unfilled(role))
        });
        let run = Vec::from_iter(run.chain(self.wrong_solutions(&is_source)));
        let mut files = Vec::new();
        for entry in entries_in(&self.0) {
            files.extend(if entry.is_dir() { entries_in(&entry) } else { vec![entry] });
        }
        let is_program = |path: &Path| {
            // Notepad appends `.txt` unasked.
            let inner = path.with_extension("");
            let is_text = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"));
            let is_named = |path: &Path| {
                let name = path.file_name().unwrap_or_default();
                Role::ALL.iter().any(|role| name.eq_ignore_ascii_case(role.name()))
            };
            // What is left of compiling a program that is there is no program of its own.
            let lacks_source = || run.iter().all(|source| source.with_extension("") != inner);
            is_source(path) || is_text && is_source(&inner) || is_named(&inner) && lacks_source()
        };
        let mut idle: Vec<&PathBuf> =
            files.iter().filter(|it| it.is_file() && !run.contains(it) && is_program(it)).collect();
        if !idle.is_empty() {
            let is_header =
                |path: &Path| path.extension().is_some_and(|it| it == "h" || it == "hpp");
            let sources = files.iter().filter(|path| is_source(path) || is_header(path));
            let code = sources.flat_map(fs::read).flatten().collect::<Vec<u8>>();
            let code = String::from_utf8_lossy(&code);
            idle.retain(|path| !is_included(path, &code));
        }
        idle.into_iter().map(|path| self.note_on(path, &is_source)).collect()
    }

    fn note_on(&self, path: &Path, is_source: impl Fn(&Path) -> bool) -> Misnamed {
        let name = path.strip_prefix(&self.0).unwrap_or(path).to_string_lossy().to_lowercase();
        let starts = |aliases: &[&str]| aliases.iter().any(|alias| name.starts_with(alias));
        let role = ALIASES.iter().find(|(_, aliases)| starts(aliases)).map(|(role, _)| *role);
        let role = role.filter(|role| self.programs(*role, &is_source).is_empty());
        let source =
            [path.to_owned(), path.with_extension("")].into_iter().find(|it| is_source(it));
        let extension = source.as_deref().and_then(Path::extension).unwrap_or("EXT".as_ref());
        role.map_or(Misnamed::NoRole(path.to_owned()), |role| {
            Misnamed::LikeRole(
                path.to_owned(),
                role,
                self.0.join(role.name()).with_extension(extension),
            )
        })
    }
}

/// Whether `code` declares `path` as a Rust module, or names it in quotes.
fn is_included(path: &Path, code: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let module = if name == "mod.rs" { path.parent().unwrap_or(path) } else { path };
    let module = module.file_stem().unwrap_or_default().to_string_lossy();
    [format!("mod {module};"), format!("\"{name}\""), format!("/{name}\"")]
        .iter()
        .any(|words| code.contains(words))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn notes(files: &str) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        for file in files.split(' ') {
            let text = "mod common;\n#include \"lib/geometry.cpp\"\n";
            boj_files::write_atomic(&folder.path().join(file), text).unwrap();
        }
        let is_source = |path: &Path| {
            path.extension().is_some_and(|it| it == "rs" || it == "py" || it == "cpp")
        };
        JudgeFolder(folder.path().into())
            .misnamed(is_source)
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    #[test]
    fn a_program_that_is_never_run_is_named() {
        for (file, advice) in [
            ("check.py", "checker.py"),
            ("checker.py.txt", "checker.py"),
            ("Brute_Force.cpp", "reference.cpp"),
            ("interactor/main.rs", "interactor.rs"),
            ("validator.txt", "validator.EXT"),
            ("generator_large.py", "wrong/"),
            ("wrong/greedy.py.txt", "wrong/"),
        ] {
            let notes = notes(&format!("generator.rs {file}"));
            assert!(notes.len() == 1 && notes[0].ends_with(advice), "{file}: {notes:?}");
        }
    }

    #[test]
    fn modules_headers_and_by_products_are_not() {
        let files = "checker.cpp checker checker.exe testlib.h lib/geometry.cpp generator.rs \
                     common/mod.rs wrong/a.py README.md notes.txt";
        assert_eq!(notes(files), Vec::<String>::new());
    }
}
