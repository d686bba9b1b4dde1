//! Finds places in the user's own Rust.

use std::fmt;
use std::path::{self, PathBuf};

use boj_bundle::{Bundle, Owner};
use boj_files::{display_path, numbered_tokens, read_source};
use boj_judge::Source;

use crate::build::Solution;
use crate::relocate::{BUNDLE_NAME, leading_number};

/// A line of one of the user's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub path: PathBuf,
    pub line: usize,
    pub(super) owner: Owner,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", display_path(&self.path), self.line)
    }
}

impl Place {
    /// The place that a line of a panic, a backtrace or a warning names, if it is the user's.
    pub(super) fn named_in(text: &str, solution: &Solution) -> Option<Self> {
        let Source::File(root) = &solution.source else {
            let number = text.split_once(&format!("{BUNDLE_NAME}:"))?.1;
            return Self::in_bundle(solution.bundle.as_ref()?, leading_number(number)?.0);
        };
        // A file that is built alone is named by its whole path, and so are its modules.
        let folder = path::absolute(root).ok()?.parent()?.to_str()?.to_owned();
        let named = &text[text.find(&folder).filter(|_| !text.contains("/rustc/"))?..];
        let (stem, number) = named.split_once(".rs:")?;
        let (path, line) = (format!("{stem}.rs").into(), leading_number(number)?.0);
        Some(Self { path, line, owner: Owner::Solution })
    }

    fn in_bundle(bundle: &Bundle, line: usize) -> Option<Self> {
        let ((path, line), owner) = (bundle.origin(line)?, bundle.owner(line)?);
        Some(Self { path: path.to_owned(), line, owner })
    }
}

/// A call of `process::exit` that no flush comes just before, in a program that buffers its output.
pub(crate) fn exit_before_flush(solution: &Solution) -> Option<Place> {
    search_solution(solution, |tokens| {
        tokens.windows(4).find(|four| {
            matches!(four, ["BufWriter" | "fastout", ..] | ["Output", ":", ":", "new"])
        })?;
        (0..tokens.len()).find(|&at| is_exit(tokens, at) && !follows_flush(&tokens[..at]))
    })
}

/// A call of std's `print!` or `println!` that no flush comes just before, in a program that also
/// writes through a buffer. One that follows the making of the buffer is preferred.
pub(super) fn print_beside_buffer(solution: &Solution) -> Option<Place> {
    search_solution(solution, |tokens| {
        let buffer = (0..tokens.len()).rfind(|&at| makes_buffer(&tokens[at..]))?;
        let is_own = |name: &str| tokens.windows(3).any(|it| it == ["macro_rules", "!", name]);
        (buffer..tokens.len()).chain(0..buffer).find(|&at| {
            matches!(tokens[at..], [name @ ("print" | "println"), "!", ..] if !is_own(name))
                && !follows_flush(&tokens[..at])
        })
    })
}

/// The first call in the user's code of a macro that writes to stderr.
pub fn first_write_to_stderr(bundle: &Bundle) -> Option<Place> {
    search_bundle(bundle, |tokens| {
        tokens.windows(2).position(|two| matches!(two, ["eprintln" | "eprint" | "dbg", "!"]))
    })
}

fn makes_buffer(tokens: &[&str]) -> bool {
    matches!(
        tokens,
        ["Output" | "BufWriter", ":", ":", "stdout" | "new" | "with_capacity", ..]
            | ["Output" | "BufWriter", "as", ..]
    )
}

fn is_exit(tokens: &[&str], at: usize) -> bool {
    match (&tokens[..at], &tokens[at..]) {
        ([.., "process", ":", ":"], ["exit", "(", ..]) => true,
        ([.., "fn" | "." | ":"], _) => false,
        (_, ["exit", "(", ..]) => tokens.contains(&"process"),
        _ => false,
    }
}

/// Whether the last whole statement of `before` flushes or drops something.
fn follows_flush(before: &[&str]) -> bool {
    let is_border = |token: &&str| matches!(*token, ";" | "{" | "}");
    let Some(end) = before.iter().rposition(is_border).filter(|&end| before[end] == ";") else {
        return false;
    };
    let statement = before[..end].rsplit(is_border).next().unwrap_or_default();
    statement.iter().any(|token| matches!(*token, "flush" | "drop"))
}

fn search_solution(solution: &Solution, find: impl Fn(&[&str]) -> Option<usize>) -> Option<Place> {
    let Source::File(path) = &solution.source else {
        return search_bundle(solution.bundle.as_ref()?, find);
    };
    let text = solution.program.is_rust().then(|| read_source(path).ok())??;
    Some(Place { path: path.clone(), line: search(&text, |_| true, find)?, owner: Owner::Solution })
}

fn search_bundle(bundle: &Bundle, find: impl Fn(&[&str]) -> Option<usize>) -> Option<Place> {
    Place::in_bundle(bundle, search(&bundle.text, |line| bundle.owner(line).is_some(), find)?)
}

/// The line of the token that `find` picks among those of the user's own lines.
fn search(
    text: &str,
    is_own: impl Fn(usize) -> bool,
    find: impl Fn(&[&str]) -> Option<usize>,
) -> Option<usize> {
    let (lines, tokens): (Vec<usize>, Vec<&str>) =
        numbered_tokens(text).into_iter().filter(|&(line, _)| is_own(line)).unzip();
    Some(lines[find(&tokens)?])
}
