//! Every link in the manual leads to a file, and to a heading that the file has.

use std::path::Path;

use boj_files::{entries_in, read_source};

use crate::sandbox::checkout;

/// The text of a page, without its fenced code.
fn prose(page: &Path) -> String {
    read_source(page).unwrap().split("```").step_by(2).collect()
}

/// As GitHub makes it from a heading.
fn anchor(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_ ".contains(*letter);
    Some(String::from_iter(title.chars().filter(is_kept)).replace(' ', "-"))
}

#[test]
fn no_link_is_broken() {
    let mut pages =
        [checkout().to_owned(), checkout().join("docs")].map(|it| entries_in(&it)).concat();
    pages.retain(|path| path.extension().is_some_and(|it| it == "md"));
    assert!(pages.len() > 10);
    let mut broken = Vec::new();
    for page in pages {
        let text = prose(&page);
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || prose(&target).lines().filter_map(anchor).any(|it| it == heading);
            if !target.exists() || !heading.is_empty() && !has_heading() {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
