//! Reads the Makefile rule in which a compiler lists what it read.

use std::fs;
use std::path::{Path, PathBuf};

pub(super) const FILE: &str = "Main.d";

pub(super) struct Read {
    pub files: Vec<PathBuf>,
    pub variables: Vec<String>,
}

pub(super) fn read(folder: &Path, escapes_symbols: bool) -> Read {
    let rules = crate::sys::compiler_text(&fs::read(folder.join(FILE)).unwrap_or_default());
    _ = fs::remove_file(folder.join(FILE));
    // What lies in the build's folder is named by a relative path, and is part of the key.
    let files = files(&rules, escapes_symbols).into_iter().map(PathBuf::from);
    let files = files.filter(|path| path.is_absolute()).collect();
    Read { files, variables: variables(&rules).collect() }
}

/// The prerequisites of the first rule. C compilers also escape `#` and `$`; rustc only spaces.
fn files(rules: &str, escapes_symbols: bool) -> Vec<String> {
    let rules = rules.replace("\r\n", "\n").replace("\\\n", " ");
    let list = rules.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default().1;
    let list = match escapes_symbols {
        true => list.replace("\\#", "#").replace("$$", "$"),
        false => list.to_owned(),
    };
    let paths = list.replace("\\ ", "\0");
    paths.split(' ').filter(|path| !path.is_empty()).map(|path| path.replace('\0', " ")).collect()
}

/// The names in rustc's comments on `env!` and `option_env!`, whether they were set or not.
fn variables(rules: &str) -> impl Iterator<Item = String> {
    let comments = rules.lines().filter_map(|line| line.strip_prefix("# env-dep:"));
    comments.map(|comment| comment.split('=').next().unwrap_or(comment).replace("\\\\", "\\"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_keep_their_spaces_and_symbols() {
        let rules = "Main: /a\\ b/풀이.c \\\r\n C:\\x\\#1$$.h\nother: z\n";
        assert_eq!(files(rules, true), ["/a b/풀이.c", "C:\\x#1$.h"]);
        assert_eq!(files("Main.d: /a$$.rs /b.rs\n", false), ["/a$$.rs", "/b.rs"]);
    }

    #[test]
    fn variables_are_found_with_and_without_a_value() {
        let rules = "Main.d: a.rs\n\n# env-dep:LOCAL\r\n# env-dep:A B=c=d\n";
        assert_eq!(Vec::from_iter(variables(rules)), ["LOCAL", "A B"]);
    }
}
