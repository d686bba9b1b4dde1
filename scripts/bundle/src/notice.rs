//! The name, version and licence that travel with each crate.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use boj_files::{entries_in, printable};

use crate::cargo::Package;

/// Licences that ask for no notice.
const WAIVERS: [&str; 4] = ["MIT-0", "Unlicense", "CC0-1.0", "0BSD"];

/// The terms that MIT-licensed crates share. They are printed once.
const MIT: &str = "\
MIT licence, for each crate marked so: Permission is hereby granted, free of charge, to any person
obtaining a copy of this software and associated documentation files (the \"Software\"), to deal in
the Software without restriction, including without limitation the rights to use, copy, modify,
merge, publish, distribute, sublicense, and/or sell copies of the Software, and to permit persons to
whom the Software is furnished to do so, subject to the following conditions:
The above copyright notice and this permission notice shall be included in all copies or substantial
portions of the Software.
THE SOFTWARE IS PROVIDED \"AS IS\", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT
NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES
OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN
CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.";

const APACHE: &str = "\
Changed by bundling. Licensed under the Apache License, Version 2.0; you may not use this code except
in compliance with it. A copy is at https://www.apache.org/licenses/LICENSE-2.0
It is distributed on an \"AS IS\" BASIS, WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND.";

/// The comment above a crate's module. Sets `needs_mit` if [`footer`] must follow.
pub fn heading(package: &Package, needs_mit: &mut bool) -> String {
    let licence = package.about.license.as_deref();
    let mut text = format!("{} {}", package.name, package.version);
    text += &licence.map_or_else(String::new, |licence| format!(", {licence}"));
    if package.is_proc_macro {
        return comment(&format!("Stands in for {text}"));
    }
    // Of alternatives, the one that asks least is taken. A conjunction needs every file.
    let choices: Vec<&str> = licence
        .filter(|it| !it.contains(" AND "))
        .map_or(Vec::new(), |it| it.split(['/', ' ', '(', ')']).collect());
    let files = licence_files(package);

    let notice = if WAIVERS.iter().any(|waiver| choices.contains(waiver)) {
        Vec::new()
    } else if choices.contains(&"MIT") {
        *needs_mit = true;
        copyrights(package, &files)
    } else if choices.contains(&"Apache-2.0") {
        let notices = files.iter().filter(|(name, _)| name.starts_with("NOTICE"));
        let notices = notices.map(|(_, text)| text.clone()).collect();
        [copyrights(package, &files), vec![APACHE.to_owned()], notices].concat()
    } else if files.is_empty() && licence.is_some() {
        copyrights(package, &files)
    } else {
        files.into_iter().map(|(_, text)| text).collect()
    };
    comment(&[vec![text], notice].concat().join("\n"))
}

/// The comment that ends the file.
pub fn footer() -> String {
    format!("\n{}", comment(MIT))
}

fn comment(text: &str) -> String {
    let line = |line: &str| {
        format!("// {}", printable(&line.replace('\t', " "))).trim_end().to_owned() + "\n"
    };
    text.lines().map(line).collect()
}

/// The upper-case names and the texts of the package's licence files, by name.
fn licence_files(package: &Package) -> Vec<(String, String)> {
    const STARTS: [&str; 4] = ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"];
    let name_of =
        |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let mut paths = BTreeSet::from_iter(entries_in(&package.folder));
    paths.retain(|path| STARTS.iter().any(|start| name_of(path).starts_with(start)));
    paths.extend(package.about.license_file.as_ref().map(|file| package.folder.join(file)));
    let read = |path: &Path| Some(String::from_utf8_lossy(&fs::read(path).ok()?).trim().to_owned());
    paths.iter().filter_map(|path| Some((name_of(path), read(path)?))).collect()
}

/// The copyright lines of the licence files, or else of the root source file, or else the authors.
fn copyrights(package: &Package, files: &[(String, String)]) -> Vec<String> {
    let lines_in = |text: &str| -> BTreeSet<String> {
        let lines = text.lines().map(|line| line.trim_start_matches(['/', '*', '!', ' ']).trim());
        let is_notice = |line: &&str| {
            line.starts_with("Copyright")
                && !line.starts_with("Copyrights")
                && !line.contains("yyyy")
        };
        lines.filter(is_notice).map(str::to_owned).collect()
    };
    let mut lines: BTreeSet<String> = files.iter().flat_map(|(_, text)| lines_in(text)).collect();
    if lines.is_empty() {
        lines = lines_in(&fs::read_to_string(&package.root).unwrap_or_default());
    }
    if lines.is_empty() && !package.about.authors.is_empty() {
        lines.insert(format!("Copyright (c) {}", package.about.authors.join(", ")));
    }
    lines.into_iter().collect()
}
