//! A program that is a folder of files, as the validators of Kattis packages often are.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use boj_files::{cannot_read, entries_in, is_editor_litter};
use walkdir::WalkDir;

use super::{Builder, LARGEST_SOURCE, Language};
use crate::words::{Fault, Install};

/// A package that was unzipped, or copied on Windows, has lost its permissions.
const RUN_THE_SCRIPTS: &str =
    "if [ -f build ]; then chmod +x build && ./build || exit 1; fi; chmod +x run";

/// The folder's main file, and a language that builds the other files with it.
pub(super) fn as_program(builder: &Builder, folder: &Path) -> Result<(PathBuf, Language)> {
    let folder = &path::absolute(folder).context(Fault::NoCurrentFolder)?;
    let companions = files_in(folder)?;
    if let Some(script) =
        ["build", "run"].map(|it| folder.join(it)).into_iter().find(|it| it.is_file())
    {
        let language = Language {
            build: ["sh", "-c", RUN_THE_SCRIPTS].map(String::from).into(),
            run: vec!["{folder}/run".to_owned()],
            install: Install::Shell,
            companions,
            ..Language::named("script")
        };
        return Ok((script, language));
    }

    let mut sources = entries_in(folder);
    sources.retain(|path| path.is_file() && builder.knows(path));
    let main = main_of(&sources, folder)?;
    let mut language = Language { companions, ..builder.language_of(main)?.clone() };
    let is_linked = |name: &str| ["c", "cpp"].contains(&name);
    let place = language.build.iter().position(|word| word == "{source}");
    if let Some(place) = place.filter(|_| is_linked(&language.name)) {
        let others = sources.iter().filter(|path| {
            *path != main && builder.language_of(path).is_ok_and(|it| is_linked(&it.name))
        });
        // These are the copies in the build's folder, where the command runs.
        let names = others.filter_map(|path| Some(format!("./{}", path.file_name()?.to_str()?)));
        language.build.splice(place..place, names);
        language.local_flags.push("-I.".to_owned());
    }
    Ok((main.clone(), language))
}

/// The only source, or the one that is called `main`, or the one that has a main function.
fn main_of<'a>(sources: &'a [PathBuf], folder: &Path) -> Result<&'a PathBuf> {
    let is_named = |path: &&PathBuf| {
        path.file_stem().is_some_and(|it| it.eq_ignore_ascii_case("main") || it == "__main__")
    };
    let has_main = |path: &&PathBuf| {
        let text = String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned();
        [" main(", " main (", "\nmain(", "__main__"].iter().any(|sign| text.contains(sign))
    };
    let with_main = Vec::from_iter(sources.iter().filter(has_main));
    match (sources, sources.iter().find(is_named), &with_main[..]) {
        ([main], ..) | (_, Some(main), _) | (_, _, &[main]) => Ok(main),
        ([], ..) => bail!(Fault::NoProgram(folder.into())),
        _ => bail!(Fault::NoMain(folder.into())),
    }
}

fn files_in(folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name();
    let (mut files, mut bytes) = (Vec::new(), 0);
    for entry in walk.into_iter().filter_entry(|entry| !is_editor_litter(entry.path())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            bytes += entry.metadata()?.len();
            ensure!(bytes <= LARGEST_SOURCE, Fault::NoSource(folder.into(), LARGEST_SOURCE >> 20));
            let content = fs::read(entry.path()).with_context(|| cannot_read(entry.path()))?;
            files.push((entry.path().strip_prefix(folder)?.to_owned(), content));
        }
    }
    Ok(files)
}
