//! The text that a new solution starts from.

use anyhow::{Context, Result};
use boj_files::{entries_in, read_source};

use crate::{Fault, Workspace};

pub(crate) const BUILT_IN: [(&str, &str); 2] = [
    ("shared", include_str!("../../assets/templates/shared.rs")),
    ("proconio", include_str!("../../assets/templates/proconio.rs")),
];

/// `templates/NAME.rs` in the workspace, or else the built-in template of that name.
pub(crate) fn load(workspace: &Workspace, name: &str) -> Result<String> {
    let folder = workspace.root.join("templates");
    let name = name.trim_end_matches(".rs");
    let own = folder.join(format!("{name}.rs"));
    if own.is_file() {
        return read_source(&own);
    }
    let built_in = BUILT_IN.iter().find(|(known, _)| *known == name);
    built_in.map(|&(_, text)| text.to_owned()).with_context(|| {
        let stems = entries_in(&folder).into_iter();
        let stems = stems.filter_map(|file| Some(file.file_stem()?.to_str()?.to_owned()));
        let known = stems.chain(BUILT_IN.map(|(known, _)| known.to_owned())).collect();
        Fault::NoTemplate(name.to_owned(), known)
    })
}

/// Replaces each `{{key}}` in one pass, so a value that looks like a key stays as it is.
pub(crate) fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split("{{");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let filled = values
            .iter()
            .find_map(|&(key, value)| Some((value, piece.strip_prefix(key)?.strip_prefix("}}")?)));
        match filled {
            Some(("", rest)) => text = text.trim_end_matches(' ').to_owned() + rest,
            Some((value, rest)) => text.extend([value, rest]),
            None => text.extend(["{{", piece]),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_and_format_strings_are_left_alone() {
        let values = [("title", "{{url}}"), ("url", "u"), ("none", "")];
        assert_eq!(fill("{{title}} {{url}} {{x}} {{none}}\n", &values), "{{url}} u {{x}}\n");
    }
}
