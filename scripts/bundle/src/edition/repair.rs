//! The adaptations that need types. The compiler rejects each, and says where they are.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::Edition;

/// Errors in signatures hide those in bodies, which hide those in patterns. Each kind takes a round.
const ROUNDS: usize = 4;
const TRAIT_AS_TYPE: &str = "E0782";
/// In the names of the traits that [`super::into_iter`] adds.
const BORROWED_BEFORE: &str = "NeedsIterInThisEdition";
/// The wording of a pattern that 2024 forbids changes between releases. The link to the manual has
/// had these two forms.
const PATTERN_LINKS: [&str; 2] = ["match-ergonomics", "binding-modes"];

#[derive(Deserialize)]
struct Diagnostic {
    message: String,
    code: serde_json::Value,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Span {
    is_primary: bool,
    byte_start: usize,
    byte_end: usize,
    suggested_replacement: Option<String>,
}

pub fn can_repair(diagnostics: &str) -> bool {
    [TRAIT_AS_TYPE, BORROWED_BEFORE].iter().chain(&PATTERN_LINKS).any(|it| diagnostics.contains(it))
}

/// Type-checks `text` and mends it in place, moving no line. Any other error is left for the build.
pub fn repair(text: &mut String, edition: Edition, scratch: &Path) {
    for _ in 0..ROUNDS {
        let mut edits = BTreeSet::new();
        let mut were_types_wrong = false;
        for error in diagnostics(text, edition, scratch).unwrap_or_default() {
            let notes =
                |needle: &str| error.children.iter().any(|note| note.message.contains(needle));
            if PATTERN_LINKS.into_iter().any(notes) {
                let spans = error.children.iter().flat_map(|help| &help.spans);
                edits.extend(spans.filter_map(|it| {
                    Some((it.byte_start, it.byte_end, it.suggested_replacement.clone()?))
                }));
            } else if notes(BORROWED_BEFORE) {
                let calls = error.spans.iter().map(|it| it.byte_start..it.byte_end);
                let calls = calls.filter(|it| text.get(it.clone()) == Some("into_iter"));
                edits.extend(calls.map(|it| (it.start, it.end, "iter".to_owned())));
                were_types_wrong = true;
            } else if error.code["code"] == TRAIT_AS_TYPE {
                let starts = error.spans.iter().filter(|it| it.is_primary).map(|it| it.byte_start);
                let is_bare = |&at: &usize| text.get(..at).is_some_and(|it| !it.ends_with("dyn "));
                edits.extend(starts.filter(is_bare).map(|at| (at, at, "dyn ".to_owned())));
                were_types_wrong = true;
            }
        }
        for (start, end, replacement) in edits.into_iter().rev() {
            if let Some(old) = text.get(start..end) {
                let lines = "\n".repeat(old.matches('\n').count());
                text.replace_range(start..end, &(replacement + &lines));
            }
        }
        if !were_types_wrong {
            return;
        }
    }
}

fn diagnostics(text: &str, edition: Edition, scratch: &Path) -> Option<Vec<Diagnostic>> {
    fs::create_dir_all(scratch).ok()?;
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
        .args(["-", "--emit=metadata=-", "--error-format=json", "--cap-lints=allow", "-O"])
        .arg(format!("--edition={edition}"))
        .current_dir(scratch)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .ok()?;
    // rustc reads all of its input before it writes anything. If it stops early, it is still waited for.
    rustc.stdin.take()?.write_all(text.as_bytes()).ok();
    let said = rustc.wait_with_output().ok()?.stderr;
    Some(said.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice).collect())
}
