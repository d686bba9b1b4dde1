//! A solution with every file that rustc reads for it, laid out for a new crate's `src/`.

use std::path::{Component, Path, PathBuf};

use boj_files::{Fingerprint, tidy_path, tokens};

use super::Reason;
use super::edition::{edition_of_package, edition_of_style};
use super::source::{self, Legacy};

pub const MOST_MODULES: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub(crate) text: String,
    /// Each by its path from `src/`.
    pub(crate) files: Vec<(PathBuf, Vec<u8>)>,
    /// Where those files are now.
    pub(crate) sources: Vec<PathBuf>,
    /// Of the text and the modules.
    pub(crate) fingerprint: Fingerprint,
    pub(crate) edition: Option<&'static str>,
    /// It says what cannot be adapted to 2021, such as a `let` chain.
    pub(crate) needs_2024: bool,
}

/// A file that some code asks for.
struct Need<'a> {
    /// Where it may be, from the solution's folder.
    places: Vec<PathBuf>,
    /// The string that names it, and the folder that this counts from.
    literal: Option<(&'a str, PathBuf)>,
    is_module: bool,
    /// It is under a `cfg`, so rustc may not look for it.
    is_optional: bool,
}

impl Program {
    /// `edition` is that of its package, if it has one.
    pub(super) fn at(
        path: &Path,
        text: &str,
        edition: Option<&'static str>,
        legacy: Legacy,
    ) -> Result<Self, Reason> {
        let mut program = Self { fingerprint: Fingerprint::of(text), ..Self::default() };
        let (root, here) = (path.parent().unwrap_or(path), Path::new(""));
        program.text = program.gather(root, text, here, here, legacy)?;
        program.needs_2024 = program.edition == Some("2024");
        program.edition = edition.or(program.edition);
        Ok(program)
    }

    /// One that is named by itself, and not found in a folder.
    pub(crate) fn alone(path: &Path, text: &str) -> Result<Self, Reason> {
        let package =
            path.ancestors().take(4).find(|it| it.ends_with("src")).and_then(Path::parent);
        Self::at(path, text, package.and_then(edition_of_package), Legacy::Refuse)
    }

    /// Takes the files that `text` needs, and returns it with the paths that they will have. It is
    /// in `folder`, and its modules are in `within`; both count from `root`.
    fn gather(
        &mut self,
        root: &Path,
        text: &str,
        folder: &Path,
        within: &Path,
        legacy: Legacy,
    ) -> Result<String, Reason> {
        let (tokens, mut moved) = (tokens(text), text.to_owned());
        self.edition = self.edition.into_iter().chain(edition_of_style(&tokens)).min();
        for Need { places, literal, is_module, is_optional } in
            needs(&tokens, folder, within).into_iter().rev()
        {
            let found = places.iter().find(|place| root.join(place).exists());
            let Some(file) = found.or(places.first().filter(|_| !is_optional)) else { continue };
            let (source, mut place) = (tidy_path(root.join(file)), inside(file));
            if let Some((literal, from)) = literal.as_ref().filter(|_| place != *file) {
                let up = "../".repeat(inside(from).iter().count());
                let path = format!("{up}{}", place.display()).replace('\\', "/");
                let at = literal.as_ptr().addr() - text.as_ptr().addr();
                moved.replace_range(at..at + literal.len(), &format!("{path:?}"));
            } else if literal.is_none() && place == Path::new("lib.rs") {
                // Cargo would build `src/lib.rs` as a crate.
                place = PathBuf::from("lib/mod.rs");
            }
            if self.sources.contains(&source) {
                continue;
            }
            self.sources.push(source.clone());
            let lack = |reason: Reason| Reason::Module(file.clone(), reason.into());
            let content = if self.sources.len() > MOST_MODULES {
                return Err(Reason::TooManyModules);
            } else if is_module || file.extension().is_some_and(|it| it == "rs") {
                let text = source::read(&source, legacy).map_err(lack)?;
                self.fingerprint =
                    if is_module { self.fingerprint.and(&text) } else { self.fingerprint };
                let folder = file.parent().unwrap_or(file);
                let has_own_folder = literal.is_none() && !file.ends_with("mod.rs");
                let within = if has_own_folder { &file.with_extension("") } else { folder };
                self.gather(root, &text, folder, within, legacy)?.into_bytes()
            } else {
                source::read_bytes(&source).map_err(lack)?
            };
            self.files.push((place, content));
        }
        Ok(moved)
    }
}

/// Its place in `src/`. What lies outside the solution's folder goes into `outside/`.
fn inside(path: &Path) -> PathBuf {
    let is_reserved = path == Path::new("main.rs");
    let parts = path.components().map(|part| match part {
        Component::Normal(name) => name,
        _ => "outside".as_ref(),
    });
    PathBuf::from_iter(is_reserved.then_some("outside".as_ref()).into_iter().chain(parts))
}

/// Follows the Rust reference's rules for the paths of modules.
fn needs<'a>(tokens: &[&'a str], folder: &Path, within: &Path) -> Vec<Need<'a>> {
    let named = |literal: &'a str, from: &Path, is_module: bool, is_optional: bool| {
        let path = literal.trim_start_matches('r').trim_matches(['#', '"']).replace("\\\\", "/");
        let literal = Some((literal, from.to_owned()));
        Need { places: vec![tidy_path(from.join(path))], literal, is_module, is_optional }
    };
    // For each open block: the folder of the inline module around it, and whether it has a `cfg`.
    let mut blocks: Vec<(Option<PathBuf>, bool)> = Vec::new();
    let (mut needs, mut paths, mut has_cfg) = (Vec::new(), Vec::new(), false);
    for at in 0..tokens.len() {
        let (mut inline, is_under_cfg) = blocks.last().cloned().unwrap_or_default();
        let is_optional = has_cfg || is_under_cfg;
        let from = inline.clone().unwrap_or(folder.to_owned());
        let by_name =
            |name: &str| inline.as_deref().unwrap_or(within).join(name.trim_start_matches("r#"));
        match tokens[..=at] {
            [.., "[", "cfg" | "cfg_attr"] => has_cfg = true,
            [.., "[" | ",", "path", "=", literal] => paths.push(literal),
            [.., "include" | "include_str" | "include_bytes", "!", "(", literal]
                if literal.ends_with(['"', '#']) =>
            {
                needs.push(named(literal, folder, false, is_optional));
            }
            [.., "mod", name, ";"] => {
                needs.extend(paths.iter().map(|path| named(path, &from, true, is_optional)));
                if paths.is_empty() || has_cfg {
                    let places =
                        vec![by_name(name).with_extension("rs"), by_name(name).join("mod.rs")];
                    needs.push(Need { places, literal: None, is_module: true, is_optional });
                }
            }
            [.., "mod", name, "{"] => {
                let given =
                    paths.first().and_then(|path| named(path, &from, true, true).places.pop());
                inline = Some(given.unwrap_or_else(|| by_name(name)));
            }
            _ => {}
        }
        match tokens[at] {
            "{" => blocks.push((inline, is_optional)),
            "}" => _ = blocks.pop(),
            ";" => {}
            _ => continue,
        }
        (paths, has_cfg) = Default::default();
    }
    needs
}
